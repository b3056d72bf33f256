"""Database ids for a document's entities. Where in doubt there is none."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rapidfuzz.fuzz import partial_ratio

from ...data.document import Entity
from ..abbreviations import abbreviates, other_names
from ..entity_types import FAMILY, PROTEIN, standard_type
from ..identifiers import standard_ids
from .candidates import STRONG, USERS_OWN, Scores, candidates, choose, is_acronym
from .lexicon import Concept, Lexicon
from .spelling import name_key
from .variants import conjuncts, with_endings

_GENES = (PROTEIN, FAMILY)
_NAMED_ELSEWHERE = 3.0
# Of 100: "eicosapentaenoic" against "eicosapentaenoic acid".
_ALIKE = 90
_DISTANT = re.compile(
    r"\b(Drosophila|[Ff]lies|elegans|worms|[Yy]east(?![- ](two|2|one)[- ]hybrid)|cerevisiae|pombe"
    r"|Arabidopsis|[Pp]lants|Plasmodium|Toxoplasma|Dictyostelium|Chlamydomonas|subtilis)\b"
)
_MAMMALS = re.compile(r"(?i)\b(humans?|patients?|mouse|mice|murine|rats?|mammals|mammalian|HeLa)\b")


def ground(
    text: str, entities: Sequence[Entity], lexicon: Lexicon, own: Lexicon | None = None
) -> list[Entity]:
    """The entities with their ids and names. One that has ids keeps them, and gains a name."""
    names = _Names(text, entities, lexicon, own)
    grounded = []
    for entity in entities:
        concepts = names.given(entity) if entity.db_ids else names.concepts(entity)
        db_ids = entity.db_ids or tuple(db_id for each in concepts for db_id in each.db_ids)
        name = entity.name or "/".join(each.name for each in concepts)
        grounded.append(replace(entity, db_ids=db_ids, name=name))
    return grounded


def is_on_distant_species(text: str) -> bool:
    """Whether its genes are those of flies, yeast or plants, which share names with ours."""
    distant = len(_DISTANT.findall(text))
    return distant > 0 and distant > 8 * len(_MAMMALS.findall(text))


class _Names:
    """What a document's names stand for, given how it defines them and what else it names."""

    def __init__(
        self, text: str, entities: Sequence[Entity], lexicon: Lexicon, own: Lexicon | None
    ) -> None:
        self.text, self.lexicon, self.own = text, lexicon, own
        self.types = {label: standard_type(label) for label in {e.type for e in entities}}
        self.is_distant = is_on_distant_species(text)
        self.long_forms: dict[str, str] = {}
        self.short_forms: dict[str, str] = {}
        for entity, other in other_names(text, entities):
            short, long = sorted([self._name(entity)[0], other], key=len)
            self.long_forms.setdefault(_key(short), long)
            self.short_forms.setdefault(_key(long), short)
        self.scores = {name: self._as_defined(*name) for name in set(map(self._name, entities))}
        self.keys: dict[Concept, set[str]] = defaultdict(set)
        for (name, _), scores in self.scores.items():
            if concept := choose(scores):
                self.keys[concept].add(_key(name))
        for entity in entities:
            for gene in self._conjuncts(entity):
                self.keys[gene].add(_key(self._name(entity)[0]))
            if len(given := self.given(entity)) == 1:
                self.scores[self._name(entity)] = {given[0]: USERS_OWN}
                self.keys[given[0]].add(_key(self._name(entity)[0]))

    def given(self, entity: Entity) -> list[Concept]:
        lexicons = [self.own, self.lexicon] if self.own else [self.lexicon]
        found = (
            next(filter(None, (each.concept_of(db_id) for each in lexicons)), None)
            for db_id in standard_ids(entity)
        )
        return list(dict.fromkeys(filter(None, found)))

    def concepts(self, entity: Entity) -> list[Concept]:
        """Mostly one or none, and two for "ERK1/2"."""
        name, kind = self._name(entity)
        scores = {
            concept: score + _NAMED_ELSEWHERE * bool(self.keys[concept] - {_key(name)})
            for concept, score in self.scores[name, kind].items()
        }
        best = choose(scores)
        if kind in _GENES and not (best and scores[best] > USERS_OWN / 2):
            if self.is_distant:
                return [best] if best and best.type == FAMILY else []
            if genes := self._conjuncts(entity):
                return genes
            if not best and name.count("/") == 1:
                # Two names for one gene, as in "p62/SQSTM1".
                one, other = (choose(self._candidates(part, kind)) for part in name.split("/"))
                best = one if one == other else None
        return [best] if best else []

    def _conjuncts(self, entity: Entity) -> list[Concept]:
        """They are of one family, if they can be: "MST1/2" is STK4 and STK3, and not MST1."""
        names = conjuncts(with_endings(self.text, entity.start, entity.end))
        if not names or standard_type(entity.type) not in _GENES:
            return []
        parts = [self._candidates(name, PROTEIN) for name in names]
        stems = set.intersection(*({concept.name[:3] for concept in part} for part in parts))
        genes = [
            choose({c: s for c, s in part.items() if c.name[:3] in stems or not stems})
            for part in parts
        ]
        return list(dict.fromkeys(filter(None, genes))) if all(genes) else []

    def _name(self, entity: Entity) -> tuple[str, str]:
        return self.text[entity.start : entity.end], self.types[entity.type]

    def _candidates(self, name: str, kind: str) -> Scores:
        return candidates(name, kind, self.lexicon, self.own)

    def _as_defined(self, name: str, kind: str) -> Scores:
        """A short form and its long form have one meaning, which is mostly the long form's."""
        if long := self.long_forms.get(_key(name)):
            short = name
        elif short := self.short_forms.get(_key(name), ""):
            long = name
        else:
            return self._candidates(name, kind)
        brief, full = self._candidates(short, kind), self._candidates(long, kind)
        if users := {c: s for c, s in (brief | full).items() if s > USERS_OWN / 2}:
            return users
        if shared := brief.keys() & full.keys():
            return {concept: brief[concept] + full[concept] for concept in shared}
        if not abbreviates(short, long):
            own, other = (brief, full) if name == short else (full, brief)
            return own if choose(own) or is_acronym(short) else other
        strong = {c: s for c, s in brief.items() if kind in _GENES and s >= STRONG}
        if not is_acronym(short):
            return strong or (full if choose(full) else brief)
        if choose(full):
            return full
        alike = {c: STRONG for c in brief if kind not in _GENES and _are_alike(c.name, long)}
        return alike or strong


def _are_alike(one: str, other: str) -> bool:
    shorter, longer = sorted([name_key(one), name_key(other)], key=len)
    return len(shorter) > 0.6 * len(longer) and partial_ratio(shorter, longer) >= _ALIKE


@lru_cache(maxsize=2**12)
def _key(name: str) -> str:
    return name_key(name.removesuffix("s"))
