import gzip
import json
import tarfile
import warnings
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.collections import citation, pubmed, write

from spacy_joint_events.batch.reading import read_sources
from spacy_joint_events.errors import InputError
from spacy_joint_events.formats.decoding import decode
from spacy_joint_events.formats.reading_options import ReadingOptions

GREEK = "TNF-α induces IL-1β."
WESTERN = "éöµ±°×®“”’–—"
MARKS = {"cp1252": WESTERN, "utf-8": WESTERN + "αβκΔ≥→𝛼\u200b\u2009"}
WORDS = "IL-10 inhibits the expression of p53 in T cells (P<0.05) T1\tProtein 0 5\t".split(" ")


@pytest.fixture(autouse=True)
def _in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def texts(path, encoding=None):
    return [each.text for each in read_sources([path], options=ReadingOptions(encoding))]


@settings(max_examples=150)
@given(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]), st.data())
def test_short_texts_come_back_and_only_a_guess_is_warned_of(encoding, data):
    marks = st.sampled_from(MARKS.get(encoding, MARKS["utf-8"]))
    marked = data.draw(st.lists(st.tuples(st.sampled_from(WORDS), marks), min_size=1, max_size=3))
    text = " ".join(["We saw", *map("".join, marked)])
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert decode(text.encode(encoding), "a.txt") == text
    assert len(caught) == (encoding == "cp1252")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_needs_no_byte_order_mark(encoding):
    with pytest.warns(UserWarning, match="read as UTF-16"):
        assert texts(write("a.txt", GREEK.encode(encoding))) == [GREEK]
    line = json.dumps({"text": "𝛼" + GREEK}, ensure_ascii=False) + "\n"
    for shift in range(len(line)):
        data = (" " * shift + line * 40).encode(encoding)
        assert texts(write("a.jsonl", data)) == ["𝛼" + GREEK] * 40


def test_greek_that_passes_for_windows_1252_is_warned_of_and_can_be_named():
    path = Path(__file__).parents[1] / "faults" / "enc_cp1253.txt"
    with pytest.warns(UserWarning, match=r"enc_cp1253\.txt .*Windows-1252.*--encoding"):
        assert texts(path)[0].startswith("TNF-á")
    assert texts(path, "cp1253")[0].startswith("TNF-α induces IL-6 expression. IFN-γ")


FORMS = {
    "a.txt": GREEK,
    "a.jsonl": json.dumps({"text": GREEK}, ensure_ascii=False),
    "a.json": json.dumps([{"text": GREEK}], ensure_ascii=False),
    "a.pubtator": f"1|t|{GREEK}",
    "a.xml": pubmed(citation(1, GREEK)),
    "a.csv": f"id,text\n1,{GREEK}\n",
    "a.ris": f"TY  - JOUR\nTI  - {GREEK}\nER  - \n",
    "a.bib": f"@article{{a,\n title = {{{GREEK}}}\n}}\n",
    "a.nbib": f"PMID- 1\nTI  - {GREEK}\n",
    "a.html": f"<!DOCTYPE html><html><body><p>{GREEK}</p></body></html>",
}


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("encoding", ["cp1253", "shift_jis"])
def test_a_named_encoding_holds_in_every_format_and_leaves_unicode_alone(name, encoding):
    data = FORMS[name].encode(encoding)
    write(f"in/1{name}", data)
    write(f"in/2{name}.gz", gzip.compress(data))
    write(f"in/3{name}", FORMS[name])
    write(f"in/4{name}", FORMS[name].encode("utf-16"))
    with tarfile.open("in/5.tar", "w") as archive:
        archive.add(f"in/1{name}")
    assert texts("in", encoding) == [GREEK] * 5


def test_a_named_encoding_holds_across_the_chunks_of_a_large_file():
    records = [{"text": "αβγ" * n} for n in range(1, 300)]
    path = write("a.json", json.dumps(records, ensure_ascii=False).encode("shift_jis"))
    assert texts(path, "shift_jis") == [record["text"] for record in records]


def test_lines_are_told_one_by_one_with_one_warning():
    line = '{"text": "5 µM"}\n'
    path = write("a.jsonl", b'{"text": "A"}\n' + line.encode("cp1252") * 3 + line.encode())
    with pytest.warns(UserWarning, match="--encoding") as caught:
        assert texts(path) == ["A", *["5 µM"] * 4]
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        ("TNF-α\nIL-1β".encode()[:-1], "utf-8", "2: byte 0xce is not utf-8"),
        ("TNF-α\nIL-1β".encode()[:-1], None, "2: byte 0xce is not UTF-8"),
        (b"IL-2 binds \x81 IL-4.", None, "1: byte 0x81 is not Windows-1252: give --encoding"),
        (b"IL-2 binds\n\0 IL-4.", None, "2: a NUL byte"),
    ],
)
def test_bytes_that_are_no_text_are_refused_by_line(data, encoding, cause):
    with pytest.raises(InputError, match=f"a.txt:{cause}"):
        decode(data, "a.txt", encoding)
