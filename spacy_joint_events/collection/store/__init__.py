"""The SQLite file of a collection."""
