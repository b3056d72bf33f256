"""BioNLP and brat standoff: a text, with its annotation in .a1 and .a2 files or an .ann."""
