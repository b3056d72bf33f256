import json
import re
from pathlib import Path

import pytest
from support.validity import assert_valid_answer

SENTENCE = "IL-10 inhibits the expression of IL-2."


def read(path):
    return Path(path).read_bytes().decode()


def test_events_are_printed_nested(command):
    result = command("extract", "--text", SENTENCE)
    assert result.status == 0
    assert re.sub(r" \(\d\.\d\d\)", "", result.out).splitlines() == [
        'Negative_regulation "inhibits"',
        '  Theme: Gene_expression "expression"',
        '    Theme: Protein "IL-2"',
        '  Cause: Protein "IL-10"',
    ]


def test_a2_uses_the_entities_beside_the_text(command, gold):
    assert command("extract", gold, "-o", "out", "--format", "a2").status == 0
    assert [path.name for path in Path("out").iterdir()] == ["a.a2"]
    assert_valid_answer(read(gold / "a.a1"), read("out/a.a2"))
    assert "Cause:T7" in read("out/a.a2")


def test_found_entities_are_written_and_can_be_scored(command, gold):
    Path("a.txt").write_bytes((gold / "a.txt").read_bytes())
    assert command("extract", "a.txt", "-o", "out").status == 0
    assert_valid_answer(read("out/a.a1"), read("out/a.a2"))
    assert json.loads(command("evaluate", gold, "out", "--json").out)["f1"] == 100
    # The .a1 of the run before must not outlive its .a2.
    command("extract", gold, "-o", "out")
    assert read("out/a.a1") == read(gold / "a.a1")


def test_jsonl_has_the_documented_fields(command, gold):
    (gold / "empty.txt").write_text("")
    assert command("extract", gold, "-o", "out", "--format", "jsonl").status == 0
    full, empty = map(json.loads, read("out/events.jsonl").splitlines())
    assert empty.pop("model").keys() == {"name", "version"}
    lists = {name: [] for name in ("sections", "sentences", "entities", "events")}
    assert empty == {"format_version": 1, "id": "empty", "text": "", **lists}
    assert (full["id"], full["text"]) == ("a", read(gold / "a.txt"))
    assert full["entities"][1] == {
        "id": "T8",
        "type": "Protein",
        "start": 33,
        "end": 38,
        "text": "TNF-α",
    }
    assert 0 < full["events"][0].pop("score") <= 1
    assert full["events"][0] == {
        "id": "E1",
        "type": "Gene_expression",
        "trigger": {"start": 19, "end": 29, "text": "expression"},
        "arguments": [{"role": "Theme", "target": "T8"}],
        "negated": False,
        "speculated": False,
    }


def test_brat_gets_text_annotation_and_configuration(command, gold):
    assert command("extract", gold / "a.txt", "-o", "out", "--format", "brat").status == 0
    assert read("out/a.txt") == read(gold / "a.txt")
    assert read("out/a.ann").startswith(read(gold / "a.a1"))
    assert_valid_answer("", read("out/a.ann"))
    assert "Binding\tSite*:Entity, Theme+:Protein\n" in read("out/annotation.conf")


def test_the_configuration_declares_the_lines_that_are_written_back(command):
    Path("a.txt").write_text(SENTENCE)
    Path("a.ann").write_text(
        "T1\tProtein 0 5\tIL-10\nT2\tGene 33 37\tIL-2\nR1\tRO:1 From:T1 To:T2\n*\tEquiv T1 T2\n"
        "A1\tSpecies T2 Mouse\nA2\tNegation T1\n"
    )
    assert command("extract", "a.txt", "-o", "out", "--format", "brat").status == 0
    assert {
        "Gene",
        "RO:1\tFrom:Protein, To:Gene",
        "Equiv\tArg1:Gene|Protein, Arg2:Gene|Protein, <REL-TYPE>:symmetric-transitive",
        "Species\tArg:Gene, Value:Mouse",
        "Negation\tArg:<EVENT>|Protein",
    } <= set(read("out/annotation.conf").splitlines())


def test_two_documents_with_one_stem_are_both_kept(command):
    for folder in ("in/x", "in/y"):
        Path(folder).mkdir(parents=True)
        Path(folder, "1.2.TXT").write_text(SENTENCE)
    assert command("extract", "in", "in/x/1.2.TXT", "-o", "out").status == 0
    assert sorted(p.as_posix() for p in Path("out").rglob("*.a2")) == [
        "out/x/1.2.a2",
        "out/y/1.2.a2",
    ]


