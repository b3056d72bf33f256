"""A growing collection: its store, its stories and findings, and their clusters."""
