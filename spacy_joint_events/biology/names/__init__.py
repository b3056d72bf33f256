"""The names of genes, chemicals and the rest, and the database ids that they stand for."""
