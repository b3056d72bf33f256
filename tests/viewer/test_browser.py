"""What headless Chromium draws, read back from its geometry alone."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import replace
from itertools import combinations, pairwise, product
from pathlib import Path
from urllib.parse import unquote

import pytest
from support.recipes import write_recipe
from support.records import down, event, random_record, record, up

from spacy_joint_events import render
from spacy_joint_events.data.codec import to_record
from spacy_joint_events.data.nesting import children_first
from spacy_joint_events.formats.standoff.file_sets import read_gold

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1100,800 --dump-dom"
).split()
INDUCTION = up("induced", event("Gene_expression", "expression", ("Theme", "IL-8")), "TNF-α")
NESTED = record(
    "In resting monocytes from twelve healthy donors, IL-10 did not block the TNF-α-induced "
    "expression of IL-8, although under the same conditions it may promote the binding of STAT3 "
    "to the receptor.",
    down("block", INDUCTION, "IL-10", negated=True, score=0.41),
    up("promote", event("Binding", "binding", ("Theme", "STAT3")), "IL-10", speculated=True),
)
MARKUP = '<img src="x.png">&amp;</svg></style>'
AWKWARD = record(
    f"<script>x</script> stops {MARKUP} 蛋白\x00\ud800 {'ACGT' * 90}.\n\nCalm {MARKUP}",
    event(MARKUP, "stops", (MARKUP, "<script>"), ("Theme", MARKUP), attributes={MARKUP: MARKUP}),
    id=MARKUP,
    db_ids={MARKUP: [MARKUP]},
)
OVERLAPPING = record(
    "The IL-2 receptor promoter is overexpressed",
    up("overexpressed", event("Gene_expression", "overexpressed", ("Theme", "IL-2 receptor"))),
    event("Binding", "is", ("Theme", "IL-2"), ("Site", "receptor promoter")),
)
RANDOM = [(random_record(seed), width) for seed in range(12) for width in (360, 880)]


@pytest.fixture(scope="module")
def draw(tmp_path_factory):
    names = "chromium", "chromium-browser", "google-chrome"
    if not (browser := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Chromium on PATH")

    def run(shown):
        folder = tmp_path_factory.mktemp("browser")
        sections = "".join(
            f'<section class="{"fonts pointing" * (each is NESTED)}">{render(each, width=width)}'
            "</section>"
            for each, width in shown
        )
        script = Path(__file__).with_name("measure.js").read_text()
        # A class stands in for the mouse.
        page = '<!doctype html><meta charset="utf-8">' + sections.replace(":hover", ".pointed")
        page += f"<style>g {{ transition: none !important }}</style><script>{script}</script>"
        (folder / "page.html").write_text(page, encoding="utf-8")
        as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        line = [browser, *FLAGS, *as_root, f"--user-data-dir={folder / 'profile'}"]
        line.append((folder / "page.html").as_uri())
        out = subprocess.run(line, capture_output=True, text=True, timeout=180, check=True).stdout
        return json.loads(unquote(re.search(r"BEGIN(%\S*)END", out)[1]))

    return run


@pytest.fixture(scope="module")
def drawn(draw):
    return draw([(NESTED, 880), (AWKWARD, 880), (OVERLAPPING, 880), *RANDOM])


def overlap(a, b):
    return min(a[2], b[2]) - max(a[0], b[0]) > 1.5 and min(a[3], b[3]) - max(a[1], b[1]) > 1.5


def within(inner, outer, slack=1):
    return all(
        inner[n] >= outer[n] - slack and inner[n + 2] <= outer[n + 2] + slack for n in (0, 1)
    )


def uprights(arc):
    points = pairwise([arc["start"], *arc["corners"], arc["end"]])
    return [[x - 2, min(y, v), x + 2, max(y, v)] for (x, y), (u, v) in points if abs(x - u) < 0.1]


def assert_readable(figure):
    boxes = [each["box"] for each in figure["tags"] + figure["words"]] + figure["roles"]
    assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]
    assert all(within(text, tag["box"]) for tag in figure["tags"] for text in tag["texts"])
    assert within(figure["drawn"], figure["frame"])
    assert all(arc["labels"] for arc in figure["arcs"])
    for a, b in combinations(figure["arcs"], 2):
        if a["start"] != b["start"]:
            assert not any(overlap(*pair) for pair in product(uprights(a), uprights(b)))
    assert figure["scale"] > 0.9


def read_arcs(figure):
    """As a person would: the words at either end of each line, and the label on it."""

    def words_at(point):
        touched = (
            t for t in figure["tags"] if any(within(point * 2, t[b], 3.5) for b in ("box", "span"))
        )
        span = next(touched)["span"]
        return next(word["text"] for word in figure["words"] if overlap(word["box"], span))

    return [
        (words_at(arc["start"]), sorted(set(arc["labels"])), words_at(arc["end"]))
        for arc in figure["arcs"]
    ]


def test_arcs_join_the_right_words_however_the_lines_wrap(drawn):
    for (shown, width), [figure] in zip(RANDOM, drawn["sections"][3:], strict=True):
        assert_readable(figure)
        assert figure["frame"][2] - figure["frame"][0] < width + 100
        assert " ".join(word["text"] for word in figure["words"]) == shown["text"]
        words = {
            each["id"]: each.get("trigger", each)["text"]
            for each in shown["entities"] + shown["events"]
        }
        expected = [
            (words[each["id"]], [argument["role"]], words[argument["target"]])
            for each in shown["events"]
            for argument in each["arguments"]
        ]
        assert sorted(read_arcs(figure)) == sorted(expected)


def test_tags_tell_negation_speculation_and_scores(drawn):
    [figure] = drawn["sections"][0]
    assert_readable(figure)
    labels = {tag["label"] for tag in figure["tags"]}
    assert {"not Negative regulation 0.41", "maybe Positive regulation 0.90", "Protein"} < labels
    assert all(0.9 < stretch < 1.1 for stretch in figure["stretch"])


def test_pointing_at_an_event_fades_the_others(drawn):
    [figure] = drawn["sections"][0]
    assert [({title.split(": ")[1] for title in tags}, arcs) for tags, arcs in figure["lit"]] == [
        ({"IL-10", "block", "TNF-α", "induced", "expression", "IL-8"}, 5),
        ({"IL-10", "promote", "binding", "STAT3"}, 3),
    ]


def test_overlapping_spans_and_very_long_words(drawn):
    [awkward], [overlapping] = drawn["sections"][1:3]
    assert_readable(awkward)
    assert_readable(overlapping)
    assert (len(overlapping["tags"]), len(overlapping["arcs"])) == (6, 4)
    assert drawn["overflow"] == 0


def test_text_stays_text_and_nothing_is_loaded(drawn):
    [figure] = drawn["sections"][1]
    assert {"<script>", MARKUP} < {word["text"] for word in figure["words"]}
    assert {MARKUP, f"Calm {MARKUP}"} < set(drawn["text"])
    assert not {"img", "script"} & set(drawn["elements"])
    assert drawn["requests"] == 0


def test_the_busiest_abstracts_of_the_corpus(draw, devel):
    busiest = sorted(devel, key=lambda gold: len(gold.events))[-15:]
    golds = [replace(gold, events=children_first(gold.events)) for gold in busiest]
    records = [to_record(gold) for gold in golds]
    [figures] = draw([(records, 880)])["sections"]
    assert len(figures) > 50
    for figure in figures:
        assert_readable(figure)


def test_relations_are_arcs_even_between_sentences(draw, tmp_path):
    [[figure]] = draw([([to_record(read_gold(write_recipe(tmp_path)))], 880)])["sections"]
    assert_readable(figure)
    assert sorted(read_arcs(figure)) == [
        ("5mL", ["Amount Of"], "water"),
        ("Add", ["Input"], "water"),
        ("Add", ["Next"], "Heat"),
        ("Heat", ["Input"], "it"),
        ("water", ["Same"], "it"),
    ]
