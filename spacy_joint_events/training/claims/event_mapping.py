"""The events of the BioNLP shared tasks, rewritten in the wide schema."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...biology.entity_types import CHEMICAL, PROCESS, PROTEIN
from ...data.document import Argument, Document, Entity, Event
from ...data.nesting import children_first
from ...events.features.word_classes import STOP_WORDS
from .wide_schema import MODIFICATIONS, SCHEMA, SITE

_ENTITY_TYPES = {
    **dict.fromkeys(("Protein", "Gene_or_gene_product", "Complex"), PROTEIN),
    **dict.fromkeys(("Simple_chemical", CHEMICAL), CHEMICAL),
    PROCESS: PROCESS,
}
_EVENT_TYPES = {
    **dict.fromkeys(("Protein_catabolism", "Catabolism"), "Degradation"),
    **dict.fromkeys(("Synthesis", "Metabolism"), "Conversion"),
    "Protein_processing": "Cleavage",
}
# Pathway Curation draws finer lines than the others, nearly always by the trigger's word.
_FINER_TYPES = (
    ("Positive_regulation", r"(re)?activ(at|e)", "Activation"),
    ("Negative_regulation", r"inactiv", "Inactivation"),
    ("Planned_process", r"knock|silenc|deplet|delet|ablat", "Inactivation"),
    ("Localization", r"transloc|transport|export|import|uptake|secret|releas|shuttl", "Transport"),
    ("Degradation", r"cleav", "Cleavage"),
    ("Conversion", r"cleav", "Cleavage"),
)
# What cells and tissues do is an entity here, and an event in these corpora.
_PROCESSES = frozenset(
    """
    Blood_vessel_development Carcinogenesis Cell_death Cell_differentiation Cell_division
    Cell_proliferation Cell_transformation Death Glycolysis Growth Metastasis
    """.split()
)
_CELL_MOVEMENT = re.compile(r"migrat|invas|invad|motil|chemotax", re.I)
_SIGNALLING = re.compile(r"signal|pathway|cascade|network|axis", re.I)
_SITE_ROLES = SCHEMA.site_roles


def widen(document: Document) -> Document:
    """What the schema has no place for is left out, and so is an event that needs it."""
    parts = {a.target for e in document.events for a in e.arguments if a.role in _SITE_ROLES}
    mentions = [*document.entities, *document.sites]
    sites = [replace(each, type=SITE) for each in mentions if each.id in parts and _is_part(each)]
    entities = [
        replace(each, type=_ENTITY_TYPES[each.type])
        for each in document.entities
        if each.type in _ENTITY_TYPES and not (each.id in parts and _is_part(each))
    ]
    kept: dict[str, Entity | Event] = {each.id: each for each in [*entities, *sites]}
    for event in children_first(_with_enzymes(document)):
        if found := _rewritten(event, document.quote(event), kept):
            kept[event.id] = found
    targets = {each.id: each for each in kept.values()}.values()
    return replace(
        document,
        entities=[each for each in targets if isinstance(each, Entity) and each.type != SITE],
        sites=sites,
        events=[each for each in targets if isinstance(each, Event)],
        relations=(),
    )


def _is_part(mention: Entity) -> bool:
    """Pathway Curation gives residues as chemicals."""
    return _ENTITY_TYPES.get(mention.type) != PROTEIN


def _type_of(event: Event, word: str, has_entity: bool) -> str:
    kind = _EVENT_TYPES.get(event.type, event.type)
    finer = (
        new for old, words, new in _FINER_TYPES if old == kind and re.search(words, word.lower())
    )
    return next(finer, kind) if has_entity else kind


def _rewritten(event: Event, word: str, kept: dict[str, Entity | Event]) -> Entity | Event | None:
    """`kept` has what became of the event's arguments."""
    fillers = [(each, kept[each.target]) for each in event.arguments if each.target in kept]
    if _is_process(event, word):
        return replace(event.trigger, type=PROCESS)
    themes = [target for each, target in fillers if each.role == "Theme"]
    kind = _type_of(event, word, any(each.type in (PROTEIN, CHEMICAL) for each in themes))
    if kind == "Planned_process":
        # "Treatment with X" stands for X.
        return next((target for each, target in fillers if each.role == "Instrument"), None)
    if kind not in SCHEMA.slots:
        return None
    arguments = []
    for argument, target in fillers:
        role = "Product" if event.type == "Synthesis" else argument.role
        slot = SCHEMA.slot(kind, role)
        if target.type in (*slot.entity_types, *slot.event_types, *slot.site_types):
            arguments.append(Argument(role, target.id, argument.number))
    roles = {each.role for each in arguments}
    if not roles or not roles.issuperset(SCHEMA.required[kind]):
        return None
    trigger = replace(event.trigger, type=kind)
    return replace(event, type=kind, trigger=trigger, arguments=tuple(arguments))


def _is_process(event: Event, word: str) -> bool:
    if event.type == "Pathway":
        return not event.arguments and not _SIGNALLING.search(word)
    is_movement = event.type == "Localization" and bool(_CELL_MOVEMENT.search(word))
    return is_movement or event.type in _PROCESSES


def _with_enzymes(document: Document) -> list[Event]:
    """ "A phosphorylates B" is one event with a cause, where most corpora have two on one word."""
    by_id = {event.id: event for event in document.events}
    folded: dict[str, Event] = {}
    heirs: dict[str, list[str]] = defaultdict(list)
    for event in document.events:
        causes = [each for each in event.arguments if each.role == "Cause"]
        for inner in _modified_on_the_spot(event, document):
            if causes and causes[0].target not in by_id:
                flags = tuple(dict.fromkeys([*inner.modifications, *event.modifications]))
                arguments = (*inner.arguments, causes[0])
                folded[event.id] = replace(
                    inner, id=event.id, arguments=arguments, modifications=flags
                )
                heirs[inner.id].append(event.id)

    def inherited(argument: Argument) -> Argument:
        return replace(argument, target=heirs.get(argument.target, [argument.target])[0])

    events = (folded.get(each.id, each) for each in document.events if each.id not in heirs)
    return [replace(each, arguments=tuple(map(inherited, each.arguments))) for each in events]


def _modified_on_the_spot(event: Event, document: Document) -> Iterator[Event]:
    """The modification that is the theme of a catalysis with no word of its own."""
    for role, inner in document.arguments_of(event):
        is_catalysis = event.type in ("Catalysis", "Positive_regulation") and role == "Theme"
        if is_catalysis and isinstance(inner, Event):
            shares_word = inner.start < event.end and event.start < inner.end
            kind = _type_of(inner, document.quote(inner), True)
            if kind in (*MODIFICATIONS, "Degradation") and (
                shares_word or document.quote(event).lower() in STOP_WORDS
            ):
                yield inner
