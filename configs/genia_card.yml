# What `bundle` and `package` write into a trained pipeline. Edit it if you train on other data.

meta:
  name: genia_events
  version: 0.1.0
  description: Nested biomedical events in the BioNLP'09 schema, from raw text or given proteins.
  author: The spacy-joint-events authors
  license: CC BY 3.0
  requirements: ["spacy-joint-events>=0.1.0"]
  sources:
    - name: BioNLP'09 Shared Task, train. Corpus annotations (c) GENIA Project
      url: https://github.com/openbiocorpora/bionlp-st-2009
      license: CC BY 3.0
      author: GENIA Project
    - name: GENIA treebank as dependency trees. Corpus annotations (c) GENIA Project
      url: https://github.com/allenai/genia-dependency-trees
      license: CC BY 3.0
      author: GENIA Project, converted by the Allen Institute for AI
    - name: The Colorado Richly Annotated Full-Text Corpus (CRAFT)
      url: https://github.com/UCDenver-ccp/CRAFT
      license: CC BY 3.0
      author: The CRAFT project, University of Colorado
    - name: BioNLP Shared Task 2011 EPI, train (proteins only)
      url: https://github.com/openbiocorpora/bionlp-st-2011-epi
      license: CC BY 3.0
      author: The EPI task's organisers
    - name: BioNLP Shared Task 2013 GE, train
      url: https://github.com/openbiocorpora/bionlp-st-2013-ge
      license: CC BY 3.0
      author: The GE task's organisers
    - name: scispaCy's tokenizer rules
      url: https://github.com/allenai/scispacy
      license: Apache 2.0
      author: Allen Institute for AI

text: |
  # $name

  A spaCy pipeline that finds nested biomedical events in English text. It needs the package
  `spacy-joint-events`.

  It knows the nine event types of the BioNLP'09 shared task (gene expression, transcription,
  protein catabolism, phosphorylation, localization, binding, and three kinds of regulation), with
  their sites and locations, negation and speculation.

  ## Scores

  On the task's 150 devel abstracts, with approximate span and recursive matching. Task 1 scores
  themes and causes, task 2 sites as well, and task 3 negation and speculation.

  $scores

  ## Training data

  No component was trained on the task's devel or test abstracts, and no setting was chosen on them.

  | component | trained on | credit and licence |
  |---|---|---|
  | `joint_event_extractor` | BioNLP'09 train, and those nine types in the ten full papers of GE 2013 train | Corpus annotations (c) GENIA Project, and the GE task's organisers, CC BY 3.0 |
  | `genia_parser` | The GENIA treebank, less the devel and test abstracts | Corpus annotations (c) GENIA Project, CC BY 3.0; converted to dependencies by the Allen Institute for AI |
  | `craft_parser` | CRAFT | The CRAFT project, University of Colorado, CC BY 3.0 |
  | `protein_recogniser` | The proteins of BioNLP'09 train, EPI 2011 train and GE 2013 train | The GENIA Project and those tasks' organisers, CC BY 3.0 |
  | `cross_doc_aligner` | Pairs of BioNLP'09 train abstracts, with links derived by rule from their events | Corpus annotations (c) GENIA Project, CC BY 3.0 |
  | tokenizer | scispaCy's rules, with further splits at hyphens, slashes and brackets | Allen Institute for AI, Apache 2.0 |

  The weights are under CC BY 3.0, as the annotation is.

  ## Limits

  - The events were learned from abstracts and papers on transcription factors in human blood
    cells. Expect lower scores on other subjects.
  - Only single genes and their products count as proteins. Families and complexes such as
    NF-kappa B don't, and drugs and cells are never arguments.
  - An event lies within one sentence, and pronouns are not resolved.
  - An event is what a sentence says, which may not be true. Many of those found are wrong: see the
    precision above.
  - `.score` estimates the probability that an event is right. It was calibrated on held-out
    training documents, and is too high on other subjects.
