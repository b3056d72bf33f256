import bz2
import gzip
import http.server
import io
import json
import tarfile
import threading
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin, Span
from support.collections import PUBTATOR, SENTENCE, citation, deletion, pubmed, write
from support.reading import entities, outline, read, sections

from spacy_joint_events.batch.reading import read_sources
from spacy_joint_events.data.document import Citation, Deletion, Document, Failure
from spacy_joint_events.formats import streams

pytestmark = pytest.mark.usefixtures("in_a_fresh_folder")


STRUCTURED = """<PubmedArticle><MedlineCitation><PMID Version="2">11</PMID>
<DateRevised><Year>2020</Year><Month>03</Month><Day>4</Day></DateRevised>
<Article><Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate>
</JournalIssue></Journal><ArticleTitle>Ca<sup>2+</sup> and <i>IL-1&#946;</i></ArticleTitle>
<Abstract><AbstractText Label="AIM">p &lt; 0.05<!-- <PubmedArticle> --> for
  <mml:math xmlns:mml="http://www.w3.org/1998/Math/MathML"><mml:mi>x</mml:mi></mml:math>.
</AbstractText><AbstractText Label="EMPTY"/><AbstractText Label="RESULTS">None.</AbstractText>
<CopyrightInformation>Ours.</CopyrightInformation></Abstract></Article>
<CommentsCorrectionsList><CommentsCorrections><PMID>99</PMID></CommentsCorrections>
</CommentsCorrectionsList></MedlineCitation></PubmedArticle>
"""
BOOK = """<PubmedBookArticle><BookDocument><PMID>13</PMID><Book><BookTitle>A book</BookTitle>
<PubDate><Year>2001</Year></PubDate></Book><Abstract><AbstractText>Its aim.</AbstractText>
</Abstract></BookDocument></PubmedBookArticle>
"""
PUBMED = pubmed(STRUCTURED, citation(12), BOOK, deletion(11, 5))

JATS = """<!DOCTYPE article PUBLIC "-//NLM//DTD JATS" "JATS-archivearticle1.dtd">
<article><front><article-meta><article-id pub-id-type="pmc">42</article-id>
<title-group><article-title>TNF&alpha;</article-title></title-group>
<pub-date><year>2012</year></pub-date><pub-date><day>3</day><month>2</month><year>2012</year></pub-date>
<abstract><p>In short.</p></abstract></article-meta></front>
<body><sec><title>Results</title>
<p>IL-2<sup><xref ref-type="bibr">12</xref></sup> rose <fig><label>Figure 1</label><caption>
<p>A blot.</p></caption></fig>and fell [<xref ref-type="bibr">3</xref>].</p>
<table-wrap><caption><p>Doses.</p></caption><table><tr><td><p>CELL</p></td></tr></table>
<table-wrap-foot><p>FOOT</p></table-wrap-foot></table-wrap></sec></body>
<back><ref-list><ref><article-title>CITED</article-title></ref></ref-list></back></article>
"""


def bioc_document(length=len):
    title, abstract = "Cytokines in β cells", "TNF-α inhibits IL-2."
    offset = length(title) + 1
    annotation = {
        "id": "0",
        "infons": {"type": "Gene", "identifier": "3558"},
        "text": "IL-2",
        "locations": [{"offset": offset + length("TNF-α inhibits "), "length": 4}],
    }
    passages = [
        {"infons": {"type": "title"}, "offset": 0, "text": title},
        {"infons": {"type": "abstract"}, "offset": offset, "text": abstract},
    ]
    passages[1]["annotations"] = [annotation]
    return {"id": "7", "passages": passages}


