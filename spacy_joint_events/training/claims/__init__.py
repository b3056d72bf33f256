"""Training the extractor of the `literature` pipeline on many corpora at once."""
