"""The BioNLP shared task's scoring of events."""
