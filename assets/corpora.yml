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
