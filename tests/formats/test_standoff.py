import pytest

from spacy_joint_events import InputError
from spacy_joint_events.data.document import Argument, Document, Entity, Event
from spacy_joint_events.formats.standoff.corpus import read_corpus
from spacy_joint_events.formats.standoff.file_sets import read_document
from spacy_joint_events.formats.standoff.writing import format_entities, format_events

TEXT = "TNF-α binds the p55 tail."
A1 = "T1\tProtein 0 5\tTNF-α\nT2\tProtein 16 19\tp55\n"
A2 = (
    "T3\tBinding 6 11\tbinds\nT4\tEntity 20 24\ttail\n"
    "E1\tBinding:T3 Theme:T1 Theme2:T2 Site2:T4\nM1\tNegation E1\n"
)
FILLERS = Argument("Theme", "T1"), Argument("Theme", "T2", 2), Argument("Site", "T4", 2)
EXPECTED = Document(
    TEXT,
    entities=[Entity("T1", "Protein", 0, 5), Entity("T2", "Protein", 16, 19)],
    sites=[Entity("T4", "Entity", 20, 24)],
    events=[Event("E1", "Binding", Entity("T3", "Binding", 6, 11), FILLERS, ("Negation",))],
    equivalences=[],
)


@pytest.fixture
def read(tmp_path):
    def write_and_read(text=TEXT, a1=A1, a2=A2, encoding="utf-8"):
        for suffix, content in ((".txt", text), (".a1", a1), (".a2", a2)):
            (tmp_path / f"a.b c{suffix}").write_bytes(content.encode(encoding))
        return read_document(tmp_path / "a.b c.txt")

    return write_and_read


def test_reading_and_writing(read):
    assert read() == EXPECTED
    assert (format_entities(EXPECTED), format_events(EXPECTED)) == (A1, A2)


@pytest.mark.parametrize(
    "variant",
    [
        {"encoding": "utf-8-sig"},
        {"encoding": "utf-16"},
        {"encoding": "utf-16-be"},
        {"encoding": "utf-16-le"},
        {"a1": A1.replace("\n", "\n\ufeff")},
        {"a1": "T1 Protein 0 5\nT2 Protein 16 19"},
        {"a1": A1.replace("0 5\tTNF-α", "0 3 ; 4 5\tTNF α")},
        {"a1": A1.replace("0 5\t", "0 3;4 5\t")},
        {"a1": "# proteins\n" + A1},
        {"a1": A1.replace("\n", "\r\n\r\n")},
        {"a1": A1.replace("\t", "  "), "a2": A2.replace("\t", "\t\t")},
        {"a1": A1.rstrip()},
        {"a1": A1 + "#1\tAnnotatorNotes T1\ta note\nN1\tReference T1 UniProt:P01375\tTNF\n"},
        {"a2": "".join(reversed(A2.splitlines(keepends=True)))},
        {"a2": A2.replace("Theme2", "Theme")},
    ],
)
def test_files_as_they_are_saved(read, variant):
    assert read(**variant) == EXPECTED


@pytest.mark.parametrize(
    ("variant", "message"),
    [
        ({"a1": A1 + "T5\tProtein\tp55"}, r"a1:3: expected 'TYPE START END'"),
        ({"a1": A1 + "T5\tProtein 16 99\tp55"}, r"a1:3: .* past the text"),
        ({"a1": A1 + "T5\tProtein 19 16\tp55"}, r"a1:3: .* backwards"),
        ({"a1": A1.replace("16 19", "17 20")}, r"a1:2: the text at 17 20 is '55 ', not 'p55'"),
        ({"a1": "Results and discussion"}, r"a1:1: a line starts with an id"),
        ({"a2": A2.replace("T4\t", "T2\t")}, r"a2:2: T2 is already defined at .*a1:2"),
        ({"a2": A2.replace("Theme:T1", "Theme:T9")}, r"a2:3: the argument T9 is not defined"),
        ({"a2": A2.replace("Binding:T3", "Binding:T9")}, r"a2:3: the trigger T9 is not defined"),
        ({"a2": A2.replace("Theme:T1", "T1")}, r"a2:3: expected 'TYPE:TRIGGER ROLE:ID"),
        ({"a2": A2.replace("Theme:T1", "Theme:E1")}, r"a2:3: events contain each other"),
        ({"a2": A2.replace("Negation E1", "Negation E2")}, r"a2:4: E2 is not defined"),
        ({"a2": A2 + "*\tEquiv T1 T7"}, r"a2:5: T7 is not defined"),
        ({"a2": A2 + "R1\tNear Arg1:T1 Arg2:T7"}, r"a2:5: T7 is not defined"),
        ({"a2": A2 + "#1\tAnnotatorNotes E7\tgone"}, r"a2:5: E7 is not defined"),
        ({"a2": A2.replace("Theme:T1", "Theme:M1")}, r"a2:3: the argument M1 is not a span or"),
        ({"a2": A2.replace(":T4", ":T4" + " Site:T4" * 198)}, r"a2:3: 201 arguments"),
        (
            {"text": "p53 " * 250_000, "a1": "".join(f"T{n}\tX 0 999999\n" for n in range(99))},
            r"a1:51: the spans up to here pass the limit",
        ),
        ({"text": "p53 " * 250_001}, r"txt: 1,000,004 characters, and the limit is 1,000,000"),
    ],
)
def test_an_error_names_file_line_and_cause(read, variant, message):
    with pytest.raises(InputError, match=message):
        read(**variant)


