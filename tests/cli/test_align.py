import json
from pathlib import Path

import pytest
from support.articles import FIRST, SECOND

from spacy_joint_events.cli import align


@pytest.fixture(autouse=True)
def loaded_once(monkeypatch, news):
    monkeypatch.setattr(align, "load", lambda name: news)


def document(name, text, word):
    start = text.index(word)
    return {
        "id": name,
        "text": text,
        "predicates": [{"id": "p", "start": start, "end": start + len(word)}],
        "arguments": [],
    }


def test_two_files_are_printed_or_shown_side_by_side(command):
    Path("a.txt").write_text(FIRST + " <script>alert(1)</script>")
    Path("b.txt").write_text(SECOND)
    lines = command("align", "a.txt", "b.txt").out.splitlines()
    (at,) = (n for n, line in enumerate(lines) if '"earthquake" = "quake"' in line)
    for line, name, word in zip(lines[at + 1 :], "ab", ("earthquake", "quake"), strict=False):
        sentence = Path(f"{name}.txt").read_text().partition(". ")[0]
        assert line.strip().startswith(f"{name}.txt: {sentence.replace(word, f'[{word}]', 1)}")
    assert command("align", "a.txt", "b.txt", "--html", "-o", "out/page.html").status == 0
    page = Path("out/page.html").read_text(encoding="utf-8")
    assert ">earthquake</mark>" in page and "&lt;" in page and "<script" not in page
    assert "would replace this input" in command("align", "a.txt", "b.txt", "-o", "a.txt").err
    assert "Give either" in command("align", "a.txt").err


def test_each_input_line_gets_an_output_line(command):
    source, target = document("A", FIRST, "earthquake"), document("B", SECOND, "quake")
    twice = {**source, "predicates": source["predicates"] * 2}
    outside = {**source, "arguments": [{"id": "a", "mentions": [[0, 999]]}]}
    sources = [source, twice, outside, {"id": "raw", "text": FIRST}, {**source, "predicates": []}]
    lines = [json.dumps({"source": each, "target": target}) for each in sources]
    Path("in.jsonl").write_text("\r\n".join(["{oops", *lines, "[]", ""]))
    result = command("align", "--pairs", "in.jsonl", "-o", "out.jsonl")
    bad, good, _, _, raw, empty, _ = map(json.loads, Path("out.jsonl").read_text().splitlines())

    assert result.status == 1 and bad["links"] == []
    causes = [
        ":1: not JSON",
        ":3: source has the predicate id 'p' twice",
        ":4: the argument 'a'",
        ":7: the line",
    ]
    assert [cause in line for cause, line in zip(causes, result.err.splitlines(), strict=True)] == [
        True
    ] * 4
    assert 0.5 < good["links"][0].pop("score") < 1
    assert good == {
        "source": "A",
        "target": "B",
        "links": [{"source": "p", "target": "p", "kind": "predicate"}],
    }
    detected = {
        item["id"]: FIRST[item["start"] : item["end"]] for item in raw["source_items"]["predicates"]
    }
    assert "earthquake" in [detected[link["source"]] for link in raw["links"]]
    assert empty == {"source": "A", "target": "B", "links": []}


def test_a_damaged_line_costs_only_itself(command):
    source = document("José’s", FIRST, "earthquake")
    good, outside = (
        json.dumps({"source": each, "target": source}, ensure_ascii=False).encode()
        for each in (source, {**source, "text": ""})
    )
    Path("in.jsonl").write_bytes(b"\n".join([good, b"\xe9" + good, b"[" * 100_000, outside, good]))
    result = command("align", "--pairs", "in.jsonl", "-o", "out.jsonl")
    written = Path("out.jsonl").read_text()
    records = [json.loads(line) for line in written.splitlines()]
    assert [len(record["links"]) for record in records] == [1, 0, 0, 0, 1]
    assert ":2: byte 0xe9 is not UTF-8" in result.err and records[3]["source"] == "José’s"
    assert command("align", "--pairs", ".", "-o", "out.jsonl").status == 1
    assert Path("out.jsonl").read_text() == written
