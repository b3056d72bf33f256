"""Papers as PDF, Word and HTML, alone and in folders and archives."""

import gzip
import io
import sys
import zipfile

import pytest
from support.collections import SENTENCE, write
from support.reading import FAULTS, fault, ids, outline, read, sections, tarred, zipped

from spacy_joint_events.batch.reading import read_sources
from spacy_joint_events.formats import archives
from spacy_joint_events.formats.literature import paragraphs, pdf, word

pytest.importorskip("pypdfium2", reason="needs the documents extra")
docx = pytest.importorskip("docx", reason="needs the documents extra")
fpdf = pytest.importorskip("fpdf", reason="needs fpdf2")

pytestmark = pytest.mark.usefixtures("in_a_fresh_folder")

PDF = (FAULTS / "paper.pdf").read_bytes()
JATS = "<article><body><p>From XML.</p></body></article>"
REFERENCES = [
    "1. Example, A. JAK2 phosphorylates STAT5. J Ex 1, 2 (2001).",
    "2. Sample, B. MDM2 binds p53. J Ex 3, 4 (2002).",
]


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("paper.pdf", [f"{SENTENCE} CD40 binds TRAF2."]),
        ("pdfs.tar.gz", [f"{SENTENCE} CD40 binds TRAF2."]),
        ("paper.docx", ["CD40 binds TRAF2. STAT1 was not phosphorylated."]),
        ("paper.html", ["TNF-α induces IL-6 expression. CD40 binds TRAF2."]),
    ],
)
def test_a_paper_is_read_whatever_its_name(name, texts):
    assert [each.text for each in fault(name)] == texts
    assert [each.text for each in read((FAULTS / name).read_bytes())] == texts


def printed(*pages):
    """A page is a list of (left, top, size, text). What is between two ^ is raised."""
    document = fpdf.FPDF(unit="pt")
    for page in pages:
        document.add_page()
        for left, top, size, text in page:
            for number, part in enumerate(text.split("^")):
                document.set_font("Times", size=size * (0.65 if number % 2 else 1))
                document.text(left, top - 0.35 * size * (number % 2), part)
                left += document.get_string_width(part)
    return bytes(document.output())


def column(lines, left=50, top=100, size=10, step=12):
    return [(left, top + step * number, size, line) for number, line in enumerate(lines)]


def test_a_pdf_in_columns_gives_whole_sentences_and_no_references():
    def page(number, *parts):
        head = (50, 30, 8, "J Ex, https://doi.org/10.1000/x")
        return [head, *(line for part in parts for line in part), (300, 800, 8, str(number))]

    left = [
        "Results",
        "We found that IL-10 inhibits the ex-",
        "pression of IL-2^12,13^ and of the wild-",
        "type form, with Ca^2+^ in 10^5^ cells, and",
    ]
    right = ["CD40 binds TRAF2^7^. Then we saw that"]
    caption = ["Figure 1. A blot of the cells."]
    content = printed(
        page(
            1,
            [(50, 70, 16, "A study of cells")],
            column(left),
            column(right, 320),
            column(caption, 320, 400, 8),
        ),
        page(
            2,
            column(
                [
                    "STAT1 was not phosphorylated.",
                    "References",
                    *REFERENCES,
                    "Methods",
                    "Cells were grown.",
                ]
            ),
        ),
    )
    (paper,) = read(content, "a.pdf")
    assert sections(paper) == [
        ("title", None, "A study of cells"),
        (
            "body",
            "Results",
            "Results\n\nWe found that IL-10 inhibits the expression of IL-2 and of the wild-type "
            "form, with Ca2+ in 10^5 cells, and CD40 binds TRAF2. Then we saw that STAT1 was not "
            "phosphorylated.",
        ),
        ("caption", "Figure 1", caption[0]),
        ("body", "Methods", "Methods\n\nCells were grown."),
    ]
    assert paper.citation.doi == "10.1000/x"
    assert paper.origin.unused == {"paragraphs of reference lists": 2}


def test_a_manuscript_loses_its_line_numbers_and_references_with_no_heading():
    lines = [
        "In these cells we found that IL-10 inhibits the expression of",
        "IL-2, and that CD40 binds TRAF2.",
        *REFERENCES,
    ]
    numbers = column(map(str, range(41, 45)), left=25, step=24)
    for page in (
        [*numbers, *column(lines, step=24)],
        [each for pair in zip(numbers, column(lines, step=24), strict=True) for each in pair],
    ):
        assert read(printed(page))[0].text == " ".join(lines[:2])


