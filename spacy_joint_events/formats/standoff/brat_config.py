"""A schema as brat's annotation.conf, without which brat marks every annotation as an error."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from string import digits

from ...data.document import split_modification
from ...data.schema import MANY, RelationType, Schema, Slot, distinct
from ...errors import InputError
from .brat_declarations import Argument, Declaration, read_declarations
from .lines import Kind, Line

CONFIG_NAME = "annotation.conf"
# Under [relations], these say which spans may overlap.
_OVERLAPS = ("<OVERLAP>", "ENTITY-NESTING")


def find_config(texts: Iterable[Path]) -> Path | None:
    """As brat does, take the one beside each text or else the nearest above it."""
    found: dict[bytes, Path] = {}
    for folder in sorted({text.parent.resolve() for text in texts}):
        paths = (each / CONFIG_NAME for each in (folder, *folder.parents))
        if path := next((path for path in paths if path.is_file()), None):
            found.setdefault(b" ".join(path.read_bytes().split()), path)
    configs = list(found.values())
    if len(configs) > 1:
        raise InputError(configs[1], f"differs from {configs[0]}: choose one with --schema")
    return next(iter(configs), None)


def read_config(path: Path) -> Schema:
    """The file doesn't say which entities are sites, so all are given."""
    declared = [each for each in read_declarations(path) if each.in_use]
    entities, relations, events, attributes = (
        [each for each in declared if each.section == section]
        for section in ("entities", "relations", "events", "attributes")
    )
    entity_types, event_types = (distinct(d.name for d in each) for each in (entities, events))
    slots: dict[str, dict[str, Slot]] = {}
    for event in events:
        own = _slots(event.arguments, entity_types, event_types)
        if slots.setdefault(event.name, own) != own:
            raise InputError(path, f"{event.name} is declared again, with other roles", event.line)
    modified = _modified_types(attributes, event_types)
    narrower = {kind: types for kind, types in modified.items() if types != event_types}
    joined = _relations(path, relations, entity_types, event_types)
    return Schema(entity_types, dict(sorted(slots.items())), distinct(modified), narrower, joined)


def _relations(
    path: Path,
    declarations: Sequence[Declaration],
    entity_types: Sequence[str],
    event_types: Sequence[str],
) -> dict[str, RelationType]:
    """A type may be declared several times, for other pairs."""
    types: dict[str, RelationType] = {}
    for each in declarations:
        if each.name in _OVERLAPS or not each.arguments:
            continue
        if len(each.arguments) != 2:
            cause = f"a relation has two roles, and {each.name} has {len(each.arguments)}"
            raise InputError(path, cause, each.line)
        first, second = (argument.role for argument in each.arguments)
        roles = first, first if second == f"{first}2" else second
        kind = types.get(each.name, RelationType(roles, ()))
        if roles not in (kind.roles, kind.roles[::-1]):
            raise InputError(path, f"{each.name} is declared again, with other roles", each.line)
        sources, targets = (
            _named(a.fillers, entity_types, "<ENTITY>") + _named(a.fillers, event_types, "<EVENT>")
            for a in (each.arguments if roles == kind.roles else each.arguments[::-1])
        )
        pairs = tuple(sorted({*kind.pairs, *product(sources, targets)}))
        types[each.name] = replace(kind, pairs=pairs, symmetric=kind.symmetric or each.symmetric)
    return dict(sorted(types.items()))


def _slots(
    arguments: Sequence[Argument], entity_types: Sequence[str], event_types: Sequence[str]
) -> dict[str, Slot]:
    """As in annotation files, `Theme2` beside `Theme` is one more of that role."""
    roles = {argument.role for argument in arguments}
    slots: dict[str, Slot] = {}
    for argument in arguments:
        bare = argument.role.rstrip(digits)
        role = bare if bare in roles else argument.role
        slot = slots.get(role, Slot(most=0))
        slots[role] = replace(
            slot,
            entity_types=_named([*slot.entity_types, *argument.fillers], entity_types, "<ENTITY>"),
            event_types=_named([*slot.event_types, *argument.fillers], event_types, "<EVENT>"),
            least=slot.least + argument.least,
            most=min(slot.most + argument.most, MANY),
        )
    return slots


