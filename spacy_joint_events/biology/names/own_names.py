"""A user's own lexicon, whose names are believed: they are entities wherever they stand."""

from collections.abc import Sequence

from ...data.document import Entity
from .candidates import own_meanings
from .lexicon import Concept, Entry, Lexicon, Standing

_MOST_PIECES = 24


def own_lexicon(rows: Sequence[tuple[str, Concept]], bundled: Lexicon) -> Lexicon:
    """An id that the bundled lexicon has brings its other ids and its name.

    Otherwise a concept is called as its first row that gives a name says, or by its first text.
    """
    names: dict[tuple[str, ...], str] = {}
    for _, concept in rows:
        names[concept.db_ids] = names.get(concept.db_ids) or concept.name
    entries = []
    for text, concept in rows:
        known = list(dict.fromkeys(filter(None, map(bundled.concept_of, concept.db_ids))))
        db_ids = dict.fromkeys([*concept.db_ids, *(i for each in known for i in each.db_ids)])
        name = names[concept.db_ids] or "/".join(each.name for each in known) or text
        names[concept.db_ids] = name
        entries.append(Entry(text, Concept(concept.type, name, tuple(db_ids)), Standing.OFFICIAL))
    return Lexicon.of(entries)


def with_own_names(text: str, recognised: Sequence[Entity], own: Lexicon) -> list[Entity]:
    """A name that is whole words replaces what was recognised there, unless that is longer."""
    matches = own.matches(text, _MOST_PIECES)
    spans = set(zip(matches.start.tolist(), matches.end.tolist(), strict=True))
    # For each character, where the longest recognised entity that covers it starts and ends.
    around: dict[int, tuple[int, int]] = {}
    for entity in sorted(recognised, key=lambda each: each.end - each.start):
        around |= dict.fromkeys(range(entity.start, entity.end), (entity.start, entity.end))
    found, taken = [], set[int]()
    for start, end in sorted(spans, key=lambda span: (span[0] - span[1], span)):
        first, last = around.get(start, (start, end))
        is_part = last >= end and last - first > end - start
        is_whole = not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())
        # Spelling ignores punctuation, but no name runs over the end of a sentence.
        is_whole &= not any(mark in text[start:end] for mark in (". ", "; ", "\n\n"))
        meanings = own_meanings(text[start:end], own)
        if meanings and is_whole and not is_part and taken.isdisjoint(range(start, end)):
            found.append(Entity("", meanings[0].concept.type, start, end))
            taken.update(range(start, end))
    kept = [each for each in recognised if taken.isdisjoint(range(each.start, each.end))]
    return sorted([*kept, *found], key=lambda each: (each.start, each.end))
