"""The shared task's scores, for `nlp.evaluate` and training."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.training import Example

from ..data.document import Document
from ..evaluation.counts import score_events
from .storage import get_annotation

_TASKS = {"events": 1, "events_with_sites": 2, "modifications": 3}


def score_examples(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    pairs = [
        (gold, get_annotation(example.predicted) or Document(gold.text))
        for example in examples
        if (gold := get_annotation(example.reference))
    ]
    scores: dict[str, Any] = {}
    for name, task in _TASKS.items():
        table = score_events(pairs, task=task)
        measures = {"p": table.total.precision, "r": table.total.recall, "f": table.total.f1}
        scores |= {f"{name}_{key}": value if pairs else None for key, value in measures.items()}
        if task == 1:
            scores["events_per_type"] = {
                kind: {"p": counts.precision, "r": counts.recall, "f": counts.f1}
                for kind, counts in table.rows.items()
                if counts.gold or counts.predicted
            }
    return scores


def make_event_scorer() -> Callable[..., dict[str, Any]]:
    return score_examples
