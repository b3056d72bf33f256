"""Fitting the map from an event's evidence to its probability."""

from collections.abc import Sequence

import numpy as np
from spacy.training import Example

from ...evaluation.reliability import verdicts
from ...events.decoding.confidence import Calibration
from ...events.decoding.offset_events import Results
from ...learning.logistic import fit_logistic
from ...learning.weights import weights_of
from ...pipeline.extractor import JointEventExtractor
from ...pipeline.storage import get_annotation

# With fewer right or fewer wrong events than this, the fit would be mostly chance.
_TELLING = 30
_L2 = 1.0


def calibrate(extractor: JointEventExtractor, held_out: Sequence[Example]) -> None:
    """Calibrate on examples that the extractor was not trained on, if they are enough."""
    known = [(e, gold) for e in held_out if (gold := get_annotation(e.reference))]
    documents = [extractor.document(example.predicted) for example, _ in known]
    decoded = extractor.event_model.decode(documents, weights_of(extractor.model))
    evidence, right = [], []
    for (_, gold), document, sentences in zip(known, documents, decoded, strict=True):
        results = Results(document.annotation.entities)
        for name, is_right in verdicts(gold, results.annotate(gold.text, sentences)).items():
            evidence.append(results.evidence[name])
            right.append(is_right)
    extractor.calibration = None
    if _TELLING <= sum(right) <= len(right) - _TELLING:
        weights = fit_logistic(np.array(evidence, np.float32), np.array(right), _L2)
        extractor.calibration = Calibration(weights.round(4).tolist())