def test_a_figure_does_not_end_a_list_of_references_and_steps_do_not_start_one():
    cited = [f"Example, {initial}. (2001). MDM2 binds p53." for initial in "ABCD"]
    kept = [
        "1. Buffer A: salt.",
        "2. Buffer B: sugar.",
        "Cyclin B, as in 2001, rose.",
        "Cyclin A, too (2002).",
    ]
    texts = [
        *kept[2:],
        *kept[:2],
        "Stir.",
        "References",
        *cited[:2],
        "Figure 1. A blot.",
        *cited[2:],
    ]
    (paper,) = read("".join(f"<p>{text}" for text in texts), "a.html")
    assert paper.text.split("\n\n") == [*kept[2:], *kept[:2], "Stir.", "Figure 1. A blot."]


def test_a_scanned_or_damaged_pdf_is_refused():
    scan = fpdf.FPDF()
    scan.add_page()
    scan.image(pytest.importorskip("PIL.Image").new("L", (20, 28)), 0, 0, scan.w, scan.h)
    scan.set_font("Times")
    scan.text(10, 10, "Downloaded from a library")
    assert "a scanned PDF" in outline(read(bytes(scan.output())))[0]
    assert "a PDF that can't be opened" in outline(read(PDF[:300]))[0]
    assert "did its download fail?" in outline(read("<!DOCTYPE html><p>Log in.", "a.pdf"))[0]


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def test_word_as_authors_write_it():
    document = docx.Document()
    document.add_heading("A study", 0)
    document.add_heading("Findings")
    paragraph = document.add_paragraph("TNF-")
    paragraph.add_run("a").font.name = "Symbol"
    paragraph.add_run(" induces IL-6")
    paragraph.add_run("4,5").font.superscript = True
    changes = (
        "<w:del {0}><w:r><w:delText> never</w:delText></w:r></w:del>",
        '<w:ins {0}><w:r><w:t xml:space="preserve"> and IL</w:t><w:noBreakHyphen/><w:t>1</w:t>'
        '<w:sym w:font="Symbol" w:char="F062"/><w:instrText>ADDIN</w:instrText></w:r></w:ins>',
    )
    for change in changes:
        paragraph._p.append(docx.oxml.parse_xml(change.format(docx.oxml.ns.nsdecls("w"))))
    document.add_table(1, 2).cell(0, 0).text = "CELL"
    for text in ("References", "Example A (2001) MDM2 binds p53.", "Figure 1. A blot."):
        document.add_paragraph(text)
    (paper,) = read(saved(document))
    assert sections(paper) == [
        ("title", None, "A study"),
        ("body", "Findings", "Findings\n\nTNF-α induces IL-6 and IL-1β"),
        ("caption", "Figure 1", "Figure 1. A blot."),
    ]
    assert paper.origin.unused == {"tables": 1, "paragraphs of reference lists": 1}


PAGE = """<!doctype html><html><head><meta name="citation_pmid" content="7">
<meta name="citation_doi" content="10.1000/x"><meta name="citation_date" content="2019/03/05">
<style>p {}</style></head><body><nav><a href="#r">References</a></nav><p>Log in</p>
<main><h1>A study</h1><ul><li>References</li></ul><h2>Abstract</h2>
<p>CD40 binds
<i>TRAF2</i><sup><a href="#b1">1</a></sup> and TR&#8203;AF3<a href="#b2">2</a>.&#8203;It needs
Ca<sup>2+</sup> and TGF-<math> <mi>β</mi> </math>1.<span hidden>HIDDEN</span>
<figure><figcaption>A blot.</figcaption></figure><table><tr><td>CELL</table>
<section class="ref-list"><ol><li>MDM2 binds p53.</ol></section>
<div class="similar-articles"><p>JAK2 binds STAT5.</div></main><footer>FOOT</footer>"""


def test_a_web_page_gives_its_paper_and_nothing_around_it():
    (paper,) = read(PAGE, "a.html")
    assert sections(paper) == [
        ("title", None, "A study"),
        (
            "abstract",
            "Abstract",
            "Abstract\n\nCD40 binds TRAF2 and TRAF3. It needs Ca2+ and TGF-β1.",
        ),
        ("caption", None, "A blot."),
    ]
    assert (ids(paper), paper.citation.date) == (("7", None, "10.1000/x"), "2019-03-05")


