"""The formats of treebanks, lexicons and annotated news."""
