"""An article's title, address and source, which are kept beside its text."""

import re
from collections.abc import Mapping

from ...text.characters import one_line
from ..store.contents import Store

FIELDS = ("title", "url", "source")
_PART = "headline"
_LONGEST = 160


def headline_of(store: Store, number: int) -> dict[str, str | None]:
    return dict.fromkeys(FIELDS) | (store.content(number, _PART) or {})


def has_headline(store: Store, number: int, headline: Mapping[str, str]) -> bool:
    return headline.items() <= headline_of(store, number).items()


def set_headline(store: Store, number: int, headline: Mapping[str, str]) -> None:
    """What isn't given stays."""
    if headline:
        store.set_content(number, _PART, {**(store.content(number, _PART) or {}), **headline})


def title_of(store: Store, number: int) -> str:
    """Its title, or else its first line, or the first sentence of that."""
    if not (title := headline_of(store, number)["title"]):
        line = store.content(number, "text").strip().partition("\n")[0]
        title = re.split(r"(?<=[^A-Z]{3}[.!?])\s+(?=[A-Z])", line[: 2 * _LONGEST])[0]
    title = one_line(title)
    return title.strip() if len(title) <= _LONGEST else title[:_LONGEST].rsplit(" ", 1)[0] + " …"