BIOC_XML = """<?xml version="1.0"?><!DOCTYPE collection SYSTEM "BioC.dtd"><collection><source/>
<document><id>7</id><passage><infon key="type">abstract</infon><offset>0</offset>
<sentence><offset>0</offset><text>Café.</text></sentence>
<sentence><offset>6</offset><text>IL-2 rose.</text><annotation id="a"><infon key="type">Gene</infon>
<infon key="NCBI Gene">3558</infon><location offset="6" length="4"/><text>IL-2</text></annotation>
</sentence></passage><relation id="r"/></document></collection>
"""
JSONL = '{"id": 1.0, "text": "Café."}\n\n{"text": "IL-2", "entities": [["0", 4.0, "Gene"]]}\n'


def test_pubmed_has_sections_versions_dates_books_and_deletions():
    structured, bare, book, *deletions = read(PUBMED)
    assert (structured.id, structured.citation) == (
        "11",
        Citation(2, "1998-12", "2020-03-04", "11"),
    )
    assert sections(structured) == [
        ("title", None, "Ca2+ and IL-1β"),
        ("abstract", "AIM", "p < 0.05 for x."),
        ("abstract", "RESULTS", "None."),
    ]
    assert (bare.text, bare.is_raw, bare.origin.line) == (SENTENCE, True, 13)
    assert (book.text, book.citation.date) == ("A book\n\nIts aim.", "2001")
    assert deletions == [Deletion("11", 1), Deletion("5", 1)]


def test_jats_has_sections_and_captions_but_no_tables_or_references():
    (article,) = read(JATS)
    assert (article.id, article.citation.date) == ("PMC42", "2012-02-03")
    assert sections(article) == [
        ("title", None, "TNFα"),
        ("abstract", None, "In short."),
        ("body", "Results", "Results\n\nIL-2 rose and fell [3]."),
        ("caption", "Figure 1", "A blot."),
        ("caption", None, "Doses."),
    ]


@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ("IL-2{1},{2}-{5} rose.{6}, {7} Then", "IL-2 rose. Then"),
        ("It rose [{1},{2}] (Li,{2003}; see {3}).", "It rose [1,2] (Li,2003; see 3)."),
    ],
)
def test_jats_leaves_out_citation_numbers_that_are_glued_on(marked, text):
    body = marked.replace("{", '<xref ref-type="bibr">').replace("}", "</xref>")
    assert read(f"<article><body><p>{body}</p></body></article>")[0].text == text


def test_jats_needs_neither_ids_nor_the_namespaces_of_its_dtd():
    math = "<mml:math><mml:mi>x</mml:mi><mml:annotation>TEX</mml:annotation></mml:math>"
    article = f'<article><body><p><uri xlink:href="a">See</uri> {math}.</p></body></article>'
    whole = f"<pmc-articleset>{article * 2}</pmc-articleset>"
    assert [(s.id, s.text) for s in read(whole)] == [("input", "See x."), ("input:2", "See x.")]
    assert "truncated" in outline(read(whole[:-5]))[-1]


@pytest.mark.parametrize(("title", "start"), [("Title. ", 7), ("Title. ", 8), ("Title.", 8)])
def test_pubtator_outlasts_spaces_added_to_its_title_or_stripped(title, start):
    (source,) = read(f"1|t|{title}\n1|a|IL-2 rose.\n1\t{start}\t{start + 4}\tIL-2\tGene\t3558\n")
    assert entities(source) == [("Gene", "IL-2", ["3558"])] and source.entities[0].start == start


@pytest.mark.parametrize("key", ["NCBI Gene identifier", "NCBI Taxonomy", "concept_id", "OMIM"])
def test_bioc_ids_have_many_names(key):
    (source,) = read(BIOC_XML.replace("NCBI Gene", key).replace(">Gene<", ">\n Gene\n<"))
    assert entities(source) == [("Gene", "IL-2", ["3558"])]


