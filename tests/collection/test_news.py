"""Raw, dated articles, as a reader would give them."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import lxml.html
import pytest
from support.feeds import cluster_with

from spacy_joint_events import Collection
from spacy_joint_events.alignment.timing import story_odds
from spacy_joint_events.collection.store.contents import Store
from spacy_joint_events.collection.stories.run_summary import what_was_added

FAULTS = Path(__file__).parents[1] / "faults"
QUAKE = {
    "2013-07-02": "An earthquake struck Sumatra on Tuesday, killing 22 people in the province of "
    "Aceh, officials said. Rescuers searched collapsed houses in Bener Meriah. A flood had damaged "
    "the town last year.",
    "2013-07-04": "The death toll from the earthquake that struck Sumatra on Tuesday rose to 30, "
    "officials in Aceh said. President Budi Santoso visited Bener Meriah on Thursday. A tsunami "
    "killed 170,000 people in Aceh in 2004.",
}
# Each follows the one before, and the last has little in common with the first.
AFFAIR = {
    "2021-01-11": "Police arrested Mayor Orla Venn of Kestwick on Monday, accusing her of taking "
    "bribes from the builder Dunmarrow over the Kestwick harbour contract.",
    "2021-01-25": "Prosecutors charged Kestwick Mayor Orla Venn with taking bribes from builder "
    "Dunmarrow over the harbour contract. Venn denies the charges.",
    "2021-02-12": "Orla Venn quit as mayor of Kestwick after she was charged with taking bribes "
    "from Dunmarrow. Her trial before Judge Ivo Tarrant will open in March.",
    "2021-03-08": "The bribery trial of Orla Venn, the former mayor of Kestwick, opened before "
    "Judge Ivo Tarrant. A Dunmarrow accountant, Pia Roswell, testified.",
    "2021-03-29": "A jury convicted former Kestwick mayor Orla Venn of bribery. Judge Ivo Tarrant "
    "praised the testimony of the Dunmarrow accountant Pia Roswell.",
    "2021-04-26": "Judge Ivo Tarrant sentenced Orla Venn to six years in prison for bribery. The "
    "former Kestwick mayor was convicted in March on the testimony of Pia Roswell.",
}


@pytest.fixture
def collection(news):
    with Collection(model=news) as empty:
        yield empty


def add(collection, articles):
    for date, text in articles:
        collection.add(text, id=date, date=date)


def sizes(collection):
    return [len(story["documents"]) for story in collection.stories()]


@pytest.fixture(scope="module")
def quake(news, tmp_path_factory):
    path = tmp_path_factory.mktemp("quake") / "news.db"
    with Collection(path, news) as filled:
        add(filled, QUAKE.items())
        yield filled, path


def test_two_fires_are_two_stories_if_their_dates_say_so(collection, news):
    collection.add_files(FAULTS / "years.jsonl")
    assert sizes(collection) == [1, 1]
    with Collection(model=news) as undated:
        for line in (FAULTS / "years.jsonl").read_text().splitlines():
            undated.add(json.loads(line) | {"date": None})
        assert sizes(undated) == [2]


@pytest.mark.parametrize("step", [1, -1])
def test_a_story_goes_on_for_months(collection, step):
    add(collection, [*AFFAIR.items()][::step])
    assert sizes(collection) == [6]


@pytest.mark.parametrize(("when", "expected"), [(" on 10 February 2015", [2]), ("", [1, 1])])
def test_an_article_joins_an_old_story_by_referring_back(collection, when, expected):
    collection.add(json.loads((FAULTS / "years.jsonl").read_text().splitlines()[0]))
    text = (
        f"A fire that broke out at a warehouse in Leeds{when} was arson, West Yorkshire Fire and "
        "Rescue Service said. Firefighters evacuated nearby homes."
    )
    collection.add(text, id="report", date="2016-09-01")
    assert sizes(collection) == expected


def test_the_same_day_helps_only_articles_with_like_words():
    assert story_odds(0, 0.1) == story_odds(None, 0.9) == 0 < story_odds(0, 0.9)
    assert story_odds(365, 0.1) == story_odds(365, 0.9) < 0


def test_articles_that_are_parsed_together_link_as_they_do_one_by_one(collection, news, tmp_path):
    records = [{"id": day, "date": day, "text": text} for day, text in (QUAKE | AFFAIR).items()]
    too_long = {"id": "long", "text": "word " * 50_000}
    feed, errors = tmp_path / "feed.jsonl", []
    feed.write_text("\n".join(map(json.dumps, [*records[:3], too_long, *records[3:]])))
    collection.add_files(feed, on_error=errors.append)
    with Collection(model=news) as singly:
        for record in records:
            singly.add(record)
        assert collection.clusters() == singly.clusters()
    assert [error.line for error in errors] == [4]


def test_a_topic_is_not_linked_as_an_event(collection):
    texts = [
        "Senator Orla Venn of Kestwick resigned on Monday. She opposes same-sex marriage. Her "
        "church teaches that marriage is sacred. Voters care little about marriage.",
        "Kestwick Senator Orla Venn resigned on Monday. Courts legalized same-sex marriage. "
        "Her rival wrote a book about marriage, and often speaks of marriage.",
    ]
    for name, text in enumerate(texts):
        collection.add(text, id=name)
    events = [each for each in collection.clusters() if each["kind"] == "predicate"]
    linked = {each["label"] for each in events if len({m["doc"] for m in each["mentions"]}) > 1}
    assert "marriage" in {each["label"] for each in events} - linked and "resigned" in linked


def test_events_on_other_days_stay_apart_within_a_story(collection):
    text = "Rebels attacked the airport of Tarbel on {}, the army of Norland said."
    add(
        collection, [("2024-03-04", text.format("Monday")), ("2024-03-07", text.format("Thursday"))]
    )
    attacks = [each["time"] for each in collection.clusters() if each["label"] == "attacked"]
    assert (sizes(collection), attacks) == ([2], ["2024-03-04", "2024-03-07"])


def test_two_days_falls_of_an_index_are_two_events(collection):
    text = (
        "Stock markets fell around the world today. The Nikkei index dropped {} percent in Tokyo."
    )
    add(collection, [("2008-10-06", text.format(4)), ("2008-10-07", text.format(3))])
    drops = [
        cluster_with(collection.clusters(), day, "dropped") for day in ("2008-10-06", "2008-10-07")
    ]
    assert sizes(collection) == [2] and drops[0] != drops[1]


def test_two_people_never_merge_and_keep_their_ids_in_other_stories(collection):
    text = (FAULTS / "two_people.txt").read_text()
    add(collection, [("2024-03-04", text), ("2024-03-05", text.partition("\n\n")[2])])
    add(collection, [("2026-01-01", "Paul Grant opened a bakery. Mr. Hale bought a cake there.")])
    people = [c for c in collection.clusters() if (c.get("entity") or "").startswith("person:")]
    assert sorted((each["label"], each["entity"]) for each in people) == [
        ("Hale", "person:victor-hale"),
        *[("Paul Grant", "person:paul-grant")] * 2,
        ("Victor Hale", "person:victor-hale"),
    ]
    for each in people:
        words = " ".join(mention["text"] for mention in each["mentions"])
        assert ("Grant" in words) != ("Hale" in words)


def test_two_committees_never_merge(collection):
    text = (
        "The {} Intelligence Committee questioned Carl Voss on Monday. The committee met at noon."
    )
    add(collection, [("2018-03-05", text.format("House")), ("2018-03-06", text.format("Senate"))])
    labels = [each["label"] for each in collection.clusters() if "Committee" in each["label"]]
    assert (sizes(collection), labels) == (
        [2],
        [f"{n} Intelligence Committee" for n in ("House", "Senate")],
    )


def test_no_event_is_a_piece_of_a_word(collection):
    collection.add_files(FAULTS / "curly_a.txt", FAULTS / "curly_b.txt")
    events = [each for each in collection.clusters() if each["kind"] == "predicate"]
    words = {mention["text"] for each in events for mention in each["mentions"]}
    assert words.isdisjoint({"’s", "’re", "’m", "re", "-", "confirmed"})
    assert len(cluster_with(events, "curly_a", "re-confirmed")["mentions"]) == 2


def test_an_event_says_who_did_what_when_and_where(quake):
    collection, _ = quake
    visit = cluster_with(collection.clusters(), "2013-07-04", "visited")
    assert (visit["summary"], visit["time"]) == ("Budi Santoso visited Bener Meriah", "2013-07-04")
    roles = {
        each["role"]: collection.get(each["cluster"])["label"] for each in visit["participants"]
    }
    assert roles == {"subject": "Budi Santoso", "object": "Bener Meriah", "time": "Thursday"}
    struck = cluster_with(collection.clusters(), "2013-07-02", "struck")
    assert struck["summary"].startswith("earthquake struck Sumatra, killing 22 people")
    assert (struck["time"], struck["place"]) == ("2013-07-02", "Sumatra")


@pytest.mark.parametrize(
    ("text", "word", "summary"),
    [
        ("Paul Grant did not resign on Monday.", "resign", "Paul Grant did not resign"),
        ("Ann Lee said Paul Grant stole money.", "stole", "Ann Lee said Paul Grant stole money"),
        ("Paul Grant refused to resign.", "resign", "Paul Grant refused to resign"),
        (
            "Paul Grant denied that he took bribes.",
            "took",
            "Paul Grant denied that he took bribes",
        ),
        (
            "Police said that Ann Lee was arrested in Oslo.",
            "arrested",
            "Ann Lee was arrested in Oslo",
        ),
    ],
)
def test_a_summary_keeps_what_turns_its_meaning(collection, text, word, summary):
    collection.add(text, id="a")
    assert cluster_with(collection.clusters(), "a", word)["summary"] == summary


def test_a_story_has_its_main_events_a_timeline_and_what_is_new(quake):
    (story,) = quake[0].stories()
    assert story["events"][0]["summary"].startswith("earthquake struck Sumatra")
    assert "officials" in story["events"][-1]["summary"]
    times = [each["time"] for each in story["timeline"] if each["time"]]
    assert [*dict.fromkeys(times)] == ["2004", "2012", "2013-07-02", "2013-07-04"]
    first, second = story["documents"]
    new = [each["summary"] for each in second["new"]]
    assert "Budi Santoso visited Bener Meriah" in new
    assert not any(each.startswith("earthquake struck") for each in new)
    assert first["figures"] == []
    assert second["figures"] == [{"what": "dead", "before": "22", "now": "30", "doc": "2013-07-02"}]


def test_a_run_says_what_it_added(quake):
    store = Store(quake[1])
    head, figure, *events = what_was_added(store, 1)
    store.close()
    assert (
        head.startswith("1 article more: An earthquake struck") and figure == "  dead: 22, now 30"
    )
    assert "  Budi Santoso visited Bener Meriah (2013-07-04)" in events


def test_undated_events_are_ordered_by_their_relations(collection):
    collection.add("Ann Lee resigned after the bank collapsed.", id="a")
    order = [each["summary"] for each in collection.stories()[0]["timeline"]]
    assert order == ["bank collapsed", "Ann Lee resigned"]


def test_headlines_are_kept_and_label_their_story(collection):
    collection.add_files(FAULTS / "title.jsonl")
    (story,) = collection.stories()
    assert story["label"] == "Minister quits over Norland"
    given = {"title": "Grant walks out", "url": "https://example.org/b", "source": "Evening News"}
    assert given.items() <= story["documents"][1].items()
    collection.add("It rained.", id="c", title="<b>Rain</b>", url="javascript:alert(1)")
    page = lxml.html.fromstring(collection.page())
    assert {*page.xpath("//a[@class='out']/@href")} == {"https://example.org/a", given["url"]}
    assert [each.text for each in page.iter("h2")] == [story["label"], "<b>Rain</b>"]


@pytest.mark.parametrize(
    ("title", "expected"), [("Zentrix buys chip maker Halvorsen", [2]), (None, [1, 1])]
)
def test_headlines_take_part_in_linking(collection, title, expected):
    for name, text in enumerate(["The deal is worth $4 billion.", "Shares rose sharply in Oslo."]):
        collection.add(text, id=name, date="2024-03-04", title=title)
    assert sizes(collection) == expected


RELEASED = Path(__file__).parents[1] / "release" / "stored"


def test_a_released_store_gains_the_new_fields_before_and_after_it_is_written(news, tmp_path):
    with Collection(shutil.copy(RELEASED / "stories.db", tmp_path), news) as old:
        before = old.stories()[0]
        assert any(each["summary"].startswith("flood struck Karlovo") for each in before["events"])
        assert before["timeline"][0]["time"] == "2013-07-02"
        text = "The flood that struck Karlovo on Tuesday killed 19 people in central Bulgaria."
        with pytest.warns(UserWarning, match="stay as they are"):
            old.add(text, id="flood3", date="2013-07-04")
        *earlier, new = old.stories()[0]["documents"]
        assert [each["doc"] for each in earlier] == ["flood1", "flood2"]
        assert new["figures"] == [{"what": "dead", "before": "14", "now": "19", "doc": "flood1"}]


def test_an_aligner_of_the_first_format_still_links(news, monkeypatch):
    """Its detector has no networks, and its linker's read only the aligner's own features."""
    aligner = news.get_pipe("cross_doc_aligner")
    knowledge, linking = aligner.knowledge, aligner.linking
    detector = replace(knowledge.resources.detector, networks=())
    monkeypatch.setattr(
        aligner,
        "knowledge",
        replace(knowledge, resources=replace(knowledge.resources, detector=detector)),
    )
    narrow = {
        name: replace(network, hidden=network.hidden[:121])
        for name, network in linking.networks.items()
        if not name.startswith("detected")
    }
    monkeypatch.setattr(aligner, "linking", replace(linking, networks=narrow))
    with Collection(model=news) as collection:
        add(collection, QUAKE.items())
        assert len(cluster_with(collection.clusters(), "2013-07-02", "Sumatra")["mentions"]) == 2
