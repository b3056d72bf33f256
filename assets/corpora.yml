# The corpora that the workflows fetch into this folder, each at a fixed commit. The digest is
# of the kept files' names and contents, since an archive's own bytes can change.

bionlp-st-2009:
  url: https://github.com/openbiocorpora/bionlp-st-2009/archive/fd20982ea72ae1e99cca5c975be13f7b27500175.tar.gz
  files:
    - "original-data/train/*.txt"
    - "original-data/train/*.a[12]"
    - "original-data/devel/*.txt"
    - "original-data/devel/*.a[12]"
    - "original-data/test/*.txt"
  sha256: cd075387b9e3fdb059ad6b95c19d4ce4d6d12d954617dabff66d69b83d009c26

bionlp-st-2011-epi:
  url: https://github.com/openbiocorpora/bionlp-st-2011-epi/archive/9e9b686175015e1adc629d3ee3857be004dcd923.tar.gz
  files:
    - "original-data/train/*.txt"
    - "original-data/train/*.a[12]"
  sha256: 4cb55f2a3d46739ea048e6c962bf71f2cf444873f10b8d32da2f1ff4972c861a

bionlp-st-2013-ge:
  url: https://github.com/openbiocorpora/bionlp-st-2013-ge/archive/4d1b996adc1209aa350816880ded055d1e8a0c8d.tar.gz
  files:
    - "original-data/train/*.txt"
    - "original-data/train/*.a[12]"
  sha256: e7cc9059b8d57606434496d325489b80c191c07d2eb5db3c61059c130fb26c84

bionlp-st-2013-cg:
  url: https://github.com/openbiocorpora/bionlp-st-2013-cg/archive/b4a603dee25bd6ac5636017c2be41fd2edc52a3e.tar.gz
  files:
    - "original-data/train/*.txt"
    - "original-data/train/*.a[12]"
    - "original-data/devel/*.txt"
    - "original-data/devel/*.a[12]"
  sha256: fbb852e4d9c6dce09ec02f920bfbb475b91240844a9cbae02afe520dd469728f

bionlp-st-2013-pc:
  url: https://github.com/openbiocorpora/bionlp-st-2013-pc/archive/ef65fe2f44ee701be857f0cb362e3233abfb8e07.tar.gz
  files:
    - "original-data/train/*.txt"
    - "original-data/train/*.a[12]"
    - "original-data/devel/*.txt"
    - "original-data/devel/*.a[12]"
  sha256: 3d4007b3ff146458b2352f5ea86dc13170a761c9dc1d3acd01c520d836b09e41

genia-event:
  url: https://github.com/openbiocorpora/genia-event/archive/7a68b1fa7626569d79cc63b2690d6552c5f0f877.tar.gz
  files:
    - "original-data/GENIAcorpus_event/*.xml"
  # Upstream also has the abstracts of the 2009 devel set, which nothing is trained on.
  without: bionlp-st-2009/original-data/devel
  sha256: 1001eef93a051d41ff4fade01a8e432395e5503d5d457f11d831f69a69c23a5b

biored:
  url: https://github.com/rwst/biored-openrouter/archive/8d682971a60d502dfa23d25e04f716c47366d7c7.tar.gz
  more_urls:
    - https://github.com/droidlyx/LLM_IT/archive/28e4b2982320a372667681c83b9c3e0894e5d70b.tar.gz
  nested: true
  upstream: [Train.PubTator, Dev.PubTator, Test.PubTator, processed_bc8_test.pubtator]
  files:
    - "*.PubTator"
  sha256: 141037d3b7810e74984ba345c48a74a746fe90f58f3ea31a1ec7a8adc651c08f

drugprot:
  url: https://github.com/Stefano-BS/BioCreativeVIIBlueBERT/archive/ef349d7701d1011075d3cb8a6d3d9022f5c605bc.tar.gz
  more_urls:
    - https://github.com/orlandc/ParserChemProt-Corpus/archive/f380098e5432769ad61e4e694e3eaf976185fe44.tar.gz
  nested: true
  upstream: ["drugprot_*.tsv", "chemprot*abstracts*.tsv"]
  files:
    - "training/*.tsv"
    - "report/*.tsv"
  sha256: b91f26f1eac1ebd0ff1019753d8f46544c9d7b1a7937c61fec999f582fe2dbad

