# What train-literature-accurate adds to `literature`. docs/reference/neural.md explains the settings.

extractor:
  # The transformer can speak for a clue that the features have no faith in.
  min_clue_score: null
  # Chosen on the held-out texts, for edges and events alike. More of either finds more edges,
  # and more false events.
  neural_weight: 0.6
  neural_bias: 2.0
  neural:
    transformer:
      "@misc": spacy_joint_events.NeuralScorer.v1
      width: 128
      depth: 1
      dropout: 0.2
      epochs: 4
      batch_size: 16
      learn_rate: 0.002
      # For an encoder of BERT's size, about 0.00005.
      tok2vec_learn_rate: 0.00015
      tok2vec:
        "@architectures": spacy_joint_events.Transformer.v1
        name: sentence-transformers/all-MiniLM-L6-v2
        device: auto

# The share of the training texts to use. A small one makes a quick trial.
share: 1.0
seed: 0
