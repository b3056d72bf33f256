"""Lists of papers, as PubMed, reference managers, spreadsheets and web services save them."""

import csv
import datetime
import gzip
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.reading import FAULTS, fault, ids, outline, read, sections

from spacy_joint_events.formats import streams
from spacy_joint_events.formats.literature import line_records

pytestmark = pytest.mark.usefixtures("in_a_fresh_folder")

TITLES = [
    "Interleukin signalling in resting and activated human T cells and the control of STAT3",
    "A study of B cells",
]
ABSTRACTS = [
    "We studied human T cells in culture for three days and found that IL-10 inhibits the "
    "expression of IL-2. In the same cells, TNF-α induces IL-6 expression.",
    "CD40 binds TRAF2. STAT1 was not phosphorylated.",
]
LISTS = {
    "pubmed-set.txt": "2019-03",
    "abstract-set.txt": "2019-03",
    "refs.ris": "2019",
    "refs.bib": None,
    "table.tsv": None,
    "table_titlerow.csv": None,
    "table.xlsx": None,
    "europepmc_results.json": "2019-03-01",
    "openalex.jsonl": "2019-03-01",
}


def texts(document):
    return [text for _, _, text in sections(document)]


@pytest.mark.parametrize("name", LISTS)
def test_a_list_gives_each_paper_with_its_id_date_title_and_abstract(name):
    if name.endswith("xlsx"):
        pytest.importorskip("openpyxl", reason="needs openpyxl")
    papers = fault(name)
    assert [paper.paper_ids[0] for paper in papers] == ["90000001", "90000002"]
    for paper, title, abstract in zip(papers, TITLES, ABSTRACTS, strict=True):
        assert [kind for kind, _, _ in sections(paper)] == ["title", "abstract"]
        assert (texts(paper)[0].rstrip("."), texts(paper)[1]) == (title, abstract)
        assert paper.citation.date == LISTS[name] and paper.id.endswith(paper.paper_ids[0])


@pytest.mark.parametrize("name", [name for name in LISTS if not name.endswith("xlsx")])
def test_name_encoding_and_line_ends_change_no_list(name):
    wanted, text = fault(name), (FAULTS / name).read_text(encoding="utf-8")
    assert read(text, "saved.txt") == wanted == read(gzip.compress(text.encode()), "saved")
    assert read(text.replace("\n", "\r\n").encode("utf-16"), name) == wanted
    assert read(("\n" + text.replace("\n", "\r")).encode("utf-8-sig"), name) == wanted


def test_the_csv_of_pubmed_has_only_titles_and_says_so():
    with pytest.warns(UserWarning, match="only titles are read"):
        first, second = fault("csv-set.csv")
    assert (second.id, second.text, second.citation.date) == (
        "90000002",
        "CD40 binds TRAF2",
        "2019",
    )
    assert ids(first) == ("90000001", None, "10.1000/x")


def test_lines_are_documents_on_request_and_a_list_of_ids_has_no_text():
    lines = fault("one_per_line.txt", lines=True)
    assert (len(lines), lines[2].id, lines[2].text) == (4, "one_per_line:3", "CD40 binds TRAF2")
    assert len(fault("one_per_line.txt")) == 1
    others = ["PMID\n90000001, 90000002", "PMC123456\n", "https://doi.org/10.1000/x\n10.1000/y\n"]
    for found in [fault("pmid-set.txt", lines=True), *(read(each, "a.csv") for each in others)]:
        assert "a list of ids, which has no text" in outline(found)[0]


@pytest.mark.parametrize(
    "text",
    [
        "Title, abstract, and keywords were searched.\nWe found IL-2, IL-4, and IL-6.\n",
        "1. Introduction\n\nIL-2 rose, as in PMID: 123.",
        "Abstract\nCD40 binds TRAF2.\nPMID: 12345678\n",
        "PT and TY - both patients - relapsed.",
        "2019",
    ],
)
def test_prose_is_no_list(text):
    assert [each.text for each in read(text, "a.txt")] == [text]


MEDLINE = """
PMID- 11
DP  - 1998 Dec-1999 Jan
TI  - [Not a
      tag]
TT  - Kein Tag.
LID - S0 [pii]
AID - 10.1000/a(1)b [doi]
PMC - PMC5
OAB - Anders.
OABL- ger
CIN - J Ex. 2001. doi: 10.1000/other. PMID: 99
PMID- 12
BTI - A book
OAB - Its aim.
OABL- eng
"""


def test_medline_has_ids_books_and_other_abstracts():
    paper, book = read(MEDLINE, "a.nbib")
    assert (paper.text, paper.citation.date) == ("[Not a tag]", "1998-12")
    assert ids(paper) == ("11", "PMC5", "10.1000/a(1)b")
    assert paper.origin.unused == {"second abstracts and translations": 1}
    assert (book.id, texts(book)) == ("12", ["A book", "Its aim."])