def test_json_as_other_tools_write_it():
    doc = spacy.blank("en")("CD40 binds TRAF2.")
    doc.ents = [Span(doc, 0, 1, "Gene")]
    doc.spans["sc"] = [Span(doc, 0, 1, "Gene", kb_id="958"), Span(doc, 2, 3, "Gene")]
    in_tokens = {"start": 2, "end": 3, "start_char": 11, "end_char": 16, "label": "Gene"}
    records = [
        doc.to_json(),
        {"title": "Left out.", "text": doc.text, "spans": [in_tokens]},
        {"title": "Alone.", "abstract": float("nan")},
        {"sourceid": "9", "divid": 0, "text": "A part."},
    ]
    from_spacy, titled, alone, part = read("\n".join(map(json.dumps, records)))
    assert entities(from_spacy) == [("Gene", "CD40", ["958"]), ("Gene", "TRAF2", None)]
    assert entities(titled) == [("Gene", "TRAF2", None)]
    assert (titled.origin.unused, alone.text, part.id) == (
        {"titles beside a text": 1},
        "Alone.",
        "9-0",
    )


def test_pubtator_keeps_its_offsets_and_counts_what_it_cannot_use():
    more = "7\t0\t4\tIL-4\tGene\t1\nnonsense\n8|t|No blank line before this\n8|a|\n"
    first, second = read(PUBTATOR.rstrip() + "\n" + more)
    assert [(e.start, e.end) for e in first.entities] == [(21, 26), (54, 58), (62, 66)]
    assert entities(first)[1] == ("Gene", "IL-2", ["3558", "16183"])
    assert (
        sorted(first.origin.unused.values()) == [1, 1, 1] and first.origin.unused["relations"] == 1
    )
    assert (second.id, second.is_raw, len(second.sections)) == ("8", True, 1)


@pytest.mark.parametrize("length", [len, lambda text: len(text.encode())])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda each: json.dumps({"source": "", "documents": [each, each]}),
        lambda each: json.dumps([{"documents": [each]}] * 2, indent=1),
        lambda each: json.dumps({"PubTator3": [each, each]}),
        lambda each: f"{json.dumps(each)}\n" * 2,
        lambda each: f"{json.dumps({'documents': [each]})}\n" * 2,
    ],
)
def test_bioc_json_in_any_wrapping_and_unit(wrap, length):
    found = [
        (entities(source), sections(source)[1]) for source in read(wrap(bioc_document(length)))
    ]
    assert found == [([("Gene", "IL-2", ["3558"])], ("abstract", None, "TNF-α inhibits IL-2."))] * 2


def test_bioc_xml_with_sentences():
    (source,) = read(BIOC_XML)
    assert (source.text, entities(source)) == ("Café. IL-2 rose.", [("Gene", "IL-2", ["3558"])])
    assert source.origin.unused == {"relations": 1}


def test_a_bad_json_line_costs_only_itself():
    lines = b'{"text": "\\ud800"}\n{"text": \n[1]\n{"id": "x"}\n{"text": "\xc3\xa9\xc3\xa9\xff"}\n'
    items = read(lines + JSONL.encode(), "in.jsonl")
    assert [each.partition(": ")[0] for each in outline(items)] == [
        *("in:1", "in.jsonl:2", "in.jsonl:3", "in.jsonl:4", "in.jsonl:5", "1", "in:8")
    ]
    assert (items[0].text, items[3].id, entities(items[-1])) == ("?", "x", [("Gene", "IL-2", None)])


def test_a_doc_bin_gives_its_entities_and_their_ids():
    nlp = spacy.blank("en")
    marked, plain = nlp(SENTENCE), nlp("Nothing.")
    marked.ents, marked._.doc_id = [Span(marked, 0, 1, "Gene", kb_id="3586")], "a"
    data = DocBin(docs=[marked, plain], store_user_data=True).to_bytes()
    first, second = read(data)
    assert (first.id, entities(first)) == ("a", [("Gene", "IL-10", ["3586"])])
    assert (second.id, second.text, second.is_raw) == ("input:2", "Nothing.", True)
    assert outline(read(data[:-20])) == ["input: the DocBin is damaged or truncated"]


