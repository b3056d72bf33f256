"""Whether a text is on molecular biology, for a new store that was given no model."""

import re

_STEMS = """
activat antibod antigen apopto assay bind cell cytokine dna encod enzym express gene(s|tic)?\\b
induc inhibit interferon interleukin kinase ligand lymphocyt monocyt mrna mutant mutation pathway
phosphorylat promoter protein receptor regulat rna signall?ing stimulat suppress transcript
"""
_TERM = re.compile(rf"\b(?:up|down|over|de)?-?({'|'.join(_STEMS.split())})", re.IGNORECASE)
# As in IL-2, CD40 and p53.
_SYMBOL = re.compile(r"\b(?:[A-Z][A-Za-z]{1,5}-?\d{1,3}[A-Za-z]?|p\d{2,3})\b")
_LEAST_SHARE = 0.04


def is_biology(text: str) -> bool:
    """It takes two different terms or symbols, and one word in 25 to be such."""
    terms, symbols = [term.lower() for term, _ in _TERM.findall(text)], _SYMBOL.findall(text)
    is_dense = len(terms) + len(symbols) >= _LEAST_SHARE * len(text.split())
    return bool(terms) and len({*terms, *symbols}) > 1 and is_dense
