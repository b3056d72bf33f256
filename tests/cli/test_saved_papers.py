"""What biologists save, through the commands."""

import json

from support.collections import write
from support.reading import FAULTS


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_split_words_and_characters_of_no_width_change_no_event(command):
    def found(text):
        (record,) = records(command("extract", "--text", text, "--format", "jsonl").out)
        write("a.jsonl", json.dumps(record))
        edges = [line.split("\t")[:3] for line in command("export", "a.jsonl").out.splitlines()]
        assert record["text"] == text
        return [each["type"] for each in record["events"]], len(record["sentences"]), edges

    plain = found("IL-10 inhibits the expression of IL-2. STAT1 was phosphorylated.")
    assert "Phosphorylation" in plain[0] and len(plain[2]) == 2
    assert found((FAULTS / "pdf_hyphen.txt").read_text()) == plain
    hidden = (
        "\u200bIL\u200b-10 inhibits the expression of IL-2.\u200bSTAT1\u2060 was phosphorylated."
    )
    assert found(hidden) == plain


def test_evidence_has_the_papers_own_ids(command):
    inputs = FAULTS / "pubtator3_full.json", FAULTS / "pubannotation_tracks.json"
    assert command("extract", *inputs, "-o", "out", "--format", "parquet").status == 0
    assert command("link", "out", "--store", "a.db").status == 0
    for source in ("out", "a.db"):
        statements = json.loads(command("export", source, "--format", "indra").out)
        evidence = [each for statement in statements for each in statement["evidence"]]
        assert [each["pmid"] for each in evidence] == ["22429397", "1"]
        assert evidence[0]["text_refs"] == {"PMID": "22429397", "PMCID": "PMC3446384"}


def test_both_commands_take_the_options_and_a_rerun_follows_them(command):
    write("a.csv", "Nr;Satz\nA1;CD40 binds TRAF2.\n")
    lines, options = FAULTS / "one_per_line.txt", ["--text-column", "Satz", "--id-column", "Nr"]
    assert command("extract", "a.csv", lines, *options, "--lines", "-o", "out").status == 0
    assert command("export", "out").out.count("\tA1\t") == 1
    assert "documents 2," in command("extract", "a.csv", lines, *options, "-o", "out").err
    linked = command(
        "link", "a.csv", lines, *options, "--lines", "--store", "a.db", "--model", "genia"
    )
    assert linked.status == 0 and "documents 5," in linked.err
