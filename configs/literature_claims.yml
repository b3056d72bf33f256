# The extractor of the `literature` pipeline. docs/reference/literature.md explains how it is made.

# The settings of the component, as in docs/reference/extractor.md.
extractor:
  model:
    "@architectures": spacy_joint_events.HashedLinear.v1
    size: 16777216
  parses: [genia]
  stand_ins: {Family: Protein}
  residues_are_sites: true
  formulae: VALID
  hard: []
  soft: []
  local_formulae: [paper, extended, typed, stated]
  learn_grouping: true
  twins: true
  seen_types: true
  guess_words: true
  min_precision: 0.02
  # Chosen on the held-out texts: see docs/reference/speed.md.
  min_clue_score: -3.3
  max_path: 4
  alpha: 3.0
  modification_alpha: 2.0
  whole_spans: true
  # Chosen with benchmarks/literature_edges.py --held-out.
  min_score: 0.37

# Weights are rounded to multiples of this, so that their file is small.
weight_step: 0.00390625

events:
  # Of each of the two runs, whose weights are averaged. The second learns to a margin.
  epochs: 5
  margin_alpha: 2.0
  max_step: 0.01
  # Made-up sentences for each training sentence or clause that they are made from.
  copies: 4
  seed: 0
  # How often an epoch has a corpus's sentences.
  rates:
    bionlp-st-2013-pc: 1.5
    bionlp-st-2013-cg: 1.0
    bionlp-st-2009: 0.5
    genia-event: 0.4
    bionlp-st-2013-ge: 0.5
    bionlp-st-2011-epi: 0.5
    elife: 2.0
    made-up: 0.5
    plain: 0.6

relations:
  epochs: 2
  learn_rate: 0.05
  prior: 0.1
  lean: 2.0
  seed: 0
