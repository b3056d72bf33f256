"""Tokens and parses as character offsets, and moving between tokenisations."""