SAMPLES = [PUBMED, JATS, PUBTATOR, BIOC_XML, JSONL, json.dumps(bioc_document(), indent=1)]


@pytest.mark.parametrize("content", SAMPLES, ids=range(len(SAMPLES)))
def test_name_compression_encoding_and_chunks_change_nothing(content, monkeypatch):
    def whole(data, name):
        documents = read(data, name)
        return [
            (d, d.is_raw, replace(d.origin, path="")) if isinstance(d, Document) else d
            for d in documents
        ]

    expected = whole(content, "a.dat")

    def same(data, name="a.dat"):
        return whole(data, name) == expected

    assert same(content, "a.txt") and same(gzip.compress(content.encode()), "a.gz")
    assert same(content.encode("utf-8-sig")) and same(content.encode("utf-16"))
    assert same(content.replace("\n", "\r\n"))
    assert len(read(content.replace("\n", "\r"))) == len(expected)
    monkeypatch.setattr(
        streams.Stream, "chunks", lambda self: iter(lambda: self.read(3) or b"", b"")
    )
    assert same(content)


@pytest.mark.parametrize(
    "text", ["", "[Effect of IL-2].", "<b>IL-2</b> rose.", '{"a": 1} is JSON.', "x^2 | t | y", "{"]
)
def test_text_that_looks_like_data_is_text(text):
    assert [source.text for source in read(text, "a.txt")] == [text]
    assert [source.text for source in read(gzip.compress(text.encode()), "a.txt.gz")] == [text]


def test_malformed_xml_costs_only_its_citation():
    items = read(pubmed(citation(1), citation(2, "R & D"), citation(3, "<i>"), citation(4)))
    assert [item.id for item in items] == ["1", "2", "3", "4"]
    assert [item.error.line for item in items if isinstance(item, Failure)] == [6, 8]
    whole, damaged, last = read(pubmed(citation(1), citation(2).removeprefix("<"), citation(3)))
    assert (whole.text, damaged.id, last.text) == (SENTENCE, "2", SENTENCE) and damaged.error


def test_joined_xml_files_are_read_on():
    assert outline(read(pubmed(citation(1)) + pubmed(citation(2)))) == ["1", "2"]
    assert outline(read(JATS * 2)) == ["PMC42"] * 2
    assert outline(read(pubmed())) == ["input: it has no documents"]


@settings(max_examples=60)
@given(st.data())
def test_a_cut_file_gives_its_whole_records_and_says_so(data):
    whole = pubmed(*(citation(n, f"Title {n**9}") for n in range(1, 30))).encode()
    if is_gzipped := data.draw(st.booleans()):
        whole = gzip.compress(whole)
    cut = whole[: data.draw(st.integers(150, len(whole) - 2))]
    *sources, failure = read(cut, "a.xml")
    readable = zlib.decompressobj(31).decompress(cut) if is_gzipped else cut
    assert outline(sources) == [str(n + 1) for n in range(readable.count(b"</PubmedArticle>"))]
    assert "truncated" in failure.error.cause


def test_cut_json_gives_the_documents_before_the_cut():
    *sources, failure = read(json.dumps({"documents": [bioc_document()] * 3})[:-30])
    assert outline(sources) == ["7", "7"] and "after 2 documents" in failure.error.cause


def test_no_dtd_is_fetched_and_no_entity_expanded(tmp_path):
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    own = write("own.txt", "FROM A FILE").resolve().as_uri()
    write("own.dtd", '<!ENTITY d "FROM A DTD">')
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        for dtd in (f"{url}dtd", (tmp_path / "own.dtd").as_uri()):
            declared = f'<!ENTITY f SYSTEM "{own}"><!ENTITY h SYSTEM "{url}entity">'
            doctype = f'<!DOCTYPE PubmedArticleSet SYSTEM "{dtd}" [{declared}]>'
            (source,) = read(pubmed(citation(1, "A &f;&h;&d; B"), doctype=doctype))
            assert (source.text, list(source.origin.unused.values())) == ("A B", [3])
        server.shutdown()
    assert asked == []


