"""Fetching corpora, and turning them into training examples."""
