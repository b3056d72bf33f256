"""The spaCy components and their extensions."""
