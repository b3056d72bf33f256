"""Wolfe et al. (2015): which predicates and arguments of two documents are the same."""
