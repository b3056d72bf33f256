"""Riedel et al. (2009): events as links between tokens, under Markov Logic."""

# Importing these puts their formulae on the registers.
from .formulae import extended_formulae, global_formulae, relation_formulae

__all__ = ["extended_formulae", "global_formulae", "relation_formulae"]
