# The card of the accurate literature pipeline. Edit it if you train with another encoder.

extends: literature_card.yml

meta:
  name: literature_accurate
  description: The literature pipeline, with its events and relations scored by a transformer too.
  license: CC BY-SA 4.0 and Apache 2.0
  requirements: ["spacy-joint-events[transformers]>=0.1.0"]
  sources:
    - name: all-MiniLM-L6-v2
      url: https://huggingface.co/sentence-transformers/all-MiniLM-L6-v2
      license: Apache 2.0
      author: Sentence Transformers, after Microsoft's MiniLM

text: |
  ## The encoder

  The extractor holds all-MiniLM-L6-v2 (Sentence Transformers, Apache 2.0), fine-tuned on its
  training data. It needs PyTorch: `pip install "spacy-joint-events[transformers]"`. The encoder's
  own pretraining had scientific titles and abstracts in it, with no labels, and we can't rule out
  that the abstracts scored here were among them.

  The two rows of events in the scores show what the encoder adds. They are on the devel set of
  Pathway Curation in this pipeline's own schema, with the entities given.
