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
