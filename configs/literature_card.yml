# What `bundle` and `package` write into the literature pipeline. Edit it if you train on other data.

meta:
  name: literature
  version: 0.1.0
  description: Genes, families, drugs, processes and their context in papers, with ids and events.
  author: The spacy-joint-events authors
  license: CC BY-SA 4.0
  requirements: ["spacy-joint-events>=0.1.0"]
  sources:
    - name: BioRED, Train and Test
      url: https://github.com/rwst/biored-openrouter
      license: Public domain
      author: NCBI, Luo et al. 2022
    - name: NLM-Gene, GNormPlus, BC5CDR, NLM-Chem and BioID, as revised for AIONER
      url: https://github.com/ncbi/AIONER
      license: MIT
      author: NCBI and BioCreative
    - name: DrugProt, the training abstracts that ChemProt has too
      url: https://github.com/Stefano-BS/BioCreativeVIIBlueBERT
      license: CC BY 4.0
      author: Krallinger et al. 2021
    - name: BioNLP Shared Task 2013 Pathway Curation, train
      url: https://github.com/openbiocorpora/bionlp-st-2013-pc
      license: CC BY-SA 3.0
      author: NaCTeM and KISTI
    - name: BioNLP Shared Task 2013 Cancer Genetics, train
      url: https://github.com/openbiocorpora/bionlp-st-2013-cg
      license: CC BY-SA 3.0
      author: NaCTeM
    - name: The GENIA event corpus, and the training sets of BioNLP'09, EPI 2011 and GE 2013
      url: https://github.com/openbiocorpora/genia-event
      license: CC BY 3.0
      author: GENIA Project, and those tasks' organisers
    - name: Papers from eLife, for word vectors and model-labelled sentences
      url: https://github.com/elifesciences/elife-articles
      license: CC BY
      author: The papers' authors
    - name: all-MiniLM-L6-v2 and paraphrase-MiniLM-L6-v2, distilled into word vectors
      url: https://www.sbert.net
      license: Apache 2.0
      author: The Sentence Transformers project
    - name: wordfreq, for the English words that have vectors
      url: https://github.com/rspeer/wordfreq
      license: CC BY-SA 4.0
      author: Robyn Speer and the sources that it credits
    - name: The parser and aligner of the genia pipeline, whose card has their sources
      url: https://github.com/openbiocorpora/bionlp-st-2009
      license: CC BY 3.0
      author: GENIA Project, the CRAFT project and others

text: |
  # $name

  A spaCy pipeline that finds seven types of entity in English biomedical text, gives them database
  ids, and extracts events and relations between them. It needs the package `spacy-joint-events`.

  ## Scores

  Entities from raw text, with exact spans. No text here was used to train the recogniser, or to
  choose its settings.

  $scores

  `bc8-report` is 193 abstracts of BioCreative VIII, most from 2020 on. Its genes are `Protein` and
  `Family` together. The next two rows are on a tenth of those corpora, and the last two on the
  devel set of Cancer Genetics. Processes are matched by their last word. That corpus marks only
  some kinds of process, so their precision is a lower bound.

  ## Training data

  | part | made from | credit and licence |
  |---|---|---|
  | `entity_recogniser` | BioRED, Train and Test | NCBI (Luo et al. 2022), public domain |
  | | NLM-Gene, GNormPlus, BC5CDR, NLM-Chem and BioID, as revised for AIONER | NCBI and BioCreative, MIT |
  | | DrugProt, the 1,714 training abstracts that ChemProt has too | Krallinger et al. 2021, CC BY 4.0 |
  | | Pathway Curation and Cancer Genetics, train | NaCTeM and KISTI, CC BY-SA 3.0 |
  | | The GENIA event corpus; BioNLP'09, EPI 2011 and GE 2013, train | Corpus annotations (c) GENIA Project, and those tasks' organisers, CC BY 3.0 |
  | its biomedical word vectors | Those texts, and 859 papers from eLife | The papers' authors, CC BY |
  | its English word vectors | `all-MiniLM-L6-v2` and `paraphrase-MiniLM-L6-v2`, for the words of `wordfreq` | The Sentence Transformers project, Apache 2.0; Robyn Speer, CC BY-SA 4.0 |
  | the lexicon, for the recogniser and `entity_grounder` | HGNC and FamPlex | CC0 |
  | | MGI, RGD, the Gene Ontology, ChEBI and Mondo | CC BY 4.0 |
  | | MeSH, miRBase, the Disease Ontology, the Human Phenotype Ontology and HMS LINCS | Free, with credit; MeSH courtesy of the U.S. National Library of Medicine. docs/reference/grounding.md has each one's terms. |
  | `joint_event_extractor` | The events of Pathway Curation, Cancer Genetics, EPI, BioNLP'09, GE 2013 and the GENIA event corpus, and the relations of DrugProt and BioRED | As above |
  | | 220 sentences from those 859 papers of eLife | The papers' authors, CC BY |
  | the parser and the aligner | Those of `genia`, unchanged | See its card; CC BY 3.0 |

  The weights are under CC BY-SA 4.0, as some of the annotation asks.

  Some labels were made by rule, not by annotators. No corpus marks every process, so GO's names and
  the nouns that Cancer Genetics marks were taken for labels. Copies of BioRED and NLM-Gene were
  respelled with forms such as "shMYC" and "Myd88-/-". In copies of single sentences, symbols such
  as CAT took the places of genes, and of other words. A name that FamPlex has is a `Family`, even
  where the corpus calls it a gene, as NLM-Gene does with ERK. That lowers those two rows above.

  The extractor also learned from about 3,000 sentences that were made up from training sentences,
  with other verbs, other names, or a cause such as "in A-deficient mice". The events of its 220
  sentences from eLife are model-labelled.

  ## Limits

  - Claims are found within one sentence. docs/reference/claims.md has their accuracy, and what else
    the extractor misses.
  - `Process` is little more than a list of names read in context.
  - A symbol that is also a word, such as REST, may be missed in a short text.
  - As in BioRED, "patients" is a `Species`, and a symptom is a `Disease`.
  - The corpora are mostly on human and rodent genes. Those of flies, worms, yeasts and plants are
    found less often.
