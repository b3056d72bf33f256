import pytest

from spacy_joint_events.evaluation.counts import score_events
from spacy_joint_events.evaluation.mistakes import find_mistakes
from spacy_joint_events.evaluation.rules import Rules
from spacy_joint_events.formats.standoff.corpus import read_answers, read_corpus
from spacy_joint_events.formats.standoff.file_sets import read_gold

TEXT = "Ana did not see Bo hire Cy or Di today."
GOLD = """T1 Person 0 3
T2 Person 16 18
T3 Person 24 26
T4 Person 30 32
T5 See 12 15
T6 Hire 19 23
E1 Hire:T6 By:T2 Theme:T3
E2 See:T5 By:T1 Theme:E1
A1 Negation E2
"""


@pytest.mark.parametrize(
    ("old", "new", "task", "causes"),
    [
        ("", "", 1, []),
        ("See 12 15", "See 33 38", 1, ["Trigger missed", "Spurious trigger"]),
        ("See 12 15", "See 4 15", 1, ["Wrong trigger span"]),
        ("See", "Hear", 1, ["Wrong type"]),
        (" By:T1", "", 1, ["Argument missed"]),
        (" By:T1", " By:T1 With:T4", 1, ["Extra argument"]),
        (" By:T1", " With:T1", 1, ["Wrong role"]),
        ("T1 Person", "T1 Place", 1, ["Wrong entity span or type"]),
        ("Theme:T3", "Theme:T4", 1, ["Wrong nested event", "Wrong argument"]),
        ("A1", "E3 Hire:T6 By:T2 Theme:T4\nA1", 1, ["Extra argument"]),
        ("Negation E2", "Negation E1", 3, ["Modification missed", "Spurious modification"]),
        ("Theme:T3", "Theme:T4", 3, ["Wrong nested event"]),
    ],
)
def test_the_cause_is_the_damage_that_was_done(tmp_path, old, new, task, causes):
    def read(ann):
        (tmp_path / "a.txt").write_text(TEXT)
        (tmp_path / "a.ann").write_text(ann)
        return read_gold(tmp_path / "a.txt")

    mistakes = find_mistakes(read(GOLD), read(GOLD.replace(old, new)), Rules(task, official=False))
    assert [mistake.difference.cause.value for mistake in mistakes.found] == causes


def test_every_unmatched_event_is_in_one_mistake(corpora, devel_folder):
    if not (folder := corpora.parent / "scoring" / "answers").is_dir():
        pytest.skip("needs the damaged answers: a folder named scoring beside the corpora")
    pairs = list(read_answers(read_corpus(devel_folder), folder).pairs.values())
    table = score_events(pairs, task=2)
    found = [mistake for pair in pairs for mistake in find_mistakes(*pair, table.rules).found]
    total = table.total
    assert sum(bool(each.missed) for each in found) == total.gold - total.gold_matched > 0
    assert sum(bool(each.wrong) for each in found) == total.predicted - total.predicted_matched
