"""The order of events, and the factor by which two documents agree on it."""
