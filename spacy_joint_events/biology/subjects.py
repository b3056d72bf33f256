"""Whether a text is on molecular biology, for a new store that was given no model."""

import re

_TECHNICAL = """
antibod antigen apopto assay cytokine dna enzym gene(?:s|tic)?\\b interferon interleukin kinase
ligand lymphocyt monocyt mrna mutation phosphorylat protein receptor rna transcription
"""
# News has these too: "Regulators expressed concern about cell phones."
_EVERYDAY = """
activat bind cell encod express induc inhibit mutant pathway promoter regulat signall?ing stimulat
suppress transcript
"""
# As in IL-2, CD40 and p53.
_SYMBOL = re.compile(r"\b(?:[A-Z][A-Za-z]{1,5}-?\d{1,3}[A-Za-z]?|p\d{2,3})\b")
_LEAST_SHARE = 0.04


def _found(stems: str, text: str) -> list[str]:
    return re.findall(rf"\b(?:up|down|over|de)?-?({'|'.join(stems.split())})", text.lower())


def is_biology(text: str) -> bool:
    """It takes two different terms or symbols, not all everyday words, in one word of 25."""
    terms, symbols = _found(_TECHNICAL + _EVERYDAY, text), _SYMBOL.findall(text)
    is_dense = len(terms) + len(symbols) >= _LEAST_SHARE * len(text.split())
    is_technical = bool(terms and (symbols or _found(_TECHNICAL, text)))
    return is_technical and is_dense and len({*terms, *symbols}) > 1
