"""Corpora, their conversion, and the training loop."""
