"""The corpora that label claims, each with what it says and what it leaves unknown."""

import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

from ...biology.entity_types import CHEMICAL, PROTEIN, standard_type
from ...biology.perturbations import LOSS, Perturbations
from ...data.codec import from_record
from ...data.document import Document, Entity, Event
from ...formats.corpora.drugprot import read_drugprot
from ...formats.corpora.genia_events import read_genia_events
from ...formats.files import read_text
from ...formats.standoff.file_sets import read_gold
from ..corpora.entity_corpora import DEV_SHARE, biored, report_ids
from ..corpora.fetching import MANIFEST
from .event_mapping import widen
from .genia_names import over_names
from .wide_schema import (
    ASSOCIATES,
    BINDS,
    DECREASES,
    INCREASES,
    MODIFICATIONS,
    REGULATES,
    REGULATIONS,
    SCHEMA,
    SITE,
)

PATHWAYS, CANCER, EPI = "bionlp-st-2013-pc", "bionlp-st-2013-cg", "bionlp-st-2011-epi"
GE_2009, GE_2013, DRUGPROT, BIORED = "bionlp-st-2009", "bionlp-st-2013-ge", "drugprot", "biored"
GENIA, ELIFE, PLAIN = "genia-event", "elife", "plain"
MODEL_LABELLED = MANIFEST.with_name("elife_claims.jsonl")

_GE = frozenset(
    [
        *REGULATIONS,
        *"Activation Inactivation Binding Cleavage Degradation Gene_expression".split(),
        *"Localization Phosphorylation Transcription Transport".split(),
    ]
)
_OF_DNA = {"DNA_methylation", "DNA_demethylation"}
_ALL = frozenset([*SCHEMA.slots, SITE])
# The types of event that each corpus labels, and whether it labels their sites.
_LABELLED = {
    PATHWAYS: _ALL - _OF_DNA - {"Glycosylation", "Deglycosylation"},
    CANCER: _ALL,
    EPI: frozenset([*MODIFICATIONS, SITE]) - {"Cleavage"},
    GE_2009: _GE | {SITE},
    GE_2013: _GE | {"Ubiquitination", SITE},
    GENIA: _GE | {"Acetylation", "Dephosphorylation", "Translation", "Ubiquitination"},
    ELIFE: _ALL,
    PLAIN: _ALL,
}

_BY_SIGN = {1: INCREASES, -1: DECREASES, 0: REGULATES}
_LOWERING = {"Negative_regulation", "Inactivation", "Degradation", "Dissociation", "Cleavage"}
_DRUGPROT = {
    **dict.fromkeys("ACTIVATOR AGONIST AGONIST-ACTIVATOR INDIRECT-UPREGULATOR".split(), INCREASES),
    **dict.fromkeys("INHIBITOR ANTAGONIST AGONIST-INHIBITOR".split(), DECREASES),
    "INDIRECT-DOWNREGULATOR": DECREASES,
    "DIRECT-REGULATOR": BINDS,
}


class Claim(NamedTuple):
    """The relation holds between one of the `subjects` and one of the `objects`, at least."""

    type: str
    subjects: frozenset[str]
    objects: frozenset[str]


@dataclass(frozen=True)
class ClaimText:
    """A document in the wide schema. `claims` name its entities by id."""

    corpus: str
    document: Document
    claims: Sequence[Claim] = field(default_factory=list)

    @property
    def event_types(self) -> frozenset[str]:
        """Those that it labels, with the type of sites if it labels those. Others are unknown."""
        return _LABELLED.get(self.corpus, frozenset())

    def labels(self, relation: str, subject: str, target: str) -> bool:
        """Whether the corpus would have marked this relation between these types of entity."""
        if self.corpus == DRUGPROT:
            is_its_pair = (subject, target) == (CHEMICAL, PROTEIN)
            is_symmetric = relation in SCHEMA.symmetric_types
            return relation != REGULATES and (is_its_pair or (is_symmetric and subject != target))
        return relation == ASSOCIATES if self.corpus == BIORED else self.corpus != EPI


def read_claim_corpora(folder: Path) -> tuple[list[ClaimText], list[ClaimText]]:
    """The texts to train on, and held-out ones, which are new to the recogniser too."""
    cancer = f"{CANCER}/original-data/devel/*.txt"
    parts = [
        *(
            (_events(name, folder.glob(f"{name}/original-data/train/*.txt")), False)
            for name in (PATHWAYS, CANCER, EPI, GE_2009, GE_2013)
        ),
        (_genia(folder / GENIA), False),
        (_model_labelled(MODEL_LABELLED), False),
        (_events(CANCER, folder.glob(cancer)), True),
        (_drugprot(folder / "drugprot/training"), False),
        *(
            (_biored(folder / f"biored/{name}.PubTator"), name == "Dev")
            for name in ("Train", "Test", "Dev")
        ),
    ]
    texts = [(text, is_dev) for own, is_dev in parts for text in own]
    reported = report_ids(folder)
    held_out = {
        text.document.id
        for text, is_dev in texts
        if is_dev or (text.corpus in (PATHWAYS, DRUGPROT) and _is_drawn(text.document.id))
    }
    usable = [text for text, _ in texts if text.document.id not in reported]
    train = [text for text in usable if text.document.id not in held_out]
    return train, [text for text in usable if text.document.id in held_out]


