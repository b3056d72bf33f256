"""A document put together from its sections and entities, with offsets that index its text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from ...data.document import Citation, Document, Entity, Origin, Section, fresh_ids
from ...text.characters import plain_word, visible
from ..files import encodable

MISFITS = "entities whose offsets don't fit the text"
REFERENCES, TABLES = "references", "tables"
_NO_ID = {"", "-", "-1", "none", "nil", "cui-less"}


class DocumentBuilder:
    def __init__(self, path: str, line: int | None) -> None:
        self.path, self.line = path, line
        self.text = ""
        self.sections: list[Section] = []
        self.unused: Counter[str] = Counter()
        self.fields: dict[str, object] = {}
        self._entities: list[Entity] = []

    def add_section(self, kind: str, text: str, label: str | None = None) -> None:
        """After a blank line, which ends a sentence for every reader of the text."""
        if (text := visible(text)).strip():
            self.text += "\n\n" if self.text else ""
            self.append(kind, text, label)

    def append(self, kind: str, text: str, label: str | None = None) -> None:
        start = len(self.text)
        self.text += encodable(text)
        if text.strip():
            end = start + len(text.rstrip())
            self.sections.append(
                Section(encodable(kind), start, end, encodable(label or "") or None)
            )

    def fits(self, start: int, end: int, quote: str | None) -> bool:
        """Only letters and digits are compared, since exports change quotes and spaces.

        A quote in ASCII may have "a", "alpha", "?" or nothing for an "α".
        """
        if not 0 <= start < end <= len(self.text) or self.text[start:end].isspace():
            return False
        own = self.text[start:end]
        if not quote or _letters(quote) == _letters(own):
            return True
        return quote.isascii() and not own.isascii() and _is_in_ascii(quote, own)

    def add_entity(self, entity: Entity, db_ids: Iterable[str], quote: str | None = None) -> None:
        """Its id may be empty."""
        if self.fits(entity.start, entity.end, quote):
            ids = tuple(encodable(each) for each in db_ids if each.casefold() not in _NO_ID)
            name, kind = encodable(entity.id), encodable(entity.type)
            self._entities.append(replace(entity, id=name, type=kind, db_ids=ids))
        else:
            self.unused[MISFITS] += 1

    def finish(
        self, name: str, citation: Citation | None = None, *, given: bool = False
    ) -> Document:
        """Unless they are `given`, no entities means that they are to be found."""
        entities = self._entities
        if len({entity.id for entity in entities} - {""}) < len(entities):
            entities = [
                replace(e, id=new) for e, new in zip(entities, fresh_ids("T"), strict=False)
            ]
        return Document(
            self.text,
            entities,
            id=encodable(name),
            citation=citation or Citation(),
            sections=self.sections,
            is_raw=not entities and not given,
            origin=Origin(path=self.path, line=self.line, unused=+self.unused, fields=self.fields),
        )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()


def _is_in_ascii(quote: str, own: str) -> bool:
    if len(own) > 1 and not any(each.isascii() and each.isalnum() for each in own):
        return False
    if len(quote) == len(own) and all(
        a == b or not b.isascii() for a, b in zip(quote, own, strict=True)
    ):
        return True
    spellings = (unicodedata.normalize("NFKD", each) for each in (own, plain_word(own)))
    return _letters(quote) in {_letters("".join(filter(str.isascii, s))) for s in spellings} - {""}


def split_ids(field: str) -> list[str]:
    """A mention of several things has several ids. In a variant's id, bars are part of it."""
    parts = re.split(r"[;,]" if re.search(r"\|[A-Z]+\|", field) else r"[;,|]", field)
    return [part.strip() for part in parts]
