"""The one document model, its schema, and its JSON record."""
