"""Riedel et al. (2009): events as links between tokens, under Markov Logic."""

from . import global_formulae as global_formulae  # Table 2 is always on the register.
