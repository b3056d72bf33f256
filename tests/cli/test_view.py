import re
from pathlib import Path

from support.records import down, record, up, write_records

from spacy_joint_events.cli import view

RECORDS = [
    record("Calm first. A raises B.", up("raises", "B", "A", score=0.3), id="1"),
    record("C raises D.", up("raises", "D", "C"), id="2"),
    {"id": "2", "deleted": True},
    record("A stops B.", down("stops", "B", "A"), id="1"),
]


def sentences(page):
    return re.findall(r'aria-label="(.*?)"', page)


def test_a_page_of_records(command):
    path = write_records("events.jsonl", RECORDS)
    result = command("view", path, "-o", "page.html", "--limit", 2)
    page = Path("page.html").read_text(encoding="utf-8")
    assert page.startswith("<!doctype html>")
    assert sentences(page) == ["A raises B.", "C raises D."]
    assert "Calm first." in page
    assert "only the first 2" in result.err
    page = command("view", path, "--min-score", 0.5, "--no-context").out
    assert sentences(page) == ["C raises D.", "A stops B."]
    assert "Calm first." not in page


def test_an_id_shows_its_current_version(command):
    path = write_records("events.jsonl", RECORDS)
    assert sentences(command("view", path, "--id", 1).out) == ["A stops B."]
    result = command("view", path, "--id", 2)
    assert (result.status, result.err) == (1, "error: No current document has the id 2.\n")


def test_a_text(command, bundled, monkeypatch):
    monkeypatch.setattr(view, "load", lambda name: bundled)
    text = "IL-10 inhibits the expression of IL-2."
    assert sentences(command("view", "--text", text).out) == [text]
    assert command("view").status == 1