@pytest.mark.parametrize(
    ("a1", "text"), [("T1\tX 3 6\tp53", "a\r\np53"), ("T1\tX 2 5\tp53", "a\np53")]
)
def test_the_quotes_tell_whether_offsets_count_the_cr(read, a1, text):
    assert read("a\r\np53", a1, "").text == text
    with pytest.raises(InputError, match="a1:2: expected"):
        read("a\r\np53", a1 + "\nT2\tX", "")


def test_a_span_over_a_line_break_is_written_on_one_line(read):
    document = Document("p53\r\ntail", [Entity("T1", "Protein", 0, 9)])
    assert read(document.text, format_entities(document), "").entities == document.entities


def test_devel_has_the_published_number_of_events(devel):
    assert (len(devel), sum(len(each.events) for each in devel)) == (150, 1795)


def test_all_problems_are_listed_and_none_follows_from_another(read):
    a1 = "T1\tProtein\nT2\tProtein 15 19\tp53\n"
    a2 = A2 + "E2\tX:T3 Of:E3\nE3\tX:T3 Of:E2\nE4\tX:T3 Of:E4 By:T9\nM1\tNegation E2\n"
    with pytest.raises(InputError) as caught:
        read(a1=a1, a2=a2)
    places = [f"{each.path.suffix}:{each.line}" for each in caught.value.problems]
    assert places == [".a1:1", ".a1:2", ".a2:5", ".a2:7", ".a2:7", ".a2:8"]


@pytest.mark.parametrize(("depth", "refused"), [(100, False), (101, True), (5_000, True)])
def test_nesting_has_a_limit(read, depth, refused):
    chain = "".join(f"E{n}\tBinding:T3 Theme:E{n - 1}\n" for n in range(depth, 1, -1))
    if refused:
        with pytest.raises(InputError, match=r"^[^\n]*past the limit of 100 levels$"):
            read(a2=chain + A2)
    else:
        assert len(read(a2=chain + A2).events) == depth


def test_windows_1252_is_read_and_damaged_utf8_is_not(read, tmp_path):
    document = read("“5 µM” p53", "T1\tDose 1 5\t5 µM", "", "cp1252")
    assert document.text == "“5 µM” p53"
    (tmp_path / "cut.txt").write_bytes("TNF-α\nIL-1β".encode()[:-1])
    with pytest.raises(InputError, match=r"cut\.txt:2: byte 0xce is not UTF-8"):
        read_document(tmp_path / "cut.txt")


def test_offsets_that_fit_two_places_are_refused(read):
    # In characters less the CR this is the second "a", and in bytes the first.
    with pytest.raises(InputError, match="a1:1: the offsets can be counted in two ways"):
        read("€\r\na--a", "T1\tX 5 6\ta", "")


def test_a_quote_may_have_its_line_break_or_other_accents(read):
    document = read("a Me\u0301ni\nT cell", "T1\tX 2 14\tMéni\nT cell\nT2\tX 0 1\ta", "")
    assert [(entity.start, entity.end) for entity in document.entities] == [(2, 14), (0, 1)]


@pytest.mark.parametrize(
    ("arguments", "roles", "written"),
    [
        ("Arg1:T1 Arg2:T2", [("Arg1", 1), ("Arg2", 1)], "Arg1:T1 Arg2:T2"),
        ("Arg1:T1 Arg1:T2", [("Arg1", 1), ("Arg1", 2)], "Arg1:T1 Arg1:T2"),
        ("Party:T1 Party:T2", [("Party", 1), ("Party", 2)], "Party:T1 Party2:T2"),
        ("Party2:T1 Party:T2", [("Party", 2), ("Party", 1)], "Party2:T1 Party:T2"),
        ("Theme1:T1 Site2:T2", [("Theme", 1), ("Site", 2)], "Theme:T1 Site2:T2"),
    ],
)
def test_a_number_after_a_role_is_a_repeat_or_a_part_of_its_name(read, arguments, roles, written):
    document = read(a2=f"Tb\tPact 6 11\nEfirst\tPact:Tb {arguments}\nA1\tConfidence Efirst High")
    assert [(filler.role, filler.number) for filler in document.events[0].arguments] == roles
    assert format_events(document).splitlines()[1:] == [
        f"Efirst\tPact:Tb {written}",
        "A1\tConfidence Efirst High",
    ]


def test_a_corpus_is_read_as_far_as_it_can_be(tmp_path):
    files = {
        "brat/v1.2 a.TXT": TEXT,
        "brat/v1.2 a.ANN": A2 + A1 + "R1\tNear Arg1:T1 Arg2:T2\n*\tAlias T1 T2\nA1\tMutant T1",
        "empty.txt": TEXT,
        "empty.ann": "",
        "task/1.txt": TEXT,
        "task/1.a1": A1,
        "task/1.a2": A2,
        "task/1.ann": A1,
        "bad.txt": TEXT,
        "bad.ann": "T1\tX\nT2\tX",
        "bare.txt": TEXT,
        "stray.a1": A1,
        "._empty.txt": "\0",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content.encode())
    corpus = read_corpus(tmp_path)
    assert list(corpus.documents) == ["brat/v1.2 a", "empty", "task/1"]
    brat, empty, task = corpus.documents.values()
    assert [each.type for each in brat.relations] == ["Near", "Alias"]
    assert (task, brat.events, empty.events) == (EXPECTED, EXPECTED.events, [])
    assert [entity.id for entity in brat.entities] == ["T4", "T1", "T2"]
    places = [(problem.path.name, problem.line) for problem in corpus.problems]
    assert places == [("bad.ann", 1), ("bad.ann", 2), ("bare.txt", None), ("stray.a1", None)]
    assert corpus.unused == {".ann files beside an .a2": 1}
