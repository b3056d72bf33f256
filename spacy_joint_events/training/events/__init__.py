"""Training the extractor and what it stands on."""
