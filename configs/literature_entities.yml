# The entity recogniser of the `literature` pipeline.

vectors:
  counted_width: 96
  english_width: 64
  # Every so-manyth eLife paper is left out, so that some are new to every part.
  unseen_every: 5

recipe:
  epochs: 11
  horizon: 16
  batch_pieces: 2000
  learn_rate: 0.005
  width: 256
  depth: 1
  dropout: 0.25
  min_count: 5
  seed: 0
  # How often an epoch has a corpus's sentences. Spans are drawn as the first corpus draws them.
  rates:
    biored: 1.8
    NLMgene: 1.2
    GNormPlus: 0.7
    BC5CDR: 0.4
    NLMchem: 0.4
    drugprot: 0.5
    bionlp-st-2013-pc: 0.5
    bionlp-st-2013-cg: 0.8
    bionlp-st-2009: 0.2
    genia-event: 0.2
    BioID: 0.2
    bionlp-st-2011-epi: 0.05
    bionlp-st-2013-ge: 0.1

refinement:
  share: 0.55
  learn_rate: 0.0016
  homonyms:
    biored: 0.7
    NLMgene: 0.5
    BC5CDR: 0.7
    drugprot: 0.2
    bionlp-st-2013-cg: 1

# Chosen on the dev set of BioRED.
selection:
  threshold: 0.45
  by_type: {Protein: 0.5, Chemical: 0.3, Disease: 0.4}
  consistency: 0.9
  definitions: 0.5