ABSTRACT_TEXT = """1. J Ex (Lond). 2023 Aug 24. doi: 10.1000/a. Online ahead
of print.

RETRACTED ARTICLE

A title.

[Article in French]

van der Berg A(#)(1), de la Cruz B(1); The Group.

Collaborators: One A, Two B.

Author information:
(1)An institute that studies how CD40 binds TRAF6.

Comment in
    J Ex. 2024 Jan;2:3. doi: 10.1000/comment.

BACKGROUND: IL-2-
dependent cells and T-
and B-cells grow.
RESULTS: CD40 binds TRAF2.

Publisher: En français.

© 2023. The Author(s).

DOI: 10.1000/a
PMCID: PMC7
PMID: 1 [Indexed for MEDLINE]

Conflict of interest statement: One author holds shares.
2. So does another.


2. A chapter.

One A.

In: A book [Internet]. Town: Press; 2024 Jan.

Its aim is short.

PMID: 2


3. J Ex. 1975;1:1.

No abstract.

[No authors listed]

PMID: 3


4. J Ex. 2001;1:1.

Cut
"""


def test_abstracts_as_text_lose_their_authors_notes_and_copyright():
    paper, chapter, bare, cut = read(ABSTRACT_TEXT)
    assert sections(paper) == [
        ("title", None, "A title."),
        ("abstract", "BACKGROUND", "IL-2-dependent cells and T- and B-cells grow."),
        ("abstract", "RESULTS", "CD40 binds TRAF2."),
    ]
    assert (ids(paper), paper.citation.date) == (("1", "PMC7", "10.1000/a"), "2023-08-24")
    assert (texts(chapter), chapter.citation.date) == (
        ["A chapter.", "Its aim is short."],
        "2024-01",
    )
    assert (bare.id, bare.text) == ("3", "No abstract.") and "is it cut?" in cut.error.cause


def ris(*lines):
    return "\n".join(["TY  - JOUR", "T1  - A title", *lines, "ER  -", ""])


@pytest.mark.parametrize(
    ("lines", "name", "pmid"),
    [
        (["AN  - 123", "DB  - Ovid MEDLINE(R)"], "123", "123"),
        (["AN  - 123", "DB  - Embase"], "Embase:123", None),
        (["AN  - 123", "DB  - PubMed Central"], "PMC123", None),
        (["AN  - 2001234567"], "accession:2001234567", None),
        (["AN  - WOS:1", "DO  - https://doi.org/10.1000/x"], "10.1000/x", None),
        (["DB  - Scopus", "C2  - 123"], "123", "123"),
        (["UR  - https://pubmed.ncbi.nlm.nih.gov/123/"], "123", "123"),
        ([], "input:1", None),
    ],
)
def test_an_accession_number_is_a_pmid_only_if_it_is_pubmeds(lines, name, pmid):
    (paper,) = read(ris(*lines))
    assert (paper.id, paper.citation.pmid) == (name, pmid)


def test_ris_as_databases_write_it_and_with_damage():
    whole = ris("N2  - CD40 <i>binds</i>", "TRAF2.", "KW  - a", "b", "PY  - 2019///", "DA  - Mar 5")
    content = f"Provider: A press\n\n1.\n{whole}\n2.\n{whole.removeprefix('T')}{whole}{whole[:-7]}"
    first, headless, third, cut = read(content)
    assert read(whole.replace("N2  -", "N2\xa0 –")) == [replace(first, id="input:1")]
    assert texts(first) == texts(third) == ["A title", "CD40 binds TRAF2."]
    assert first.citation.date == "2019-03-05"
    assert "no TY line" in headless.error.cause and "no ER line" in cut.error.cause


