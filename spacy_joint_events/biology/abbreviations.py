"""The other names that a text gives an entity, in brackets."""

import re
from collections.abc import Iterator, Sequence

from ..data.document import Entity
from ..text.short_forms import long_form, plain_phrase
from .entity_types import broad_type

_OPENING = re.compile(r"\s*[(\[]\s*")
_CLOSING = re.compile(r"\s*(?:[)\]]|[,;] (?:also|a\.k\.a|or |OMIM|MIM|\d+ ?[mµμn][gM]))")
_IN_BRACKETS = re.compile(r"\s*[(\[]\s*([^\s()\[\],;]{2,12})\s*[)\]]")
_BEFORE_BRACKET = re.compile(r"([^()\[\].,;:]+?)\s*[(\[]\s*$")
# In "the ligand for CD40 (CD154)", the brackets are about the ligand.
_RELATIVE = re.compile(
    r"""(?:\b anti- | \b
    (?: activator | adapto?e?r | (?:ant)?agonist | antibod(?:y|ie) | chaperone | cofactor | effector
      | enhancer | enzyme | homolog(?:ue)? | inducer | inhibitor | kinase | ligand | ligase
      | mediator | member | modulator | paralog(?:ue)? | partner | phosphatase | protein | receptor
      | regulator | repressor | substrate | subunit | suppressor | target | transporter )s?
    \s+ (?: of | for | to | against ) \s+ (?: the \s+ )? )$""",
    re.VERBOSE | re.IGNORECASE,
)
# In "stimulator of p53 (ASPP) 2", the name goes on after the brackets.
_GOES_ON = re.compile(r"\s*[)\]][- ]?\d{1,2}\b(?![.,]\d| ?(?:[hd%]|min|days?|weeks?)(?!\w))")
_PREPOSITION = re.compile(r"\b(of|for|to|with|by|in|from|against)\b")
_REACH = 120


def other_names(text: str, entities: Sequence[Entity]) -> Iterator[tuple[Entity, str]]:
    """Each entity with a name that stands in brackets after it, or before its own brackets."""
    starting = {entity.start: entity for entity in entities}
    paired = set()
    for entity in sorted(entities, key=lambda each: each.start):
        name = text[entity.start : entity.end]
        opening = _OPENING.match(text, entity.end)
        inner = starting.get(opening.end()) if opening else None
        if inner and _CLOSING.match(text, inner.end) and _is_alias(text, entity, inner):
            paired.add(inner.start)
            yield entity, text[inner.start : inner.end]
        elif (short := _IN_BRACKETS.match(text, entity.end)) and _spells(name, short[1]):
            yield entity, short[1]
        elif entity.start not in paired and _CLOSING.match(text, entity.end):
            before = _BEFORE_BRACKET.search(text[max(entity.start - _REACH, 0) : entity.start])
            if before and (long := _long_form(before[1], name)):
                yield entity, long


def _is_alias(text: str, outer: Entity, inner: Entity) -> bool:
    """As in "CD40 ligand (CD154)", unless the brackets are about a phrase that ends in `outer`."""
    name, alias = text[outer.start : outer.end], text[inner.start : inner.end]
    if _spells(name, alias):
        return True
    before = re.split(r"[()\[\].,;:]", text[max(outer.start - _REACH, 0) : outer.start])[-1]
    if (
        broad_type(outer.type) != broad_type(inner.type)
        or (outer.db_ids and inner.db_ids and set(outer.db_ids).isdisjoint(inner.db_ids))
        # With no space it may be a part, or a modification.
        or not text[outer.end].isspace()
        or _RELATIVE.search(before)
        or _GOES_ON.match(text, inner.end)
    ):
        return False
    phrase = _long_form(before + name, alias) or ""
    if len(phrase) <= len(plain_phrase(name)):
        return True
    # "Soluble Fas (sFas)" is Fas, and "target of Myb1 (TOM1)" is not Myb1.
    return plain_phrase(name) in plain_phrase(alias) and not _PREPOSITION.search(phrase)


def abbreviates(short: str, long: str) -> bool:
    return _long_form(long, short) is not None


def _spells(long: str, short: str) -> bool:
    return _long_form(long, short) == plain_phrase(long)


def _long_form(words: str, short: str) -> str | None:
    """The number that starts "5-FU" is passed over."""
    return long_form(words, short.lstrip("0123456789,-"))
