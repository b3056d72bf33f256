import numpy as np

from spacy_joint_events.data.document import Document, Entity
from spacy_joint_events.entities.inventory import CROSSING, NESTED, SAME, Inventory
from spacy_joint_events.entities.piece_features import observe
from spacy_joint_events.entities.selection import Selection
from spacy_joint_events.entities.span_model import ScoredSpans


def chosen(text, rows, inventory, selection):
    """A row is a first piece, a last piece, and the probabilities."""
    table = np.array(rows)
    spans = ScoredSpans(*table[:, :2].T.astype(int), table[:, 2:], None)
    found = selection.entities(observe(text), spans, inventory)
    return [(text[each.start : each.end], each.type, *each.attributes) for each in found]


def test_overlaps_and_attributes_are_read_off_the_corpus():
    spans = [("A", 0, 9, ("Size=Big",)), ("B", 2, 4, ()), ("B", 7, 12, ("Old",)), ("C", 0, 9, ())]
    entities = [Entity("", *span[:3], attributes=span[3]) for span in spans]
    inventory = Inventory.learn([Document("x" * 12, entities)], "AB")
    assert inventory.overlaps == [(CROSSING, "A", "B"), (NESTED, "A", "B")]
    assert inventory.attributes == {"A": ["Size=Big"], "B": ["Old"]}
    assert inventory.required == {"A": ["Size"]}


def test_only_the_corpuss_kinds_of_overlap_are_given():
    rows = [(0, 1, 0.9, 0.6), (1, 1, 0.5, 0.8), (1, 2, 0.0, 0.7)]

    def under(*overlaps):
        return chosen("a b c", rows, Inventory("AB", overlaps), Selection(consistency=0))

    assert under() == [("a b", "A")]
    assert under((NESTED, "A", "B")) == [("a b", "A"), ("b", "B")]
    assert under((NESTED, "B", "A")) == [("a b", "A")]
    assert under((CROSSING, "A", "B")) == [("a b", "A"), ("b c", "B")]
    assert under((SAME, "A", "B")) == [("a b", "A"), ("a b", "B")]


def test_a_name_is_judged_by_all_its_occurrences():
    text, inventory = "Ab x Ab x Ab x Abc Cd x Cd x Cd", Inventory("A")
    rows = [(0, 0, 1), (2, 2, 1), (7, 7, 0.6), (9, 9, 0.1)]
    assert chosen(text, rows, inventory, Selection(0.5, 0)) == [("Ab", "A")] * 2 + [("Cd", "A")]
    assert chosen(text, rows, inventory, Selection(0.5, 0.8)) == [("Ab", "A")] * 3


def test_a_short_form_follows_its_long_form():
    text, inventory = "red fox (RF) and RF", Inventory("AB")
    rows = [(0, 1, 1, 0), (3, 3, 0.3, 0.6), (6, 6, 0.3, 0.6)]
    for definitions, kind in ((0, "B"), (0.5, "A")):
        found = chosen(text, rows, inventory, Selection(0.4, 0.8, definitions))
        assert found[1:] == [("RF", kind)] * 2
