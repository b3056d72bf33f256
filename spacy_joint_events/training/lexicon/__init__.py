"""Building the bundled lexicon."""