@pytest.mark.parametrize(
    "content",
    [
        "FN Web of Science\nVR 1.0\nPT J\nAU One, A\n   Two, B\nTI A\n   title\nAB It binds.\n"
        "CR Other, 2001, DOI 10.1000/y\nPD MAR 5\nPY 2019\nDI 10.1000/x\nPM 7\nER\n\nEF",
        "%0 Journal Article\n%T A title\n%D 2019\n%8 Mar 5\n%R 10.1000/x\n%M 7\n%X It\nbinds.\n",
        "Scopus\nEXPORT DATE: 1 May 2024\n\n@ARTICLE{k,\n\tTitle = {{A title}},\n\tyear = 2019, "
        'month = mar, day = "5",\n\tdoi = {10.1000/x}, note = {PMID: 7},\n'
        "\tkeywords = {a}, keywords = {b},\n\tabstract = {It\n  binds.}\n}\n",
        '{"resultList": {"result": [{"id": "7", "pmid": "7", "doi": "10.1000/x", "title": '
        '"A &lt;i&gt;title&lt;/i&gt;", "abstractText": "It binds.", "firstPublicationDate": '
        '"2019-03-05"}]}}',
        '{"total": 1,\n"data": [{"paperId": "f0", "externalIds": {"PubMed": "7", "DOI": '
        '"10.1000/x"}, "title": "A title", "abstract": "It binds.", "publicationDate": '
        '"2019-03-05"}]}',
        '{"meta": {}, "results": [{"ids": {"pmid": "7"}, "doi": "10.1000/x", "display_name": '
        '"A title", "publication_date": "2019-03-05", "abstract_inverted_index": '
        '{"binds.": [1], "It": [0]}}]}',
    ],
    ids=["wos", "endnote", "bibtex", "europe pmc", "semantic scholar", "openalex"],
)
def test_other_exports(content):
    (paper,) = read(content)
    assert (texts(paper), paper.citation.date) == (["A title", "It binds."], "2019-03-05")
    assert ids(paper) == ("7", None, "10.1000/x")


def test_bibtex_has_tex_and_a_bad_entry_costs_itself():
    title = r"{TNF}-$\alpha$ and {NF}-{\textkappa}{B} raise Ca$^{2+}$ by 50% in M{\"u}ller cells"
    abstract = (
        r"CD4\textsuperscript{+} \textit{IL-1$\upbeta$} (p {\textless} 0.05) costs \$5 & more"
    )
    entry = f"@article{{key,\n title = {{{title}}},\n abstract = {{{abstract}}}\n}}\n"
    bad, good = read(
        f"@string{{j = {{J}}}}\n@article{{bad,\n title = {{open,\n}}\n{entry}", "a.bib"
    )
    assert str(bad.error).startswith("a.bib:2: malformed") and good.id == "key"
    assert texts(good) == [
        "TNF-α and NF-κB raise Ca2+ by 50% in Müller cells",
        "CD4+ IL-1β (p < 0.05) costs $5 & more",
    ]


def test_a_record_past_the_limit_costs_only_itself(monkeypatch):
    monkeypatch.setattr(line_records, "MAX_RECORD_CHARACTERS", 100)
    found = read(ris("AN  - 1") + ris(*["KW  - a"] * 20) + ris("AN  - 3"))
    assert outline(found) == ["1", "input:5: a record of over 100 characters", "3"]


CELLS = st.text('ab ,;|\t"\nβ', max_size=12).map(lambda text: f"x{text}y")


