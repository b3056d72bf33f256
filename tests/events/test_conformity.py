from spacy_joint_events.events.annotation import Annotation, EventRecord, Mention
from spacy_joint_events.events.conformity import breaches
from spacy_joint_events.events.induction import read_schema


def test_two_values_of_an_attribute_break_even_the_corpus_s_own_schema():
    trigger = Mention("T1", "Strike", 0, 6)
    events = [
        EventRecord("E1", "Strike", trigger, (), ("Tense=Past", "Negation")),
        EventRecord("E2", "Protest", trigger, ()),
        EventRecord("E3", "Strike", trigger, (), ("Tense=Past", "Tense=Future")),
    ]
    annotation = Annotation("strike", events=events)
    assert list(breaches(read_schema([annotation]), annotation)) == [
        ("E3", "an attribute takes one value, and its Tense has 2"),
    ]
