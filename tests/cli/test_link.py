import csv
import json
from pathlib import Path

import lxml.html
import networkx
import pytest
from support.collections import PUBTATOR, SENTENCE, citation, deletion, pubmed, write
from support.feeds import FEED, QUAKE, cluster_with, documents_with, paper, partition
from support.records import write_records

from spacy_joint_events.collection import updates

MARKUP = "<script>x</script>"
PAPERS = [
    paper("late", paper={"date": "2001"}),
    paper("early", "IL10", paper={"date": "1999"}),
    paper("no", negated=True),
    paper("up", verb="induces"),
    paper(MARKUP, MARKUP, "IL-4"),
]


@pytest.fixture
def link(command, request, monkeypatch):
    """Its result has the store's clusters too."""
    fixtures = {"genia": "bundled", "news": "news"}
    monkeypatch.setattr(updates, "load", lambda name: request.getfixturevalue(fixtures[name]))

    def run(*arguments, store="store.db"):
        result = command("link", *arguments, "--store", store, "-o", "-")
        result.clusters = [json.loads(line) for line in result.out.splitlines()]
        return result

    return run


def test_a_feed_in_two_runs(link):
    first = link(write_records("1.jsonl", FEED[:3]))
    assert "Linked as news" in first.err
    Path("2.json").write_text(json.dumps(FEED[2:], indent=2))
    second = link("2.json", "--stories", "stories.jsonl", "--html", "page.html")
    assert "added 3, unchanged 1" in second.err
    before, after = (cluster_with(run.clusters, "q1", "earthquake") for run in (first, second))
    assert (after["id"], after["kind"]) == (before["id"], "predicate")
    start = QUAKE[1].index("earthquake")
    mention = {"doc": "q2", "item": "earthquake", "start": start, "end": start + 10}
    assert after["mentions"][0] == mention | {"text": "earthquake"}
    assert len(Path("stories.jsonl").read_text().splitlines()) == 3

    story = lxml.html.parse("page.html").find(".//article")
    assert [each.text for each in story.xpath('div[@class="line"]//time')] == [
        "2013-07-02",
        "2013-07-03",
        None,
    ]
    marks = story.xpath(f'.//*[@id="{after["id"]}"]//mark')
    assert [mark.text for mark in marks] == ["earthquake"] * 3
    assert marks[0].getparent().text_content() == QUAKE[1].partition(" Hundreds")[0]

    removed = link("--remove", "q1", "--remove", "nobody")
    assert documents_with(removed.clusters, "q2", "earthquake") == {"q2", "q3"}
    assert (removed.status, "no document has the id 'nobody'" in removed.err) == (1, True)


def test_what_extract_takes_and_what_it_wrote_give_the_same(link, command):
    write("in.xml", pubmed(citation(1), citation(2), citation(3), deletion(3)))
    write("in.txt", PUBTATOR)
    direct = link("in.xml", "in.txt").clusters
    assert documents_with(direct, "1", "IL-10") == {"1", "2", "7"}
    for form in ("jsonl", "parquet"):
        command("extract", "in.xml", "in.txt", "-o", form, "--format", form)
        assert partition(link(form, store=f"{form}.db").clusters) == partition(direct)
        assert "documents 3, edges" in command("export", form).err.lower()


def test_a_plain_text_chooses_the_model_by_its_subject(link):
    assert "Linked as biomedical" in link(write("a.txt", SENTENCE)).err
    before = Path("store.db").read_bytes()
    assert "made with another model" in link(write_records("feed.jsonl", FEED)).err
    assert Path("store.db").read_bytes() == before


def test_standoff_output_is_explained(link, command, gold):
    for form in ("a2", "brat"):
        command("extract", gold, "-o", form, "--format", form)
    for path in ("a2", "a2/a.a2"):
        assert f"{path}: a2 output has no texts" in link(path).err
    with pytest.warns(UserWarning, match="finds the events anew"):
        assert documents_with(link("brat").clusters, "a", "inhibits") == {"a"}


def test_bad_lines_are_named_and_the_rest_go_in(link):
    lines = [
        json.dumps(PAPERS[0]),
        "{",
        json.dumps(PAPERS[2] | {"entities": []}),
        json.dumps(PAPERS[1]),
    ]
    result = link(write("in.jsonl", "\n".join(lines)))
    assert result.status == 1
    assert "in.jsonl:2: not JSON" in result.err
    assert "in.jsonl:3: the record of 'no' is malformed" in result.err
    assert documents_with(result.clusters, "late", "inhibits") == {"late", "early"}


def test_records_with_no_id_never_replace_other_texts(link):
    days = [[{k: v for k, v in each.items() if k != "id"}] for each in PAPERS[:2]]
    summaries = [link(write_records("feed.jsonl", day * 2)).err for day in days * 2]
    assert ["added 2" in each for each in summaries] == [True, True, False, False]
    assert "unchanged 2" in summaries[-1] and "documents 4" in summaries[-1]