@settings(max_examples=60)
@given(
    st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=4),
    st.sampled_from(",;\t|"),
    st.sampled_from([str.lower, str.upper, " {} ".format]),
    st.sampled_from([[], [["My search, March"], []], [["Title", "A search"]]]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_table_that_the_csv_module_writes(rows, separator, spell, above, quoting):
    file = io.StringIO()
    table = csv.writer(file, delimiter=separator, quoting=quoting)
    table.writerows([*above, map(spell, ["Notes", "PubMed ID", "Article Title", "Abstract"])])
    for number, row in enumerate(rows, start=1):
        table.writerows([["", number, *row], [""] * 4])
    found = [(paper.id, *texts(paper)) for paper in read(file.getvalue(), "a.csv")]
    assert found == [(str(number), *row) for number, row in enumerate(rows, start=1)]


def test_an_unclear_table_names_the_options_that_settle_it():
    tables = {
        f"Nr;Inhalt\nA1;{ABSTRACTS[0]}\n": ("inhalt", "nr"),
        f"key,title,notes\nA1,T,{ABSTRACTS[0].replace(',', '')}\n": ("Notes", None),
        f"A1\t{ABSTRACTS[0]}\n": ("2", "1"),
    }
    for table, (text, name) in tables.items():
        (message,) = outline(read(table, "a.csv"))
        assert "--text-column" in message and "--id-column" in message
        (paper,) = read(table, "a.csv", text_columns=(text,), id_column=name)
        assert paper.id == "A1" and paper.text.startswith("We studied")
    assert "no column is named 'x'" in outline(fault("table.tsv", id_column="x"))[0]


def test_a_bad_row_costs_only_itself():
    rows = [
        "id,text",
        '1,"Open',
        "2,Too, many",
        '3,"Two',
        'lines"',
        "4,NA",
        '5,"So" it is',
        "6.0,F",
    ]
    with pytest.warns(UserWarning, match="a.csv:6: no text, in 1 of its rows"):
        found = read("\n".join(rows), "a.csv")
    assert sorted(each.error.line for each in found if hasattr(each, "error")) == [2, 3]
    papers = {each.id: each.text for each in found if hasattr(each, "text")}
    assert papers == {"3": "Two\nlines", "5": "So it is", "6": "F"}
    unquoted = read('id\ttext\n1\t"Open\n2\tB.\n', "a.tsv")
    assert [each.text for each in unquoted] == ['"Open', "B."]


@pytest.mark.parametrize(
    ("cell", "pmid"),
    [("12,345,678", "12345678"), ("1.2345678E+07", "12345678"), ("1.23E+07", None), ("a 1", None)],
)
def test_an_id_that_a_spreadsheet_respelled_is_read_or_counted(cell, pmid):
    (paper,) = read(f"pmid\ttext\n{cell}\tA.", "a.tsv")
    assert paper.citation.pmid == pmid and bool(paper.origin.unused) == (pmid is None)


def test_the_tabbed_text_of_web_of_science_and_a_table_with_no_header():
    (paper,) = read("PT\tTI\tAB\tPY\tUT\nJ\tA\tB.\t2019\tWOS:1\t\n".encode("utf-16"), "saved.txt")
    assert (paper.id, texts(paper), paper.citation.date) == ("WOS:1", ["A", "B."], "2019")
    assert outline(read("a\tA.\nb\tB.", "a.txt", text_columns=("2",), id_column="1")) == ["a", "b"]


def test_rows_of_one_paper_do_not_replace_each_other():
    assert outline(read("pmid,sentence\n7,A.\n7,B.\n7,A.\n,C.", "a.csv")) == [
        "7",
        "7:3",
        "7",
        "a:5",
    ]


@pytest.mark.parametrize(
    ("cell", "date"),
    [
        ("2019/03/05", "2019-03-05"),
        ("5 Mar 2019", "2019-03-05"),
        ("03/05/2019", "2019"),
        ("", None),
    ],
)
def test_no_day_or_month_is_guessed(cell, date):
    assert read(f"date,text\n{cell},A.", "a.csv")[0].citation.date == date


def test_workbooks_of_both_formats_with_several_sheets():
    openpyxl, xlwt = (pytest.importorskip(m, reason=f"needs {m}") for m in ("openpyxl", "xlwt"))
    day = datetime.date(2019, 3, 5)
    sheets = {
        "Counts": [["gene", "n"], ["CD40", 1]],
        "Papers": [
            ["Found"],
            [],
            ["PMID", "Date", "Abstract"],
            [7.0, day, "A."],
            [None, None, "B."],
        ],
    }
    new, old, dated = openpyxl.Workbook(), xlwt.Workbook(), xlwt.easyxf(num_format_str="D-MMM-YY")
    for title, rows in sheets.items():
        sheet, old_sheet = new.create_sheet(title), old.add_sheet(title)
        for number, row in enumerate(rows):
            sheet.append(row)
            for place, value in enumerate(row):
                old_sheet.write(number, place, value, *[dated] * (value is day))
    for book, name in ((new, "a.xlsx"), (old, "a.xls")):
        book.save(file := io.BytesIO())
        with pytest.warns(UserWarning, match=r"\[Counts\].*This sheet is not read"):
            first, second = read(file.getvalue(), name)
        assert (first.id, first.citation.date, second.id) == ("7", "2019-03-05", "a:Papers:5")


def test_markup_goes_from_abstracts_unless_offsets_count_it():
    (paper,) = fault("html_in_abstract.jsonl")
    wanted = "abstract", "Results", "CD40 binds TRAF2. TNF-α induces IL-6 expression."
    assert sections(paper)[1] == wanted
    plain = "At p<0.05 and n>3, x<a and b>c in R&D."
    assert read(json.dumps({"abstract": plain}))[0].text == plain
    given = {"abstract": "<i>CD40</i>", "entities": [[3, 7, "Gene"]]}
    (paper,) = read(json.dumps(given))
    assert paper.quote(paper.entities[0]) == "CD40"


def test_nan_costs_no_document():
    assert [each.text for each in fault("nan.json")] == [
        "CD40 binds TRAF2.",
        "A study\nCD28 binds CD80.",
    ]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(["NaN", '"', "\\", "-Infinity", " "])), st.integers(1, 9))
def test_nan_in_a_string_stays_however_the_file_comes_in(words, size):
    text = "".join(words)
    records = [{"a": float("nan"), "text": text, "b": float("-inf")}] * 2
    readinto = streams.Stream.readinto
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(streams.Stream, "readinto", lambda s, to: readinto(s, memoryview(to)[:size]))
        assert [each.text for each in read(json.dumps(records), "a.json")] == [text] * 2
