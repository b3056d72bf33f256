import pytest

from spacy_joint_events import InputError
from spacy_joint_events.events.annotation import Annotation, EventRecord, Filler, Mention
from spacy_joint_events.formats.files import text_files
from spacy_joint_events.formats.standoff import format_entities, format_events, read_document

TEXT = "TNF-α binds the p55 tail."
A1 = "T1\tProtein 0 5\tTNF-α\nT2\tProtein 16 19\tp55\n"
A2 = (
    "T3\tBinding 6 11\tbinds\nT4\tEntity 20 24\ttail\n"
    "E1\tBinding:T3 Theme:T1 Theme2:T2 Site2:T4\nM1\tNegation E1\n"
)
FILLERS = Filler("Theme", "T1"), Filler("Theme", "T2", 2), Filler("Site", "T4", 2)
EXPECTED = Annotation(
    TEXT,
    entities=[Mention("T1", "Protein", 0, 5), Mention("T2", "Protein", 16, 19)],
    sites=[Mention("T4", "Entity", 20, 24)],
    events=[EventRecord("E1", "Binding", Mention("T3", "Binding", 6, 11), FILLERS, ("Negation",))],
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
    annotation = Annotation("p53\r\ntail", [Mention("T1", "Protein", 0, 9)])
    assert read(annotation.text, format_entities(annotation), "").entities == annotation.entities


def test_devel_has_the_published_number_of_events_and_survives_a_round_trip(devel_folder, read):
    annotations = [read_document(path) for path in text_files(devel_folder)]
    assert (len(annotations), sum(len(each.events) for each in annotations)) == (150, 1795)
    for each in annotations:
        assert read(each.text, format_entities(each), format_events(each)) == each
