"""Corpus runs: reading any input, extracting on many workers, and output that can be resumed."""
