"""Putting the `literature` pipeline together, and scoring its entities."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language

from ...biology.entity_types import CELL, CHEMICAL, DISEASE, FAMILY, PROCESS, PROTEIN, SPECIES
from ...data.document import Entity
from ...entities.span_recogniser import SpanRecogniser
from ...evaluation.counts import Counts
from ...pipeline.loading import DEFAULT_PIPELINE, SHARED_WITH_GENIA, load
from ...pipeline.storage import get_recognised
from ..corpora.entity_corpora import biored, read_entity_corpora
from ..corpora.entity_labels import LabelledText
from ..events.entities import blank_like
from .gold_texts import count_entities
from .literature_labels import GENE
from .literature_recogniser import INVENTORY, held_out

_RECOGNISER = "entity_recogniser"


def assemble_literature(recogniser: SpanRecogniser) -> Language:
    """All of the pipeline but its extractor."""
    genia = load(DEFAULT_PIPELINE)
    nlp = blank_like(genia)
    nlp.batch_size = genia.batch_size
    nlp.add_pipe("standoff_realigner")
    component: Any = nlp.add_pipe("span_recogniser", _RECOGNISER, config={"use_lexicon": True})
    component.recogniser = recogniser
    nlp.add_pipe("entity_grounder")
    for name in SHARED_WITH_GENIA:
        nlp.add_pipe(name, source=genia)
    return nlp


def evaluate_literature(nlp: Language, corpora: Path) -> dict[str, Counts]:
    """Exact spans. `bc8-report` is scored on its own labels, and the others on ours."""
    report = list(biored("bc8-report").texts(corpora))
    found, dev = _recognised(nlp, report), read_entity_corpora(corpora)[1]
    kinds = {"genes": GENE, "chemicals": {CHEMICAL}, "diseases": {DISEASE}, "species": {SPECIES}}
    scores = {
        f"{name}, bc8-report": sum(
            (
                _counts(
                    [(each.start, each.end) for each in text.labels if each.types <= types],
                    [(each.start, each.end) for each in answer if each.type in types],
                )
                for text, answer in zip(report, found, strict=True)
            ),
            Counts(),
        )
        for name, types in kinds.items()
    }
    genes = [text for text in dev if text.corpora[0] in ("NLMgene", "GNormPlus")]
    counts = count_entities(held_out(genes), _recognised(nlp, genes), INVENTORY)
    scores["proteins, NLM-Gene and GNormPlus"] = counts[PROTEIN]
    scores["families, NLM-Gene and GNormPlus"] = counts[FAMILY]
    cancer = [text for text in dev if text.corpora[0] == "bionlp-st-2013-cg"]
    found = _recognised(nlp, cancer)
    scores["cells, Cancer Genetics"] = count_entities(held_out(cancer), found, INVENTORY)[CELL]
    scores["processes, Cancer Genetics"] = sum(map(_count_processes, cancer, found), Counts())
    return scores


def _recognised(nlp: Language, texts: Sequence[LabelledText]) -> list[list[Entity]]:
    docs = nlp.get_pipe(_RECOGNISER).pipe(nlp.make_doc(each.text) for each in texts)  # type: ignore[attr-defined]
    return [get_recognised(doc) or [] for doc in docs]


def _count_processes(text: LabelledText, answer: Sequence[Entity]) -> Counts:
    """By last words, since the corpus marks "migration" in "cell migration".

    It marks only some kinds of process, so precision is a lower bound.
    """
    gold = [each.end for each in text.labels if each.types == {PROCESS}]
    return _counts(gold, [each.end for each in answer if each.type == PROCESS])


def _counts(gold: Iterable[object], found: Iterable[object]) -> Counts:
    expected, given = set(gold), set(found)
    return Counts(len(expected), len(expected & given), len(given), len(expected & given))
