"""What the local factors need of WordNet, FrameNet and PPDB."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

Table = Mapping[str, Sequence[str]]

# So many letters stand for a word in all its forms.
STEM = 4


@dataclass(frozen=True)
class Lexicon:
    """Words are lemmas in lower case, with an underscore in "check_in". All may be empty.

    `relatives` are the senses derived from a sense, `definitions` the stems in its gloss, and
    `fields` a word's lexicographer files.
    """

    senses: Table = field(default_factory=dict)
    hypernyms: Table = field(default_factory=dict)
    relatives: Table = field(default_factory=dict)
    antonyms: Table = field(default_factory=dict)
    definitions: Table = field(default_factory=dict)
    fields: Table = field(default_factory=dict)
    frames: Table = field(default_factory=dict)
    related_frames: Table = field(default_factory=dict)
    paraphrases: Table = field(default_factory=dict)


def follow(table: Table, sets: Sequence[set[str]]) -> list[set[str]]:
    """For each set, all that its members lead to."""
    return [{value for key in keys for value in table.get(key, ())} for keys in sets]
