"""The corpora's labels, brought to the conventions of the `literature` pipeline."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from ...biology.entity_types import CELL, CHEMICAL, FAMILY, PROCESS, PROTEIN
from ...biology.names.lexicon import bundled_lexicon
from ...data.document import Entity
from ...entities.piece_features import Match, observe
from ..corpora.entity_labels import Label, LabelledText
from .gold_texts import GoldText

GENE = frozenset({PROTEIN, FAMILY})
_TELL_FAMILIES = {"NLMgene", "GNormPlus"}
_DECORATION = re.compile(r"(?:p-|phospho-|anti-|s[hi]-?(?=[A-Z]))(?=\w\w)|")
_GENOTYPE = re.compile(r" ?\(?[-+]/[-+]\)?$|$")
_ANY_CELL = re.compile(r"(?:cell(?:s|ular| lines?| types?)?|clones?|colonies|\S*\w{3}ed)", re.I)
_CELL_STATE = re.compile(
    r".*\b(?:\w{3,}(?:ed|ing)|human|murine|mouse|rat|normal|primary|positive|negative) |", re.I
)
_CELL_LINE = re.compile(r"([^\s+]*(?:\d|[a-z][A-Z])[^\s+]*|Jurkat|COS|CHO) cell(s| lines?)?")
# The extractor's events stand for some of GO's processes, and others are everyday words.
_NO_PROCESS = re.compile(
    r"""(?: gene\ | protein\ | mrna\ | nuclear\ | cell\ )?
    (?: signall?ing(?:\ pathway)? | (?:signal\ )?transduction | expression | transcription
      | \w+ylation | \w*ubiquitin\w* | (?:bio)?synthesis | degradation | breakdown | catabolism
      | proteolysis | secretion | transport | locali[sz]ation | translocation | translation
      | activation | pathogenesis | behaviou?r | rhythm | reflex | flight | transition )
    | growth | memory | .*\ (?: production | signall?ing(?:\ pathway)? )
    | (?:response|induction)\ .*""",
    re.VERBOSE | re.IGNORECASE,
)
_PROCESS_NAME = re.compile(r"(?=.*[a-z]{5})[\w -]+")
_FEWEST_PROCESS_LABELS = 3


def process_words(texts: Iterable[LabelledText]) -> set[str]:
    """What annotators often took for a process, such as "invasion", which GO may not have."""
    counts = Counter(
        text.text[label.start : label.end].lower()
        for text in texts
        for label in text.labels
        if label.types == {PROCESS}
    )
    return {word for word, count in counts.items() if count >= _FEWEST_PROCESS_LABELS}


def gold_text(
    text: LabelledText, matches: Sequence[Match], processes: Collection[str], corpus: int
) -> GoldText:
    entities, doubts = [], []
    genes = [label for label in text.labels if label.types <= GENE]
    for label in text.labels:
        start, end = _trimmed(text.text, label)
        # DrugProt marks the chemical in "dopamine receptor" too, and BioRED doesn't.
        is_inner = CHEMICAL in label.types and any(_holds(gene, label) for gene in genes)
        if label.types == GENE:
            entities.append(Entity("", PROTEIN, start, end))
            doubts.append(Entity("", FAMILY, start, end))
        elif len(label.types) > 1 or is_inner:
            kinds = {PROTEIN if kind in GENE else kind for kind in label.types if kind}
            doubts += [Entity("", kind, start, end) for kind in sorted(kinds)]
        elif PROCESS not in label.types and not (
            CELL in label.types and _ANY_CELL.fullmatch(text.text, start, end)
        ):
            entities.append(Entity("", min(label.types), start, end))
    entities += _processes(text, matches, processes, entities)
    # A Protein output stands for families too, so a corpus of single proteins says too little.
    types = {PROCESS, *(text.complete - GENE), *([PROTEIN] if text.complete >= GENE else [])}
    types |= {FAMILY} if text.corpora[0] in _TELL_FAMILIES else set()
    doubts += [
        Entity("", PROCESS, start, end)
        for start, end, label in matches
        if label.startswith(PROCESS) and label.endswith("same") and text.text[start:end].isupper()
    ]
    # The corpora break lines between passages alone, and papers anywhere.
    breaks = [match.end() for match in re.finditer("\n", text.text)]
    observed = observe(text.text.replace("\n", " "), matches, breaks)
    return GoldText(observed, entities, types, corpus, doubts)


def _holds(outer: Label | Entity, inner: Label | Entity) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _trimmed(text: str, label: Label) -> tuple[int, int]:
    """The name in "p-AKT", "Myd88-/-" and "PMA-treated HeLa cells"."""
    start, end = label.start, label.end
    if label.types <= GENE:
        before, after = _DECORATION.match(text, start, end), _GENOTYPE.search(text, start + 1, end)
        return (before.end(), after.start()) if before and after else (start, end)
    if label.types == {CELL} and (state := _CELL_STATE.match(text, start, end)):
        line = _CELL_LINE.fullmatch(text, state.end(), end)
        return line.span(1) if line else (state.end(), end)
    return start, end


def _processes(
    text: LabelledText, matches: Sequence[Match], words: Collection[str], others: Sequence[Entity]
) -> Iterator[Entity]:
    """No corpus labels every process, so GO's names and `words` are taken for labels.

    The longest name wins, and none that is part of another thing's: "tumor necrosis factor".
    """
    spans = {(start, end) for start, end, label in matches if label.startswith(PROCESS)}
    spans |= {m.span() for m in re.finditer(r"\w+", text.text) if m[0].lower() in words}
    spans |= {(each.start, each.end) for each in text.labels if each.types == {PROCESS}}
    named = [Entity("", label, start, end) for start, end, label in matches]
    taken = [each for each in others if each.type not in (CELL, CHEMICAL)]
    for start, end in sorted(spans, key=lambda span: (span[0] - span[1], span)):
        name, found = text.text[start:end], Entity("", PROCESS, start, end)
        if (
            _PROCESS_NAME.fullmatch(name)
            and not _NO_PROCESS.fullmatch(name)
            and not any(each.start < end and start < each.end for each in taken)
            and not any(
                _holds(each, found)
                and not _holds(found, each)
                and not each.type.startswith(PROCESS)
                for each in named
            )
        ):
            taken.append(found)
            yield found


def without_processes(text: GoldText) -> GoldText:
    """For scoring: labels that a word list made can't judge a model that reads that list."""
    return replace(text, types=set(text.types) - {PROCESS})


def with_famplex_families(text: LabelledText) -> LabelledText:
    """NLM-Gene calls ERK a gene, and BioRED doesn't say. What FamPlex names is a family here."""

    def narrowed(label: Label) -> Label:
        if not label.types <= GENE:
            return label
        meanings = bundled_lexicon().meanings(text.text[label.start : label.end])
        official = {each.concept.type for each in meanings if not each.standing} & GENE
        kinds = official or {each.concept.type for each in meanings} & {FAMILY}
        return replace(label, types=frozenset(kinds)) if len(kinds) == 1 else label

    return replace(text, labels=tuple(map(narrowed, text.labels)))
