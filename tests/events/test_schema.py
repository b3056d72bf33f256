import json
from dataclasses import replace

import spacy
from support.toy import toy_examples

from spacy_joint_events.data.conformity import with_sites_of
from spacy_joint_events.data.document import Argument, Document, Entity, Event
from spacy_joint_events.data.induction import read_schema
from spacy_joint_events.data.schema import Schema, Slot
from spacy_joint_events.formats.files import text_files
from spacy_joint_events.formats.standoff.file_sets import read_gold
from spacy_joint_events.pipeline.storage import get_annotation


def test_the_schema_is_read_off_the_corpus():
    schema = read_schema(
        [get_annotation(e.reference) for e in toy_examples(spacy.blank("en").vocab)]
    )
    assert schema == Schema(
        entity_types=("Firm",),
        slots={
            "Close": {
                "Object": Slot(("Firm",), least=1),
                "Place": Slot(site_types=("City",), owner="Object"),
            },
            "Force": {
                "Agent": Slot(("Firm",), least=1),
                "Object": Slot(event_types=("Close", "Force", "Merge"), least=1),
            },
            "Merge": {"Object": Slot(("Firm",), least=1, most=2)},
        },
        modifications=("Negation",),
    )
    assert Schema.from_record(json.loads(json.dumps(schema.to_record()))) == schema


def test_a_role_may_take_given_entities_and_sites_of_several_types():
    trigger = Entity("T0", "Close", 0, 1)
    kinds = ["Firm", "Firm", "Town", "Town", "City"]
    mentions = [Entity(f"T{n}", kind, n, n + 1) for n, kind in enumerate(kinds, 1)]
    events = [
        Event(f"E{n}", "Close", trigger, (Argument("Object", "T1"), Argument("Place", f"T{n}")))
        for n in range(2, 6)
    ]
    observed = read_schema([Document("x" * 6, mentions[:2], mentions[2:], events)])
    place = Slot(("Firm",), site_types=("Town", "City"), owner="Object")
    assert observed.slots == {"Close": {"Object": Slot(("Firm",), least=1), "Place": place}}

    # A declared role that holds one place can't give one to each of two objects.
    for objects, owner in ((1, "Object"), (2, None)):
        roles = {"Object": Slot(("Firm",), most=objects), "Place": Slot(("City", "Firm", "Town"))}
        schema = with_sites_of(Schema(("City", "Firm", "Town"), {"Close": roles}, ()), observed)
        assert schema.entity_types == ("Firm",)
        assert schema.slots["Close"]["Place"] == replace(place, owner=owner)


def test_the_2009_corpus_gives_the_tasks_published_schema(corpora, bundled):
    paths = text_files(corpora / "bionlp-st-2009" / "original-data" / "train")
    schema = read_schema([read_gold(path) for path in paths])
    assert len(schema.event_types) == 9 and schema.always_required == ("Theme",)
    nesting = [t for t in schema.event_types if schema.nests(t, "Theme")]
    assert nesting == ["Negative_regulation", "Positive_regulation", "Regulation"]
    assert [t for t, slots in schema.slots.items() if slots["Theme"].most > 1] == ["Binding"]
    assert {role: slot.owner for role, slot in schema.slots["Regulation"].items()} == {
        "CSite": "Cause",
        "Cause": None,
        "Site": "Theme",
        "Theme": None,
    }
    assert schema.slots["Localization"]["AtLoc"].excludes == ("ToLoc",)
    assert schema == bundled.get_pipe("joint_event_extractor").knowledge.schema
