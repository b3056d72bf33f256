"""Score a pipeline against the original gold files."""

from collections.abc import Sequence
from typing import Any

from spacy.language import Language

from ..evaluation.counts import score_events
from ..events.annotation import Annotation
from ..pipeline.running import annotate


def predict(nlp: Language, gold: Sequence[Annotation], *, given: bool) -> list[Annotation]:
    """The pipeline's answers, from the texts alone or with their entities `given`."""
    return list(annotate(nlp, ((each.text, each.entities if given else None) for each in gold)))


def evaluate_pipeline(nlp: Language, gold: Sequence[Annotation]) -> dict[str, Any]:
    """The three tasks with entities given and, if there is a recogniser, from raw text."""
    conditions = {"entities_given": True}
    if "entity_recogniser" in nlp.pipe_factories.values():
        conditions["raw_text"] = False
    metrics: dict[str, Any] = {}
    for condition, given in conditions.items():
        pairs = list(zip(gold, predict(nlp, gold, given=given), strict=True))
        metrics[condition] = {
            f"task{task}": {
                kind: counts.to_record()
                for kind, counts in score_events(pairs, task=task).rows.items()
            }
            for task in (1, 2, 3)
        }
    return metrics
