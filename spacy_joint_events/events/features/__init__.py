"""Table 1: the observed predicates."""