@pytest.mark.parametrize("source", ["gold", "a.txt"])
def test_annotation_beside_a_text_is_never_replaced(command, gold, source):
    Path("a.txt").write_text(SENTENCE)
    before = {path: path.read_bytes() for path in gold.iterdir()}
    result = command("extract", source, "-o", gold)
    assert result.status == 1 and "choose another folder" in result.err
    assert {path: path.read_bytes() for path in gold.iterdir()} == before


def test_brat_output_can_be_made_again_but_corrections_stay(command, gold):
    call = "extract", gold, "-o", gold / "out", "--format", "brat"
    assert [command(*call).status, command(*call).status] == [0, 0]
    assert sorted(path.name for path in (gold / "out").iterdir()) == [
        "a.ann",
        "a.txt",
        "annotation.conf",
    ]
    (gold / "out" / "a.ann").write_text("corrected")
    assert command(*call).status == 1 and read(gold / "out" / "a.ann") == "corrected"


def test_a_folder_named_as_our_state_keeps_its_own_files(command, gold):
    Path(".run").mkdir()
    Path(".run/tests.run.xml").write_text("An editor's.")
    assert command("extract", gold, "-o", ".").status == 0
    assert [path.name for path in Path(".run").iterdir()] == ["tests.run.xml"]


def test_a_failed_run_keeps_the_earlier_jsonl(command, gold):
    command("extract", gold, "-o", "out", "--format", "jsonl")
    before = read("out/events.jsonl")
    Path("bad.txt").write_bytes(b"IL-2 rose.\0 This is no text.")
    assert "bad.txt:1: a NUL" in command("extract", "bad.txt", "-o", "out", "--format", "jsonl").err
    assert [read(path) for path in Path("out").iterdir()] == [before]


def test_a_bad_document_costs_only_itself(command, gold):
    (gold / "0.txt").write_text(SENTENCE)
    (gold / "0.a1").write_text("T1\tProtein 0 5\tIL-10\nT2\tProtein x y\tIL-2\n")
    result = command("extract", gold, "-o", "out")
    assert result.status == 1
    assert result.err.count("error:") == 1 and "0.a1:2: expected 'TYPE START END'" in result.err
    assert [path.name for path in Path("out").iterdir()] == ["a.a2"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere.txt"], "nowhere.txt: no such file or folder"),
        ([], "Give either"),
        (["gold", "--text", "x"], "Give either"),
        (["gold", "-o", "gold/a.txt"], "-o takes a folder"),
        (["gold", "-o", "gold/a.txt/out"], "not a directory"),
        (["gold", "--model", "nothing"], "not a bundled pipeline (genia, literature, news)"),
        (["gold", "--model", "numpy"], "not a bundled pipeline (genia, literature, news)"),
        (["gold", "--code", "mine.py"], "mine.py: no such file"),
    ],
)
def test_a_wrong_call_gets_one_line(command, gold, arguments, message):
    result = command("extract", *arguments)
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert message in result.err


OWN_LINES = """T1\tProtein 0 5\tIL-10
T2\tProtein 33 36;37 38\tTNF α
T9\tWord 15 18\tthe
*\tEquiv T1 T2
R1\tNear Arg1:T1 Arg2:T2
M1\tDoubt T9
A1\tSpecies T1 Human
N1\tReference T1 UniProt:P22301\tInterleukin-10
#1\tAnnotatorNotes T2\tcheck  this
"""
OWN_EVENTS = """T3\tRegulation 6 14\tinhibits
T4\tEntity 30 32\tof
E1\tRegulation:T3 Theme:T2 Site:T4
M2\tNegation E1
#2\tAnnotatorNotes M2\tsure?
"""


def test_an_ann_gives_entities_keeps_its_lines_and_has_its_events_counted(command):
    Path("a.txt").write_bytes("IL-10 inhibits the expression of TNF-α not.".encode())
    Path("a.ann").write_bytes((OWN_EVENTS + OWN_LINES).replace("\t", "\t\t").encode())
    result = command("extract", "a.txt", "-o", "out", "--format", "brat")
    assert result.status == 0
    assert "attributes 1, events 1, notes 1, spans 2" in result.err and "Word 1" in result.err
    written = read("out/a.ann")
    assert written.startswith(OWN_LINES + "T10\t") and "Cause:T1" in written
    assert "\tRegulation" not in written
    assert command("extract", "a.txt", "-o", "task").status == 0
    assert read("task/a.a1") + read("task/a.a2") == written
    result = command("extract", "a.txt", "--format", "jsonl")
    assert "gaps in discontinuous spans 1, notes 1" in result.err
    assert [each["id"][0] for each in json.loads(result.out)["relations"]] == ["R"]
    assert json.loads(result.out)["entities"][0]["db_ids"] == ["UniProt:P22301"]
    assert "choose another folder" in command("extract", "a.txt", "-o", ".").err


