"""All that an aligner learns or compiles besides its weights."""

import gzip
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
import srsly

from ..alignment.documents.lexical_resources import WIDTH, Lexicon, WordVectors
from ..alignment.documents.mentions import MentionDetector
from ..alignment.documents.temporal_order import TemporalModel
from ..alignment.factors.string_edits import EditModel
from ..errors import check_version
from ..learning.logistic import Mlp
from .named_parser import ExpectedParse

_VERSION = 2


@dataclass(frozen=True)
class Resources:
    """The parts that are not learned from pairs, and that one aligner can hand on to another."""

    lexicon: Lexicon
    temporal: TemporalModel | None = None
    detector: MentionDetector | None = None
    vectors: WordVectors = field(default_factory=WordVectors)


@dataclass(frozen=True)
class AlignerKnowledge:
    """`with_lemmas` says whether the base had a lemmatizer."""

    resources: Resources
    edits: EditModel
    parse: ExpectedParse
    with_lemmas: bool
    threshold: float = 0.0

    def to_bytes(self) -> bytes:
        temporal, detector = self.resources.temporal, self.resources.detector
        record = {
            "version": _VERSION,
            # A user's PPDB file is read from where it is.
            "lexicon": vars(replace(self.resources.lexicon, paraphrases={})),
            "temporal": temporal and temporal.to_record(),
            "detector": detector and detector.weights.astype("<f4").tobytes(),
            "detector_networks": [net.to_record() for net in detector.networks] if detector else [],
            "edits": self.edits.log_odds.tolist(),
            "parse": asdict(self.parse),
            "words": self.resources.vectors.words,
            "vectors": self.resources.vectors.table.tobytes(),
            "with_lemmas": self.with_lemmas,
            "threshold": self.threshold,
        }
        return gzip.compress(srsly.msgpack_dumps(record), mtime=0)

    @classmethod
    def from_bytes(cls, data: bytes) -> "AlignerKnowledge":
        record: Mapping[str, Any] = srsly.msgpack_loads(gzip.decompress(data), use_list=False)
        check_version(record["version"], _VERSION, "This aligner")
        temporal, detector = record["temporal"], record["detector"]
        # Version 1 has none.
        networks = [*map(Mlp.from_record, record.get("detector_networks", ()))]
        resources = Resources(
            Lexicon(**record["lexicon"]),
            temporal and TemporalModel.from_record(temporal),
            detector
            and MentionDetector(np.frombuffer(detector, "<f4").astype(np.float32), networks),
            WordVectors(
                record["words"], np.frombuffer(record["vectors"], np.int8).reshape(-1, WIDTH)
            ),
        )
        edits = EditModel(np.array(record["edits"], np.float32))
        return cls(
            resources,
            edits,
            ExpectedParse(**record["parse"]),
            record["with_lemmas"],
            record["threshold"],
        )
