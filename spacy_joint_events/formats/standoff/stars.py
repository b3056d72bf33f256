"""Relations that are symmetric and transitive, which brat writes as `* Synonym T1 T2 T3`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from ...data.document import fresh_ids
from .lines import Kind, Line

# The pairs of a line grow with the square of its length.
MAX_MEMBERS = 20


def is_starred_relation(line: Line) -> bool:
    """Equiv is no relation: it makes entities count as one."""
    return (
        line.kind is Kind.EQUIVALENCE
        and not line.fields[0].casefold().startswith("equiv")
        and 2 <= len(set(line.references)) <= MAX_MEMBERS
    )


def spelled_out(lines: Sequence[Line]) -> Iterator[Line]:
    """With a relation's line for each two members of such a line, in its place."""
    names = fresh_ids("R*", [line.id for line in lines])
    for line in lines:
        if not is_starred_relation(line):
            yield line
            continue
        for one, other in combinations(dict.fromkeys(line.references), 2):
            fields = line.fields[0], f"Arg1:{one}", f"Arg2:{other}"
            yield replace(line, id=next(names), fields=fields)
