# The card of the accurate pipeline. Edit it if you train with another encoder.

extends: genia_card.yml

meta:
  name: genia_events_accurate
  description: Nested biomedical events in the BioNLP'09 schema, scored with a transformer too.
  license: CC BY 3.0 and Apache 2.0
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
  own pretraining had scientific titles and abstracts in it, with no event labels, and we can't
  rule out that devel abstracts were among them.
