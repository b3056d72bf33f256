"""A growing collection of documents, linked into stories or findings."""