@pytest.mark.parametrize(
    ("content", "name", "told"),
    [
        ((FAULTS / "paper.rtf").read_bytes(), "a.txt", "RTF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "a.doc", "Word 97"),
        (b"\x89PNG\r\n\x1a\n" + bytes(20), "a", "a picture"),
        (zipped({"[Content_Types].xml": "", "ppt/a.xml": ""}), "a", "PowerPoint"),
        ("% Ours\n\\documentclass{article}", "a.tex", "LaTeX"),
        ("1: One A. A title. J Ex. 2019;1:1. doi: 10.1000/x.\nPMID: 7.\n", "a.txt", "summaries"),
        ((FAULTS / "pmc_err.xml").read_bytes(), "a.xml", "PMCID is not available: 12"),
        ("<pmc-articleset></pmc-articleset>", "a.xml", "no documents"),
        ("id,abstract\n", "a.csv", "no documents"),
        ('{"meta": {}, "results": []}', "a.json", 'no "text"'),
        (zipped({}), "a.zip", "no documents"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_what_gives_no_document_is_an_error_that_names_it(content, name, told):
    (failure,) = read(content, name)
    assert told in failure.error.cause


def test_a_missing_library_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    assert 'pip install "spacy-joint-events[documents]"' in outline(read(PDF))[0]


def test_a_zip_archive_is_read_and_a_damaged_file_costs_itself():
    assert outline(fault("texts.zip")) == ["90000001", "90000002"]
    files = {"b/1.txt": "B.", "a/1.txt": "A.", "__MACOSX/a/._1.txt": "\0", "c.pdf": PDF}
    assert outline(read(gzip.compress(zipped(files)))) == ["1", "b/1.txt", "c"]
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", "CD40 binds TRAF2.")
        archive.writestr("b.txt", "B.")
    damaged, whole = outline(read(file.getvalue().replace(b"TRAF2", b"TRAF6"), "a.zip"))
    assert damaged.startswith("a.zip/a.txt: the archive is damaged") and whole == "b"


MIXED = {
    "PMC1/a.pdf": PDF,
    "PMC1/b.nxml": JATS,
    "own/c.pdf": PDF,
    "own/c.txt": "From text.",
    "own/d.pdf": PDF,
    "own/counts.csv": "gene,n\nCD40,1\n",
    "own/edges.tsv": "subject\trelation\tobject\tsentence\nA\tbinds\tB\tA binds B.\n",
    "own/e.rtf": "{\\rtf1 }",
    "own/f.md": "No.",
    "own/papers.csv": "id,abstract\np,A.\n",
}
UNREAD = {"supplements": 1, "copies": 1, "tables": 2, "RTF": 1, ".md": 1}


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_gives_no_paper_twice_and_counts_the_rest_by_kind(pack):
    found = read(pack(MIXED))
    assert outline(found) == ["b", "c", "d", "p"] and found[1].text == "From text."
    assert {why.split()[0]: n for why, n in found[-1].origin.unused.items()} == UNREAD


def test_so_does_a_folder():
    for name, content in MIXED.items():
        write(f"in/{name}", content)
    with pytest.warns(UserWarning) as caught:
        assert outline(read_sources(["in"])) == ["b", "c", "d", "p"]
    (message,) = (str(each.message).partition(": ")[2] for each in caught)
    counts = (part.partition(" (")[0].split() for part in message.split("; "))
    assert {words[0]: int(words[-1]) for words in counts} == UNREAD


def test_each_limit_is_an_error_that_states_it(monkeypatch):
    monkeypatch.setattr(pdf, "MAX_PAGES", 1)
    assert "2 pages, and the limit is 1" in outline(read(printed([], [])))[0]
    monkeypatch.setattr(paragraphs, "MAX_CHARACTERS", 20)
    for name in ("paper.pdf", "paper.docx", "paper.html"):
        assert "limit of 20 characters" in outline(fault(name))[0]
    monkeypatch.setattr(word, "MAX_UNPACKED_BYTES", 1_000)
    assert "when unpacked, and the limit is 1,000" in outline(fault("paper.docx"))[0]
    monkeypatch.setattr(archives, "_ALLOWANCE", 0)
    for pack in (zipped, tarred):
        assert "when unpacked" in outline(read(pack({"a.txt": " " * 2_000_000})))[0]
