from spacy_joint_events.data.conformity import breaches, restricted_to
from spacy_joint_events.data.document import Argument, Document, Entity, Event
from spacy_joint_events.data.induction import read_schema
from spacy_joint_events.formats.files import text_files
from spacy_joint_events.formats.standoff.file_sets import read_gold


def test_two_values_of_an_attribute_break_even_the_corpus_s_own_schema():
    trigger = Entity("T1", "Strike", 0, 6)
    events = [
        Event("E1", "Strike", trigger, (), ("Tense=Past", "Negation")),
        Event("E2", "Protest", trigger, ()),
        Event("E3", "Strike", trigger, (), ("Tense=Past", "Tense=Future")),
    ]
    document = Document("strike", events=events)
    assert list(breaches(read_schema([document]), document)) == [
        ("E3", "an attribute takes one value, and its Tense has 2"),
    ]


def test_a_larger_schemas_events_are_cut_down_to_ours():
    firm, city = Entity("T1", "Firm", 0, 1), Entity("T2", "City", 1, 2)

    def event(name, kind, **targets):
        fillers = tuple(Argument(role, target) for role, target in targets.items())
        return Event(name, kind, Entity(f"T{name}", kind, 2, 3), fillers)

    closure = event("E1", "Close", Object="T1")
    forced = [event("E2", "Force", Object="E1"), event("E3", "Force", Object="E1", Agent="E2")]
    schema = read_schema([Document("abc", [firm], events=[closure, *forced])])
    larger = [
        event("E5", "Force", Object="E4"),
        event("E1", "Close", Object="T1", Place="T2"),
        event("E2", "Force", Object="E1", Agent="E4"),
        event("E4", "Sell", Object="T1"),
    ]
    kept = restricted_to(schema, Document("abc", [firm], [city], larger))
    assert kept == Document("abc", [firm], [], [closure, forced[0]], relations=[])


def test_the_2013_papers_keep_nearly_all_their_events_of_the_2009_types(corpora, bundled):
    schema = bundled.get_pipe("joint_event_extractor").knowledge.schema
    folder = corpora / "bionlp-st-2013-ge" / "original-data" / "train"
    sections = [read_gold(path) for path in text_files(folder)]
    kept = [restricted_to(schema, section) for section in sections]
    assert not [breach for each in kept for breach in breaches(schema, each)]
    of_our_types = sum(e.type in schema.slots for each in sections for e in each.events)
    assert 0.98 * of_our_types < sum(len(each.events) for each in kept) < of_our_types
