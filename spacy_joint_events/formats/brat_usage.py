"""The types of a user's own lines, which brat wants declared beside the model's."""

from collections import defaultdict
from collections.abc import Sequence

from .standoff.lines import Kind, Line


class Usage:
    """`relations` and `attributes` have what was seen in each role, by type and then role."""

    def __init__(self) -> None:
        self.entities: set[str] = set()
        self.relations: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.attributes: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))

    def add(self, lines: Sequence[Line]) -> None:
        """One document's lines, less its events."""
        types = {line.id: line.fields[0] for line in lines if line.kind is Kind.SPAN}
        self.entities.update(types.values())
        types |= {line.id: "<RELATION>" for line in lines if line.kind is Kind.RELATION}
        for line in lines:
            targets = [types.get(name, "<ANY>") for name in line.references]
            if line.kind is Kind.RELATION:
                for field, target in zip(line.fields[1:], targets, strict=True):
                    self.relations[line.fields[0]][field.partition(":")[0]].add(target)
            elif line.kind is Kind.EQUIVALENCE:
                roles = self.relations[line.fields[0]]
                roles["Arg1"].update(targets)
                roles["Arg2"].update(targets)
                roles["<REL-TYPE>"].add("symmetric-transitive")
            elif line.kind is Kind.ATTRIBUTE:
                name, _, *value = line.fields
                self.attributes[name]["Arg"].update(targets)
                if value:
                    # brat's syntax has no spaces in a value.
                    self.attributes[name]["Value"].add("_".join(value))