def test_a_tar_archive_is_read_without_unpacking():
    packed = io.BytesIO()
    files = {"p/a.nxml": JATS, "p/a.jpg": "\0", "p/b.xml": "<article><", "p/c": PUBTATOR}
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in files.items():
            archive.add(write(name, content))
    good, bad, unnamed = outline(items := read(packed.getvalue(), "bulk.tar.gz"))
    assert items[-1].origin.unused[".jpg files (in archives)"] == 1
    assert (good, unnamed) == ("PMC42", "7") and bad.startswith("bulk.tar.gz/p/b.xml:1: malformed")
    with pytest.warns(UserWarning, match=".jpg files 1"):
        assert "truncated" in outline(read(packed.getvalue()[:-9], "bulk.tar.gz"))[-1]


def test_a_folder_gives_its_documents_by_name_and_tells_of_the_rest():
    files = {"b.txt": "B.", "a/c": PUBTATOR, "notes.md": "No.", "x.md5": "0", ".hidden.txt": "No."}
    for name, content in {**files, "meta.json": '{"a": 1}', "empty.xml": ""}.items():
        write(f"in/{name}", content)
    with pytest.warns(UserWarning, match="meta.json"):
        assert outline(read_sources(["in"])) == ["7", "b", "in/empty.xml: the file is empty"]
    assert outline(read("<?xml version='1.0'?><svg/>")) == [
        "input: XML, but not PubMed, JATS, BioC, RSS or Atom"
    ]


def test_other_archives_and_linked_folders_are_not_passed_over_in_silence():
    write("in/a.txt", "A.")
    packed = write("in/b.xml.bz2", bz2.compress(PUBMED.encode()))
    Path("in/link").symlink_to(write("elsewhere/c.txt", "C.").parent.resolve())
    with pytest.warns(UserWarning, match="b.xml.bz2"), pytest.warns(UserWarning, match="a link"):
        assert outline(read_sources(["in", "in/link"])) == ["a", "c"]
    assert "not with gzip" in outline(read_sources([packed]))[0]


def test_records_with_no_id_in_files_of_one_name_are_told_apart():
    for name in ("in/a/part.jsonl", "in/b/part.jsonl", "in/other.jsonl"):
        write(name, '{"text": ""}')
    assert outline(read_sources(["in"])) == ["a/part.jsonl:1", "b/part.jsonl:1", "other:1"]


def test_a_failed_download_is_no_document():
    (failure,) = read(b"404 Not Found", "pubmed.xml.gz")
    assert "not in any format" in failure.error.cause
    with pytest.warns(UserWarning, match="read as plain text"):
        assert outline(read(SENTENCE, "a.xml")) == ["a"]


def test_raw_leaves_the_entities_out():
    (source,) = read_sources([write("a", PUBTATOR)], raw=True)
    assert source.is_raw and not source.entities


def test_the_samples_agree_with_each_other_and_with_the_bioc_library(corpora):
    bioc = pytest.importorskip("bioc", reason="needs bioc")
    samples = corpora.parent / "samples"
    everything = list(read_sources([samples]))
    assert len(everything) == 18 and all(isinstance(item, Document) for item in everything)
    for path in samples.glob("bioc/*.xml"):
        names = [path, path.with_suffix(".json"), samples / "pubtator" / f"{path.stem}.txt"]
        xml, as_json, pubtator = read_sources(names)
        assert entities(xml) == entities(as_json) and xml.text.split() == pubtator.text.split()
        (document,) = bioc.biocxml.loads(path.read_text(encoding="utf-8")).documents
        spans = [each.total_span for passage in document.passages for each in passage.annotations]
        assert [(e.start, e.end) for e in xml.entities] == [(s.offset, s.end) for s in spans]
