import json

import spacy
from support.toy import toy_examples

from spacy_joint_events.events.schema import Schema, Slot, read_schema
from spacy_joint_events.formats.files import text_files
from spacy_joint_events.formats.standoff import read_gold
from spacy_joint_events.pipeline.storage import get_annotation


def test_the_schema_is_read_off_the_corpus():
    schema = read_schema(
        [get_annotation(e.reference) for e in toy_examples(spacy.blank("en").vocab)]
    )
    assert schema == Schema(
        entity_types=("Firm",),
        slots={
            "Close": {
                "Object": Slot(("Firm",), required=True),
                "Place": Slot(site_type="City", owner="Object"),
            },
            "Force": {
                "Agent": Slot(("Firm",), required=True),
                "Object": Slot(takes_events=True, required=True),
            },
            "Merge": {"Object": Slot(("Firm",), required=True, most=2)},
        },
        modifications=("Negation",),
    )
    assert Schema.from_record(json.loads(json.dumps(schema.to_record()))) == schema


def test_the_2009_corpus_gives_the_tasks_published_schema(corpora):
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