def _is_drawn(pmid: str) -> bool:
    return zlib.crc32(pmid.encode()) % DEV_SHARE == 0


def _events(corpus: str, paths: Iterator[Path]) -> Iterator[ClaimText]:
    for path in sorted(paths):
        document = widen(replace(read_gold(path), id=path.stem.removeprefix("PMID-")))
        yield ClaimText(corpus, document, event_claims(document))


def _genia(folder: Path) -> Iterator[ClaimText]:
    for path in sorted(folder.glob("*/GENIAcorpus_event/*.xml")):
        document = widen(over_names(read_genia_events(path)))
        yield ClaimText(GENIA, document, event_claims(document))


def _model_labelled(path: Path) -> Iterator[ClaimText]:
    for line in read_text(path).splitlines():
        document = widen(from_record(json.loads(line)))
        yield ClaimText(ELIFE, document, event_claims(document))


def event_claims(document: Document) -> list[Claim]:
    """From each cause to the end of its chain of themes, and between partners in a binding.

    A claim is what follows from an experiment, so a loss of its subject's function reverses it.
    """
    same = {name: frozenset(group) for group in document.equivalences for name in group}

    def ends(target: Entity | Event, role: str = "Theme") -> Iterator[tuple[str, int]]:
        if isinstance(target, Entity):
            yield target.id, 1
        elif not target.negated:
            sign = _sign(target.type) if role == "Theme" else 1
            for below in (each for own, each in document.arguments_of(target) if own == role):
                yield from ((end, sign * inner) for end, inner in ends(below))

    found, is_lost = [], loss_test(document)
    for event in document.events:
        for (a, strength), (b, sign) in product(ends(event, "Cause"), ends(event)):
            found.append((_BY_SIGN[sign * (-1 if is_lost(a) else strength)], a, b))
        if event.type == "Binding":
            found += [(BINDS, a, b) for (a, _), (b, _) in combinations(ends(event), 2)]
    return [
        Claim(kind, frozenset([one]), frozenset([other]))
        for kind, a, b in dict.fromkeys(found)
        for one, other in product(sorted(same.get(a, [a])), sorted(same.get(b, [b])))
    ]


def loss_test(document: Document) -> Callable[[str], bool]:
    """Tells by its id whether an entity stands for a loss of its function."""
    perturbations, entities = Perturbations(document), {e.id: e for e in document.entities}
    return lambda name: name in entities and perturbations.of(entities[name]) == LOSS


def _sign(event_type: str) -> int:
    is_removal = event_type in MODIFICATIONS and "de" in (event_type[:2].lower(), event_type[4:6])
    return -1 if is_removal or event_type in _LOWERING else int(event_type != "Regulation")


def _molecules(document: Document) -> Document:
    typed = (replace(each, type=standard_type(each.type)) for each in document.entities)
    return replace(document, entities=[each for each in typed if each.type in (PROTEIN, CHEMICAL)])


def _drugprot(folder: Path) -> Iterator[ClaimText]:
    claims = defaultdict(list)
    for line in read_text(folder / "relations.tsv").splitlines():
        pmid, label, *ends = line.split("\t")
        subjects, objects = (frozenset([each.partition(":")[2]]) for each in ends[:2])
        claims[pmid].append(Claim(_DRUGPROT.get(label, ASSOCIATES), subjects, objects))
    for document in read_drugprot(folder):
        yield ClaimText(DRUGPROT, _molecules(document), claims[document.id])


def _biored(path: Path) -> Iterator[ClaimText]:
    """Its relations join database ids, and don't say which mentions state them."""
    related = defaultdict(list)
    for pmid, *fields in (line.split("\t") for line in read_text(path).splitlines()):
        if len(fields) >= 3 and not fields[0].isdecimal():
            related[pmid].append(fields[1:3])
    for document in map(_molecules, biored(path.stem).read(path)):
        mentions = _by_db_id(document)
        pairs = (ends for ends in related[document.id] if mentions.keys() >= set(ends))
        claims = [Claim(ASSOCIATES, mentions[a], mentions[b]) for a, b in pairs if a != b]
        yield ClaimText(BIORED, document, claims)


def _by_db_id(document: Document) -> Mapping[str, frozenset[str]]:
    found = defaultdict(set)
    for entity in document.entities:
        for db_id in entity.db_ids:
            found[db_id].add(entity.id)
    return {db_id: frozenset(names) for db_id, names in found.items()}
