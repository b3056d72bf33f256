"""Training the span recogniser, for any corpus and for the literature pipeline."""
