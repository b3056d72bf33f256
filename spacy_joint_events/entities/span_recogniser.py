"""A whole recogniser: what it can say, its network, and how it is saved."""

import gzip
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
import srsly

from ..data.document import Entity
from ..errors import check_version
from .inventory import Inventory
from .piece_encoder import Batch, build_encoder
from .piece_features import ObservedText
from .selection import Selection
from .span_model import ScoredSpans, SpanModel
from .word_table import WordTable

_VERSION = 1
# So many pieces' activations stay in the processor's cache.
_PIECES_PER_BATCH = 3_000


@dataclass(frozen=True)
class Shape:
    """`max_width` is in pieces. A key gets a vector if training has it `min_count` times."""

    width: int = 256
    depth: int = 1
    dropout: float = 0.3
    min_count: int = 2
    max_width: int = 30
    corpora: int = 1


@dataclass
class SpanRecogniser:
    inventory: Inventory
    shape: Shape
    tables: Sequence[WordTable] = ()
    selection: Selection = field(default_factory=Selection)

    def __post_init__(self) -> None:
        shape, types = self.shape, self.inventory.types
        encoder = build_encoder(
            shape.width, shape.depth, shape.dropout, shape.min_count, self.tables
        )
        owners = [types.index(kind) for kind, _ in self.inventory.columns]
        self.model = SpanModel(encoder, owners, shape.corpora, shape.max_width)

    def find(self, texts: Sequence[ObservedText]) -> list[list[Entity]]:
        return list(map(self.select, texts, self.score(texts)))

    def select(self, text: ObservedText, spans: ScoredSpans) -> list[Entity]:
        return self.selection.entities(text, spans, self.inventory)

    def score(
        self, texts: Sequence[ObservedText], *, with_vectors: bool = False
    ) -> list[ScoredSpans]:
        """Segments of about one length are encoded together, whichever text they are from."""
        segments = [(n, run) for n, text in enumerate(texts) for run in text.segments]
        parts: dict[tuple[int, range], tuple[Any, ...]] = {}
        for group in batches_by_length([len(run) for _, run in segments], _PIECES_PER_BATCH):
            own = [segments[i] for i in group]
            batch = Batch.of([texts[n].features.cut(run) for n, run in own])
            found, shift = self.model.predict(batch), 0
            for n, run in own:
                rows = slice(*np.searchsorted(found.firsts, [shift, shift + len(run)]))
                bounds = (each[rows] + run.start - shift for each in (found.firsts, found.lasts))
                vectors = found.vectors[shift : shift + len(run) * with_vectors].copy()
                parts[n, run] = *bounds, found.probabilities[rows], vectors
                shift += len(run)
        widths = len(self.inventory.columns), self.shape.width
        none = *np.zeros((2, 0), np.intp), *(np.zeros((0, width), np.float32) for width in widths)
        by_text = ([none, *(parts[n, run] for run in t.segments)] for n, t in enumerate(texts))
        return [ScoredSpans(*map(np.concatenate, zip(*own, strict=True))) for own in by_text]

    def round_weights(self) -> None:
        """To the half precision that they are saved at, so that saving changes no result."""
        for layer in self.model.network.walk():
            for name in layer.param_names:
                weights: Any = layer.get_param(name)
                weights[...] = weights.astype(np.float16)

    def to_bytes(self) -> bytes:
        layers = [
            {name: _packed(layer.get_param(name), "<f2") for name in layer.param_names}
            | ({"keys": _packed(layer.attrs["keys"], "<u8")} if "keys" in layer.attrs else {})
            for layer in self.model.network.walk()
        ]
        record = {
            "version": _VERSION,
            "inventory": asdict(self.inventory),
            "shape": asdict(self.shape),
            "selection": asdict(self.selection),
            "tables": [table.to_record() for table in self.tables],
            "layers": layers,
        }
        return gzip.compress(srsly.msgpack_dumps(record), compresslevel=1, mtime=0)

    @classmethod
    def from_bytes(cls, data: bytes) -> "SpanRecogniser":
        record: Any = srsly.msgpack_loads(gzip.decompress(data), use_list=False)
        check_version(record["version"], _VERSION, "This entity recogniser")
        recogniser = cls(
            Inventory(**record["inventory"]),
            Shape(**record["shape"]),
            [WordTable.from_record(table) for table in record["tables"]],
            Selection(**record["selection"]),
        )
        for layer, saved in zip(recogniser.model.network.walk(), record["layers"], strict=True):
            for name in layer.param_names:
                layer.set_param(name, _unpacked(saved[name], "<f2").astype(np.float32))
            if "keys" in saved:
                layer.attrs["keys"] = _unpacked(saved["keys"], "<u8").astype(np.uint64)
        return recogniser


def batches_by_length(lengths: Sequence[int], size: int) -> Iterator[list[int]]:
    """The indices, from the shortest to the longest, in runs of about `size` in all."""
    batch: list[int] = []
    total = 0
    for i in sorted(range(len(lengths)), key=lengths.__getitem__):
        batch.append(i)
        total += lengths[i]
        if total >= size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _packed(array: Any, dtype: str) -> tuple[tuple[int, ...], bytes]:
    return array.shape, array.astype(dtype).tobytes()


def _unpacked(saved: tuple[tuple[int, ...], bytes], dtype: str) -> Any:
    return np.frombuffer(saved[1], dtype).reshape(saved[0])
