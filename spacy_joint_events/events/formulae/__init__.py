"""The Markov Logic network: the local formulae of section 5.1 and the global ones of Table 2."""