aioner:
  url: https://github.com/ncbi/AIONER/archive/b8fa941dc8f49e1c99756832da0c61e9c58dcef8.tar.gz
  files:
    - "data/pubtator/BC5CDR_Test.PubTator"
    - "data/pubtator/BC5CDR_TrainDev.PubTator"
    - "data/pubtator/BioID_Test_revision.PubTator"
    - "data/pubtator/BioID_Train_revision.PubTator"
    - "data/pubtator/GNormPlus_Test.PubTator"
    - "data/pubtator/GNormPlus_Train.PubTator"
    - "data/pubtator/NLMchem_Test.PubTator"
    - "data/pubtator/NLMgene_Test.PubTator"
    - "data/pubtator/NLMgene_Train.PubTator"
  sha256: 9e2842ab5c13ba58f690b765b16c883edf63845dde7fc0ff418687713a75ad68

famplex:
  url: https://github.com/sorgerlab/famplex/archive/e19b3a971f2bc64b3bcdb99fce223c020448a966.tar.gz
  files: [entities.csv, equivalences.csv, gene_prefixes.csv, grounding_map.csv, relations.csv]
  sha256: 467756106c7b5f3b22636805430f3b71506460356becbdd1eb5eb9014ab0ab4a

genia-dependency-trees:
  url: https://github.com/allenai/genia-dependency-trees/archive/a155b14b6e852f57cb1c8ef760d3f23a3ea60e6e.tar.gz
  files:
    - "stanford/*.conllu.stanford"
    - "*_per_sentence.pmids"
  # The bundled parser was trained on another conversion of the same trees, whose bytes differ.
  # Conversion checks that this file has one sentence for each of its verified PMIDs.
  unverified:
    - "stanford/train.conllu.stanford"
  sha256: 001f2526fddedeb89524bee7bfd1f61de67074f72e781fc60f565ce5f6287689

CRAFT:
  url: https://github.com/UCDenver-ccp/CRAFT/archive/2abe82b8bb8089448b84937d5f61d8c218011322.tar.gz
  files:
    - "structural-annotation/dependency/conllu/*.conllu"
  sha256: 1bf5ddd519b9666662ba062390b307cab61d4ef46868dc11340383bfe9999cfe

ecbplus:
  url: https://github.com/tommasoc80/EventStoryLine/archive/46edefee5e82e0917b823abe0a18bf8c7770f15c.tar.gz
  more_urls:
    - https://github.com/cltl/ecbPlus/archive/3aa071e12fd08fc0705b16bb1841e7a9c5c22420.tar.gz
  nested: true
  files:
    - "ECB+/*/*.xml"
    - "ECBplus_coreference_sentences.csv"
  sha256: 956ab8651d0342f38ff4b0e34f92612a2ad3db09f68057feff17c785ebd722da

meantime:
  url: https://github.com/anastasia-zhukova/Diverse_CDCR_datasets/raw/81104909b971f47ec8d6249c377a6560934bf113/meantime_newsreader_english_oct15.zip
  nested: true
  files:
    - "intra_cross-doc_annotation/*/*.xml"
  sha256: 116e0de3088b809cc7849d6ca652df215e322786017e83a331785d018e9fb706

framenet:
  url: https://github.com/nltk/nltk_data/raw/gh-pages/packages/corpora/framenet_v17.zip
  nested: true
  files:
    - "luIndex.xml"
    - "frRelation.xml"
  sha256: 3fb9d4fb5ee42fb4b26eb406a52b63dda261697f1a777864de894da502b4893b

wordnet:
  url: https://wordnetcode.princeton.edu/3.0/WNdb-3.0.tar.gz
  nested: true
  files: &wordnet_files
    - "dict/index.noun"
    - "dict/index.verb"
    - "dict/index.adj"
    - "dict/data.noun"
    - "dict/data.verb"
    - "dict/data.adj"
  # The bundled lexicon is from Debian's build of WordNet 3.0, whose bytes may differ from these.
  unverified: *wordnet_files
  sha256: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