def _named(names: Sequence[str], types: Sequence[str], wildcard: str) -> tuple[str, ...]:
    """A parent in the hierarchy doesn't stand for its children, in brat or here."""
    everything = wildcard in names or "<ANY>" in names
    return tuple(kind for kind in types if everything or kind in names)


def _modified_types(
    attributes: Sequence[Declaration], event_types: Sequence[str]
) -> dict[str, tuple[str, ...]]:
    targets: dict[str, list[str]] = defaultdict(list)
    for attribute in attributes:
        fields = {argument.role: argument.fillers for argument in attribute.arguments}
        values = [f"{attribute.name}={value}" for value in fields.get("Value", ())]
        for kind in values or [attribute.name]:
            targets[kind] += fields.get("Arg", ())
    named = {kind: _named(names, event_types, "<EVENT>") for kind, names in targets.items()}
    return {kind: types for kind, types in named.items() if types}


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


def format_config(schema: Schema, *, exact: bool = False, usage: Usage | None = None) -> str:
    """Unless it is `exact`, it lets an annotator give a role that repeats any number of fillers."""
    usage = usage or Usage()
    others = sorted(usage.entities.difference(schema.event_types))
    lines = ["[entities]", *dict.fromkeys([*schema.entity_types, *schema.site_types, *others])]
    lines += ["", "[relations]", "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"]
    for name, relation in schema.relations.items():
        lines += _relation_lines(name, relation)
    lines += [_declare(name, roles) for name, roles in sorted(usage.relations.items())]
    lines += ["", "[events]"]
    for kind, slots in schema.slots.items():
        roles = [f"{r}{_count(slot, exact)}:{_fillers(slot, schema)}" for r, slot in slots.items()]
        lines.append(f"{kind}\t{', '.join(roles)}".rstrip())
    lines += ["", "[attributes]"]
    lines += _attributes(schema, usage)
    return "\n".join(lines) + "\n"


def _relation_lines(name: str, kind: RelationType) -> list[str]:
    """One for each set of sources that have the same targets."""
    sources = defaultdict(list)
    for source in distinct(s for s, _ in kind.joins):
        sources["|".join(distinct(t for s, t in kind.joins if s == source))].append(source)
    first, second = (argument.numbered_role for argument in kind.arguments("", ""))
    flag = ", <REL-TYPE>:symmetric" if kind.symmetric else ""
    return [
        f"{name}\t{first}:{'|'.join(own)}, {second}:{targets}{flag}"
        for targets, own in sources.items()
    ]


def _attributes(schema: Schema, usage: Usage) -> list[str]:
    values: dict[tuple[str, tuple[str, ...]], list[str]] = defaultdict(list)
    for kind in schema.modifications:
        name, value = split_modification(kind)
        targets = _events(schema.modified_types.get(kind, schema.event_types), schema)
        values[name, tuple(targets)] += [value] if value else []
    lines, others = [], dict(usage.attributes)
    for (name, targets), own in values.items():
        # Entities may have an attribute that events have too.
        seen = others.pop(name, {})
        line = f"{name}\tArg:{'|'.join([*targets, *sorted(seen.get('Arg', ()))])}"
        own += sorted(set(seen.get("Value", ())).difference(own))
        lines.append(f"{line}, Value:{'|'.join(own)}" if own else line)
    return lines + [_declare(name, roles) for name, roles in sorted(others.items())]


def _declare(name: str, roles: Mapping[str, Iterable[str]]) -> str:
    arguments = (f"{role}:{'|'.join(sorted(fillers))}" for role, fillers in roles.items())
    return f"{name}\t{', '.join(arguments)}"


def _count(slot: Slot, exact: bool) -> str:
    marks = {(1, 1): "", (0, 1): "?", (0, MANY): "*", (1, MANY): "+"}
    bounds = "-".join(map(str, dict.fromkeys((slot.least, slot.most))))
    return marks.get((slot.least, slot.most if exact or slot.most == 1 else MANY), f"{{{bounds}}}")


def _fillers(slot: Slot, schema: Schema) -> str:
    fillers = [*slot.entity_types, *slot.site_types, *_events(slot.event_types, schema)]
    return "|".join(dict.fromkeys(fillers)) or "<NONE>"


def _events(types: Sequence[str], schema: Schema) -> Sequence[str]:
    return ["<EVENT>"] if distinct(types) == schema.event_types else types