def test_another_models_records_are_refused_before_any_change_or_else_one_by_one(link):
    ours, theirs = ({"model": {"name": name, "version": "1"}} for name in ("ours", "theirs"))
    link(write_records("1.jsonl", [paper("a", paper=ours)]))
    before, other = Path("store.db").read_bytes(), paper("b", paper=theirs)
    assert "another model" in link(write_records("2.jsonl", [other]), "--remove", "a").err
    assert Path("store.db").read_bytes() == before
    mixed = link(write_records("3.jsonl", [paper("c", paper=ours), other, paper("d", paper=ours)]))
    assert (mixed.status, "3.jsonl:2: this store was made with another" in mixed.err) == (1, True)
    assert documents_with(mixed.clusters, "a", "inhibits") == {"a", "c", "d"}


@pytest.mark.filterwarnings("ignore:.*(entit|type)")
def test_a_corrected_type_mapping_takes_effect(link):
    typed = {"id": 1, "text": "The expression of IL-2 rose.", "entities": [[18, 22, "Cytokine"]]}
    path = write_records("in.jsonl", [typed])
    assert "findings 0" in link(path).err
    assert documents_with(link(path, "--entity-type", "Cytokine=Protein").clusters, 1, "expression")


def test_mistaken_paths_harm_nothing(command):
    path = write_records("in.jsonl", PAPERS)
    assert "no such file" in command("link", "missing.jsonl", "--store", "new.db").err
    assert not Path("new.db").exists()
    assert "not a store" in command("link", path, "--store", path).err
    for output in (path, "new.db"):
        assert "an input too" in command("link", path, "--store", "new.db", "-o", output).err
    assert Path(path).read_text() == write_records(Path("again"), PAPERS).read_text()


@pytest.mark.parametrize(
    ("name", "row"), [("a.tsv", "p65\tNFKB3\nRelA\tNFKB3"), ("a.csv", '\ufeff"p65";RelA;\r\n')]
)
def test_a_table_of_aliases(link, name, row):
    path = write_records("in.jsonl", [paper(1, theme="p65"), paper(2, theme="RelA")])
    assert documents_with(link(path, "--aliases", write(name, row)).clusters, 1, "inhibits") == {
        1,
        2,
    }


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('p65,RelA\n"p50,NFKB1\nTF,F3\n', "a quote is out of place"),
        ("p65,RelA,human\np50,NFKB1,human\n", "'human' is in line 1 too"),
    ],
)
def test_a_bad_table_of_aliases_is_refused(link, table, cause):
    assert f"a.csv:2: {cause}" in link("--aliases", write("a.csv", table)).err
    assert not Path("store.db").exists()


def test_a_column_of_species_is_no_column_of_aliases(link):
    table = "".join(f"CD{number}\thuman\n" for number in range(60))
    assert "a.tsv:51: 'human' is in more" in link("--aliases", write("a.tsv", table)).err


def test_merged_edges_have_their_counts(link, command):
    link(write_records("in.jsonl", PAPERS))
    table = command("export", "store.db").out
    assert table == command("export", "in.jsonl", "--merge").out
    row, _ = csv.DictReader(table.splitlines(), delimiter="\t")
    assert [row[name] for name in ("subject", "relation", "object", "documents")] == [
        *("IL-10", "decreases_expression", "IL-2", "early|late|no|up")
    ]
    counts = {"supporting": 2, "negated": 1, "speculated": 0, "opposite": 1, "documents": 4}
    assert {name: int(row[f"n_{name}"]) for name in counts} == counts

    command("export", "store.db", "-o", "graph.graphml", "--negated", "drop")
    assert networkx.read_graphml("graph.graphml").edges["IL-10", "IL-2"]["n_documents"] == 3
    statements = json.loads(command("export", "store.db", "--format", "indra").out)
    kinds = [(each["type"], len(each["evidence"])) for each in statements]
    assert kinds[:2] == [("DecreaseAmount", 3), ("IncreaseAmount", 1)]


def test_a_page_of_findings_keeps_text_as_text(link, command):
    link(write_records("in.jsonl", PAPERS))
    page = lxml.html.fromstring(command("view", "store.db").out)
    (finding,) = page.xpath('//article[h2="IL-10 decreases expression of IL-2"]')
    assert [each.text for each in finding.iter("cite")] == ["early", "late", "no", "up"]
    assert "2 supporting 1 negated 1 opposite" in finding.text_content()
    assert not page.xpath("//script")
    assert f"{MARKUP} inhibits the expression of IL-4." in page.text_content()
    assert command("view", "store.db", "--id", MARKUP).out.count("<article") == 2


@pytest.mark.parametrize("name", ["export", "view"])
def test_what_is_not_a_good_record_is_explained(command, gold, name):
    Path("out").mkdir()
    write_records("out/events.jsonl", [PAPERS[0], PAPERS[1] | {"entities": []}])
    assert "events.jsonl:2: the record of 'early' is malformed" in command(name, "out").err
    for path in (gold, gold / "a.a2"):
        assert "standoff files are not read" in command(name, path).err
