"""Training the aligner, and what links news."""
