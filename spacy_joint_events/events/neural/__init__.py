"""Neural scorers, whose log-odds add to the scores of the local formulae."""
