"""The scores of events and relations, for `nlp.evaluate` and training."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from spacy.training import Example

from ..data.document import Document
from ..evaluation.counts import Counts, score_events
from ..evaluation.exact import score_relations
from .storage import get_annotation

_TASKS = {"events": 1, "events_with_sites": 2, "modifications": 3}


def score_examples(
    examples: Iterable[Example], symmetric: Collection[str] = (), **kwargs: Any
) -> dict[str, Any]:
    pairs = [
        (gold, get_annotation(example.predicted) or Document(gold.text))
        for example in examples
        if (gold := get_annotation(example.reference))
    ]
    scores: dict[str, Any] = {}
    for name, task in _TASKS.items():
        table = score_events(pairs, task=task)
        measures = _measures(table.total)
        scores |= {f"{name}_{key}": value if pairs else None for key, value in measures.items()}
        if task == 1:
            scores["events_per_type"] = {
                kind: _measures(counts)
                for kind, counts in table.rows.items()
                if counts.gold or counts.predicted
            }
    *by_type, (_, total) = score_relations(pairs, symmetric).rows.items()
    if by_type:
        scores |= {f"relations_{key}": value for key, value in _measures(total).items()}
        scores["relations_per_type"] = {kind: _measures(counts) for kind, counts in by_type}
    return scores


def _measures(counts: Counts) -> dict[str, float]:
    return {"p": counts.precision, "r": counts.recall, "f": counts.f1}


def make_event_scorer() -> Callable[..., dict[str, Any]]:
    return score_examples
