"""Fitting the map from an event's or a relation's evidence to its probability."""

from collections.abc import Sequence

import numpy as np
from spacy.training import Example

from ...evaluation.exact import matched_relations
from ...evaluation.reliability import verdicts
from ...events.decoding.confidence import Calibration
from ...events.decoding.offset_events import Results
from ...learning.logistic import fit_logistic
from ...learning.weights import weights_of
from ...pipeline.extractor import JointEventExtractor
from ...pipeline.storage import get_annotation

# With fewer right or fewer wrong ones than this, the fit would be mostly chance.
_TELLING = 30
_L2 = 1.0


def calibrate(extractor: JointEventExtractor, held_out: Sequence[Example]) -> None:
    """Calibrate on examples that the extractor was not trained on, if they are enough."""
    known = [(e, gold) for e in held_out if (gold := get_annotation(e.reference))]
    documents = [extractor.document(example.predicted) for example, _ in known]
    decoded = extractor.event_model.decode(documents, weights_of(extractor.model))
    symmetric = extractor.knowledge.schema.symmetric_types
    events, relations = [], []
    for (_, gold), document, sentences in zip(known, documents, decoded, strict=True):
        results = Results(document.annotation.entities)
        answer, evidence = results.annotate(gold.text, sentences), results.evidence
        events += [(evidence[name], right) for name, right in verdicts(gold, answer).items()]
        matched = matched_relations(gold, answer, symmetric)
        relations += [(evidence[each.id], each.id in matched) for each in answer.relations]
    weights = fit_cases(events), fit_cases(relations)
    extractor.calibration = Calibration(*weights) if any(weights) else None


def fit_cases(cases: Sequence[tuple[Sequence[float], bool]]) -> list[float]:
    right = np.array([is_right for _, is_right in cases], bool)
    if not cases or not _TELLING <= right.sum() <= len(right) - _TELLING:
        return []
    evidence = np.array([own for own, _ in cases], np.float32)
    return fit_logistic(evidence, right, _L2).round(4).tolist()
