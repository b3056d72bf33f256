"""A query in a URL. The parameters have the names of the options of `joint-events search`."""

from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlencode

from flask import request

from ..collection.graph.queries import Query
from ..errors import JointEventsError

ENDS = "q", "from", "to", "steps", "members"
# These hold for the evidence too, and so go along to an edge's page.
OF_EVIDENCE = "direct", "species", "since", "until", "min_score"
# The type of the other entity means something else from each end of an edge.
OF_ANY_ENTITY = *OF_EVIDENCE, "relation", "min_documents", "disputed"
FILTERS = *OF_ANY_ENTITY, "type"

Number = TypeVar("Number", int, float)


def text(name: str) -> str | None:
    """A form sends its empty fields too."""
    return request.args.get(name, "").strip() or None


def number(name: str, kind: Callable[[str], Number], default: Number) -> Number:
    try:
        return kind(given) if (given := text(name)) else default
    except ValueError:
        raise JointEventsError(f"{name} takes a number, and not {given!r:.40}.") from None


def limit(default: int, most: int) -> int:
    if not 1 <= (wanted := number("limit", int, default)) <= most:
        raise JointEventsError(f"limit is from 1 to {most:,}.")
    return wanted


def flag(name: str) -> bool:
    return (text(name) or "0").lower() not in ("0", "false", "off", "no")


def any_of(names: tuple[str, ...]) -> bool:
    return any(map(text, names))


def requested_query() -> Query:
    def texts(name: str) -> tuple[str, ...]:
        return tuple(filter(str.strip, request.args.getlist(name)))

    return Query(
        # The form for a path still has the name of the page that it is on.
        None if text("from") and text("to") else text("q"),
        source=text("from"),
        target=text("to"),
        steps=number("steps", int, 1),
        members=flag("members"),
        relations=texts("relation"),
        types=texts("type"),
        direct=flag("direct"),
        species=texts("species"),
        since=text("since"),
        until=text("until"),
        min_documents=number("min_documents", int, 1),
        min_score=number("min_score", float, 0.0),
        disputed=flag("disputed"),
    )


def address(path: str, kept: tuple[str, ...] = (), **given: object) -> str:
    """With these parameters of the current request, and the `given` ones. None takes one out."""
    own = [(name, value) for name, value in given.items() if value is not None]
    rest = [(n, v) for n in kept if n not in given for v in request.args.getlist(n) if v.strip()]
    return "?".join(filter(None, [path, urlencode([*own, *rest], errors="surrogatepass")]))
