"""Sentences in which a symbol such as MET or CAT is a gene or not by its context alone.

The corpora that label genes are about genes, and there such a symbol nearly always is one.
"""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from spacy.lang.en.stop_words import STOP_WORDS

from ...biology.entity_types import CELL
from ...biology.name_matches import name_matches
from ...biology.names.lexicon import PEPTIDE, bundled_lexicon
from ...entities.pieces import cut_pieces, cut_segments
from ...text.short_forms import find_short_forms
from ..corpora.entity_labels import LabelledText
from .literature_labels import GENE

_ACRONYM = re.compile(r"(?<![\w-])(?![DR]NA|[IVX]+\b)[A-Z]{2,5}(?![\w-])")
_SYMBOL = re.compile(r"[A-Z][A-Z\d]{1,5}")
_SHORT_WORD = re.compile(r"(?<![\w-])[a-z]{3,4}(?![\w-])")
_OF_GENES = re.compile(r"[a-z]ases?\b|receptor|protein|factor|channel|\bgenes?\b|express|hormone")
_NOUN_PLACE = re.compile(r"\b(?:an?|[Tt]he|at|in|on|after|during|and|or) ([a-z]{4,})(?![\w-])")
_MOST_USES = 30
_SWAPPED_GENES, _SWAPPED_NOUNS = 0.4, 0.3

# The characters to replace, and what takes their place.
Edit = tuple[int, int, str]


def word_symbols(texts: Iterable[LabelledText]) -> list[str]:
    """Genes' symbols, and parts of their names, that in lower case are mostly plain words.

    One that is often a gene in the texts needs more counterexamples, and is listed more often.
    """
    plain: Counter[str] = Counter()
    in_genes: Counter[str] = Counter()
    for text in texts:
        if text.complete >= GENE:
            plain.update(_SHORT_WORD.findall(_unlabelled(text)))
            names = (text.text[each.start : each.end] for each in text.labels if each.types <= GENE)
            in_genes.update(word for name in names for word in re.findall(r"[A-Za-z]+", name))

    def is_symbol(word: str) -> bool:
        meanings = bundled_lexicon().meanings(word)
        is_listed = any(each.concept.type in GENE and each.has_same_case for each in meanings)
        return is_listed or in_genes[word] > 1

    return sorted(
        word.upper()
        for word, count in plain.items()
        if count > in_genes[word] and word not in STOP_WORDS
        if is_symbol(word.upper())
        for _ in range(1 + min(in_genes[word.upper()], _MOST_USES) // 3)
    )


def homonym_sentences(
    text: LabelledText, symbols: Sequence[str], rng: random.Random
) -> Iterator[LabelledText]:
    """Symbols take the places of genes, and of acronyms and nouns in sentences with no gene."""
    plain = {
        text.text[slice(*short)]
        for short, long in find_short_forms(text.text)
        if not _may_name_gene(text.text[slice(*long)])
    }
    for sentence in _sentences(text):
        genes = [label for label in sentence.labels if label.types & GENE]
        if genes and sentence.complete >= GENE and rng.random() < _SWAPPED_GENES:
            edits = [
                (start, end, rng.choice(symbols))
                for start, end in sorted({(label.start, label.end) for label in genes})
                if _SYMBOL.fullmatch(sentence.text, start, end)
            ]
            if edits:
                yield _silenced(_edited(sentence, edits), rng)
        elif not genes and (edits := list(_other_uses(sentence, symbols, rng))):
            bare = _ACRONYM.sub(lambda m: "" if m[0] in plain else m[0], _unlabelled(sentence))
            if sentence.complete >= GENE or not _may_name_gene(bare):
                yield replace(_edited(sentence, edits), complete=sentence.complete | GENE)


def _may_name_gene(words: str) -> bool:
    return bool(_OF_GENES.search(words)) or any(
        end - start > 2 and label.startswith((*GENE, PEPTIDE)) and label.endswith("same")
        for start, end, label in name_matches(words)
    )


def _unlabelled(sentence: LabelledText) -> str:
    characters = list(sentence.text)
    for label in sentence.labels:
        characters[label.start : label.end] = "," * (label.end - label.start)
    return "".join(characters)


def _other_uses(
    sentence: LabelledText, symbols: Sequence[str], rng: random.Random
) -> Iterator[Edit]:
    free = _unlabelled(sentence)
    for match in _ACRONYM.finditer(free):
        yield *match.span(), rng.choice(symbols)
    for match in _NOUN_PLACE.finditer(free):
        if (
            match[1] not in STOP_WORDS
            and not _OF_GENES.search(free)
            and rng.random() < _SWAPPED_NOUNS
        ):
            yield *match.span(1), rng.choice(symbols)


def _silenced(sentence: LabelledText, rng: random.Random) -> LabelledText:
    """Where cells are labelled too, a gene becomes "shMYC cells", which names no cell."""
    genes = [label for label in sentence.labels if label.types <= GENE]
    if CELL not in sentence.complete or not genes or rng.random() < 0.5:
        return sentence
    gene, prefix = rng.choice(genes), rng.choice(["sh", "si", "sg"])
    text = sentence.text
    longer = f"{prefix}{text[gene.start : gene.end]} cells"
    others = tuple(label for label in sentence.labels if label != gene)
    changed = _edited(replace(sentence, labels=others), [(gene.start, gene.end, longer)])
    moved = replace(gene, start=gene.start + len(prefix), end=gene.end + len(prefix))
    return replace(changed, labels=(*changed.labels, moved))


def _sentences(text: LabelledText) -> Iterator[LabelledText]:
    pieces = cut_pieces(text.text)
    for run in cut_segments(text.text, pieces):
        start, end = pieces[run.start][0], pieces[run[-1]][1]
        labels = tuple(
            replace(label, start=label.start - start, end=label.end - start)
            for label in text.labels
            if start <= label.start and label.end <= end
        )
        yield replace(text, text=text.text[start:end], labels=labels)


def _edited(sentence: LabelledText, edits: Sequence[Edit]) -> LabelledText:
    """A label that holds an edit grows or shrinks with it."""

    def moved(offset: int) -> int:
        return offset + sum(len(new) - (end - start) for start, end, new in edits if end <= offset)

    text = sentence.text
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    labels = (
        replace(each, start=moved(each.start), end=moved(each.end)) for each in sentence.labels
    )
    return replace(sentence, text=text, labels=tuple(labels))
