import json
from dataclasses import asdict
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_joint_events import JointEventsError
from spacy_joint_events.data.document import Argument, Document, Entity, Event
from spacy_joint_events.evaluation.counts import Counts, score_events
from spacy_joint_events.formats.files import text_files
from spacy_joint_events.formats.standoff.corpus import read_answer
from spacy_joint_events.formats.standoff.file_sets import read_gold

TEXT = "Ab (Cd) strongly blocks the binding of Ef to Gh."
A1 = "T1 Protein 0 2\nT2 Protein 4 6\nT3 Protein 39 41\nT4 Protein 45 47\n"
GOLD = """* Equiv T1 T2
T5 Negative_regulation 17 23
T6 Binding 28 35
E1 Binding:T6 Theme:T3 Theme2:T4
E2 Negative_regulation:T5 Theme:E1 Cause:T1
M1 Negation E2
"""


@pytest.fixture
def total(tmp_path):
    def read(name, a1, a2):
        (tmp_path / f"{name}.a1").write_text(a1)
        (tmp_path / f"{name}.a2").write_text(a2)
        (tmp_path / f"{name}.txt").write_text(TEXT)
        return read_gold(tmp_path / f"{name}.txt")

    def score(answer, gold=GOLD, a1=A1, **options):
        return score_events([(read("gold", A1, gold), read("answer", a1, answer))], **options).total

    return score


@pytest.mark.parametrize(
    ("old", "new", "approximate", "strict"),
    [
        ("", "", 2, 2),
        ("Cause:T1", "Cause:T2", 2, 2),
        ("Theme:T3 Theme2:T4", "Theme:T4 Theme2:T3", 2, 2),
        ("17 23", "8 27", 2, 1),
        ("17 23", "7 23", 1, 1),
        (" Cause:T1", "", 1, 1),
        (" Theme2:T4", "", 0, 0),
    ],
)
def test_what_matches(total, old, new, approximate, strict):
    answer = GOLD.replace(old, new)
    assert total(answer) == Counts(2, approximate, 2, approximate)
    assert total(answer, strict=True) == Counts(2, strict, 2, strict)


def test_a_second_answer_for_one_gold_event_costs_nothing(total):
    assert total(GOLD + "T7 Binding 24 35\nE3 Binding:T7 Theme:T3 Theme2:T4") == Counts(2, 2, 2, 2)


def test_sites_count_in_task_2_alone_and_modifications_in_task_3(total):
    answer = GOLD.replace("Theme2:T4", "Theme2:T4 Site:T7") + "T7 Entity 42 44\nM2 Speculation E1"
    assert [total(answer, task=task) for task in (1, 2, 3)] == [
        Counts(2, 2, 2, 2),
        Counts(2, 1, 2, 1),
        Counts(1, 1, 2, 1),
    ]


def test_found_entities_match_by_span_and_not_by_id(total):
    answer = "T1 Binding 28 35\nE1 Binding:T1 Theme:T8 Theme2:T9"
    assert total(answer, a1="T8 Protein 39 41\nT9 Protein 45 47") == Counts(2, 1, 1, 1)
    shifted = A1.replace("45 47", "45 48")
    assert total(GOLD, a1=shifted) == Counts(2, 0, 2, 0)


def test_other_schemas_compare_arguments_in_any_order(total):
    gold = "T5 Pact 28 35\nE1 Pact:T5 Party:T3 Party2:T4 Judge:T1"
    assert total("T5 Pact 28 35\nE1 Pact:T5 Judge:T1 Party:T4 Party2:T3", gold).f1 == 1
    assert total("T5 Pact 28 35\nE1 Pact:T5 Party:T3 Party2:T4", gold).f1 == 0


def test_other_schemas_count_a_repeated_filler_each_time(total):
    once, twice = ("T5 Pact 28 35\nE1 Pact:T5" + " Party:T3" * n for n in (1, 2))
    assert total(once, twice + "\nE2 Pact:T5 Party:T3") == Counts(2, 1, 1, 1)


@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), min_size=1, max_size=4))
def test_arguments_pair_off_if_any_order_of_them_does(places):
    def annotation(starts):
        sites = [Entity(f"T{n}", "Site", 2 * at, 2 * at + 1) for n, at in enumerate(starts)]
        fillers = tuple(Argument("At", site.id) for site in sites)
        event = Event("E1", "Go", Entity("T9", "Go", 30, 31), fillers)
        return Document("x " * 16, sites=sites, events=[event])

    gold, answer = zip(*places, strict=True)

    def fits(found, wanted):
        """A neighbouring word is in the extended span, unless gold marks it too."""
        return found == wanted or (abs(found - wanted) == 1 and found not in gold)

    expected = any(all(map(fits, order, gold)) for order in permutations(answer))
    assert score_events([(annotation(gold), annotation(answer))]).total.gold_matched == expected


def test_the_deepest_nesting_is_scored_and_deeper_is_refused():
    def annotation(depth):
        trigger = Entity("T1", "Go", 0, 2)
        events = [Event("E0", "Go", trigger, ())]
        for n in range(1, depth):
            fillers = Argument("Theme", f"E{n - 1}"), Argument("Theme", f"E{n - 1}", 2)
            events.append(Event(f"E{n}", "Go", trigger, fillers))
        return Document("go", events=events[::-1])

    assert score_events([(annotation(100), annotation(100))]).total == Counts(100, 100, 100, 100)
    with pytest.raises(JointEventsError, match="limit of 100 levels"):
        score_events([(annotation(1), annotation(2_000))])


@pytest.mark.parametrize("task", [1, 2, 3])
def test_the_counts_are_the_official_tools(corpora, devel_folder, task):
    scoring = corpora.parent / "scoring"
    if not scoring.is_dir():
        pytest.skip("needs the official counts: a folder named scoring beside the corpora")
    pairs = []
    for path in text_files(devel_folder):
        gold, answer = read_gold(path), scoring / "answers" / f"{path.stem}.a2"
        pairs.append((gold, read_answer(gold, [answer])))
    rows = {kind: asdict(counts) for kind, counts in score_events(pairs, task=task).rows.items()}
    assert rows == json.loads((scoring / "expected.json").read_text())[f"task{task}"]