def test_an_empty_ann_gives_no_entities_unless_it_is_passed_over(command):
    Path("a.txt").write_text(SENTENCE)
    Path("a.ann").write_text("")
    result = command("extract", "a.txt")
    assert (result.status, result.out) == (0, "No events.\n") and "--raw" in result.err
    assert "Gene_expression" in command("extract", "a.txt", "--raw").out


@pytest.mark.parametrize(
    ("encoding", "copy", "unit"),
    [
        ("utf-8", "𝛼𝛼𝛼𝛼𝛼 é.\r\n\r\n", "utf-8"),
        ("utf-16", "𝛼𝛼𝛼𝛼𝛼 é.\n\n", "utf-16-le"),
        ("utf-8-sig", "\ufeff𝛼𝛼𝛼𝛼𝛼 é.\r\n\r\n", "utf-32-le"),
        ("utf-8-sig", "𝛼𝛼𝛼𝛼𝛼 é.\n\n", "utf-32-le"),
    ],
)
def test_written_offsets_count_as_the_given_ones_and_fit_the_copy(command, encoding, copy, unit):
    copy += SENTENCE

    def line(name, kind, word):
        start = len(copy[: copy.index(word)].encode(unit)) // len("a".encode(unit))
        return f"{name}\t{kind} {start} {start + len(word)}\t{word}\n"

    Path("a.txt").write_bytes(f"𝛼𝛼𝛼𝛼𝛼 é.\r\n\r\n{SENTENCE}".encode(encoding))
    Path("a.a1").write_bytes(line("T1", "Protein", "IL-2").encode(encoding))
    assert command("extract", "a.txt", "-o", "out", "--format", "brat").status == 0
    assert read("out/a.txt") == copy
    assert "\t" + line("", "Gene_expression", "expression").lstrip() in read("out/a.ann")


CLEAN = "[IL-1beta]-induced up-regulation of h[IL-2] needs [[St. Jude] kinase], e.g. [Café]."


@pytest.mark.parametrize(
    "changes",
    [
        {"beta": "β", "é": "e\u0301", " ": "\xa0"},
        {" ": "\n"},
        {"-ind": "-\r\nind", "up-": "up-\r\n", ". ": ".\r\n"},
    ],
)
def test_typesetting_and_wrapping_change_no_event(command, changes):
    def events(marked):
        text, opened, lines = "", [], []
        for character in marked:
            if character == "[":
                opened.append(len(text))
            elif character == "]":
                lines.append(f"T{len(lines) + 1}\tProtein {opened.pop()} {len(text)}\n")
            else:
                text += character
        Path("a.txt").write_bytes(text.encode())
        Path("a.a1").write_text("".join(lines))
        found = json.loads(command("extract", "a.txt", "--format", "jsonl").out)["events"]
        return [(event["type"], event["arguments"]) for event in found]

    changed = CLEAN
    for old, new in changes.items():
        changed = changed.replace(old, new)
    assert events(changed) == events(CLEAN)
    roles = [{"role": "Theme", "target": "T2"}, {"role": "Cause", "target": "T1"}]
    assert ("Positive_regulation", roles) in events(CLEAN)


def test_answers_on_devel_are_valid(command, devel_folder):
    texts = sorted(devel_folder.glob("*.txt"))[::5]
    assert command("extract", *texts, "-o", "out").status == 0
    answers = list(Path("out").iterdir())
    assert len(answers) == 30
    for answer in answers:
        assert_valid_answer(read(devel_folder / f"{answer.stem}.a1"), read(answer))


def test_the_default_model_points_to_literature_where_it_finds_nothing(command):
    missed = command("extract", "--text", "Imatinib inhibits BCR-ABL.")
    assert (missed.out, "--model literature" in missed.err) == ("No events.\n", True)
    assert command("extract", "--text", "CD40 binds TRAF2.").err == ""
