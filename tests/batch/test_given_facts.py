"""A file's names, entities and paper ids come through as they are, and its references don't."""

import json

import pytest
from support.collections import citation, pubmed
from support.reading import entities, fault, ids, outline, read, sections

from spacy_joint_events.data.codec import from_record, to_record
from spacy_joint_events.data.document import Citation, Deletion, Document
from spacy_joint_events.formats.literature import bioc
from spacy_joint_events.formats.literature.pubannotation import to_pubannotation

pytestmark = pytest.mark.usefixtures("in_a_fresh_folder")


@pytest.mark.parametrize("name", ["bioc_full.json", "oa_comm_txt.tar.gz", "pubtator3_full.json"])
def test_references_are_left_out_and_counted(name):
    paper = fault(name)[-1]
    assert "CD40 binds TRAF2." in paper.text and paper.origin.unused == {"references": 1}
    assert not any(word in paper.text for word in ("IL-10", "JAK2", "MDM2", "===="))


def test_the_text_of_pmc_has_any_line_ends():
    text = "==== Front\n10.1000/x\nA title\n==== Body\nA.\n==== Refs\nB.\n"
    for end in ("\n", "\r\n", "\r"):
        (paper,) = read(text.replace("\n", end), "PMC5.txt")
        assert (paper.text, ids(paper)) == ("A title\n\nA.", (None, "PMC5", "10.1000/x"))


def test_entities_after_a_list_of_references_keep_their_places():
    def passage(offset, kind, text):
        gene = {"infons": {"type": "Gene"}, "locations": [{"offset": offset, "length": 4}]}
        return {"offset": offset, "infons": {"type": kind}, "text": text, "annotations": [gene]}

    passages = [passage(0, "ref", "MDM2 " * 50), passage(251, "fig_caption", "CD40 rose.")]
    (paper,) = read(json.dumps({"id": "a", "passages": passages}))
    assert (paper.text.strip(), entities(paper)) == ("CD40 rose.", [("Gene", "CD40", None)])


def test_a_pmc_number_is_no_pmid():
    (full,), (annotated,) = fault("pubtator3_full.json"), fault("pubannotation_pmc.json")
    assert (full.id, full.paper_ids) == ("PMC3446384", ("22429397", "PMC3446384", ""))
    assert (annotated.id, annotated.paper_ids) == ("PMC3446384", ("", "PMC3446384", ""))
    xml = "<collection><source>{}</source><document><id>7</id></document></collection>"
    assert [(d.id, *ids(d)) for s in ("PMC", "PubMed", "") for d in read(xml.format(s))] == [
        ("PMC7", None, "PMC7", None),
        ("7", "7", None, None),
        ("7", None, None, None),
    ]


def test_pubmed_and_jats_have_their_own_ids_and_not_those_of_their_references():
    listed = '<ArticleIdList><ArticleId IdType="{}">{}</ArticleId></ArticleIdList>'
    cited = (
        f"<ReferenceList><Reference>{listed.format('doi', '10.1000/y')}</Reference></ReferenceList>"
    )
    data = f"<PubmedData>{listed.format('pmc', 'PMC5')}{cited}</PubmedData>"
    assert ids(read(pubmed(citation(1).replace("<PubmedData/>", data)))[0]) == ("1", "PMC5", None)
    own = {"pmid": "1", "pmc": "5", "doi": "10.1000/x"}
    meta = "".join(f'<article-id pub-id-type="{k}">{v}</article-id>' for k, v in own.items())
    (article,) = read(f"<article><front><article-meta>{meta}</article-meta></front></article>")
    assert ids(article) == ("1", "PMC5", "10.1000/x")


@pytest.mark.parametrize(
    ("name", "known", "source"),
    [
        ("PMC5", {"pmid": "1", "pmcid": "PMC5"}, ("PMC", "5")),
        ("1", {"pmid": "1", "pmcid": "PMC5", "doi": "10.1000/x"}, ("PubMed", "1")),
        ("key", {"pmid": "1"}, ("PubMed", "1")),
        ("3", {"doi": "10.1000/x"}, ("unknown", "3")),
    ],
)
def test_ids_come_back_from_each_output(name, known, source):
    document = Document("A.", id=name, citation=Citation(**known))
    annotated, record = to_pubannotation(document), to_record(document)
    assert (annotated["sourcedb"], annotated["sourceid"]) == source
    assert known.items() <= record.items() and from_record(record).citation == document.citation
    xml = bioc.HEADER + bioc.format_document(document) + bioc.FOOTER
    for (again,) in map(read, [json.dumps(annotated), json.dumps(record), xml]):
        assert (again.id, again.citation) == (name, document.citation)


def test_names_in_jats_stay_as_they_are_printed():
    assert fault("jats_names.nxml")[0].text.split("\n\n")[1:] == [
        "TNF-α induces the expression of IL-1β.",
        "CD40 binds TRAF2.",
        "JAK1 binds STAT1.",
        "JAK2 binds STAT3.",
        "Smad7 binds TGF-β1.",
    ]
    assert "IL-1β induces IL-6 expression. IFN-γ induces" in fault("tex_only.nxml")[0].text


@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ("&PHgr;&ohgr;&eegr;&Dgr;", "ΦωηΔ"),
        (
            r"NF-<inline-formula> <tex-math>$$\upkappa \hbox {B}$$</tex-math> </inline-formula>",
            "NF-κB",
        ),
        (r"<inline-formula><tex-math>${\rm Ca}^{2+}$</tex-math></inline-formula>", "Ca2+"),
        ("p53<sup>-/-,<xref ref-type='bibr'>4</xref></sup> mice", "p53-/- mice"),
        (
            "IL-2<bold><xref ref-type='bibr'>4</xref></bold> (Figure <xref>2</xref>)",
            "IL-2 (Figure 2)",
        ),
    ],
)
def test_other_spellings_in_jats(marked, text):
    doctype = '<!DOCTYPE article SYSTEM "JATS.dtd">'
    assert read(f"{doctype}<article><body><p>{marked}</p></body></article>")[0].text == text


def test_jats_loses_no_part_in_silence_and_leaks_no_index():
    (article,) = fault("jats_text.nxml")
    for kept in (
        *("SUBTITLE", "SUBART CD40 binds TRAF3.", "SUBBODY", "BACKSEC", "SUPPMEDIA", "TERMX"),
        *(
            "NF-κB and TNF-α and IL-1β and IFN-γ and α and α.",
            "NF-κB binds IκB.",
            "TGF-β1 activates",
        ),
        "IL-2 and p53 and p38 and Ca2+ and STAT3 and STAT1 and STAT5 and Akt Smith (2001).",
        *("INDEX CD40 binds TRAF2.", "FORM CD40 binds it."),
    ):
        assert kept in article.text
    assert not any(leaked in article.text for leaked in ("ALT", "graphical", "antigen", "\nLIC"))
    assert article.origin.unused == {"pictures within sentences": 1, "displayed formulae": 1}
    assert article.citation.date == fault("jats_supp.nxml")[0].citation.date == "2012-03-19"


def test_a_review_within_an_article_is_not_its_claim():
    body = "<body><p>{}</p></body>"
    review = f'<sub-article article-type="referee-report">{body.format("No.")}</sub-article>'
    (article,) = read(f"<article>{body.format('Ours.')}{review}</article>")
    assert article.text == "Ours." and sum(article.origin.unused.values()) == 1


def test_a_set_of_books():
    book, deletion = fault("book_document_set.xml")
    assert (book.id, sections(book)) == ("20301295", [("title", None, "CD40 binds TRAF2.")])
    assert deletion == Deletion("2", 1)


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("pubtator_bytes.txt", {"TNF-α": ["7"], "IL-6": ["7"]}),
        ("pt_ascii_quote.txt", {"TNF-α": ["7124"], "IL-6": ["3569"]}),
        ("bern2b.json", {"CD40": ["NCBIGene:958"], "TRAF2": ["NCBIGene:7186"]}),
        ("pubannotation_tracks.json", {"CD40": ["958"], "TRAF2": None}),
        ("pubannotation_bag.json", {"IL-2 and -4 receptors": None, "JAK1": None}),
    ],
)
def test_given_entities_are_kept(name, given):
    (document,) = fault(name)
    assert [each[1:] for each in entities(document)] == list(given.items())


@pytest.mark.parametrize(
    ("quote", "fits"), [("TNF-alpha", 1), ("TNF-?", 1), ("TNF-", 1), ("IFN-a", 0), ("TNF-beta", 0)]
)
def test_a_quote_in_ascii_still_has_to_fit(quote, fits):
    assert len(read(f"1|t|TNF-α rose.\n1\t0\t5\t{quote}\tGene\n")[0].entities) == fits


def test_what_two_tracks_mark_counts_once():
    def track(db_id):
        span = {"id": "T1", "span": {"begin": 0, "end": 4}, "obj": "Gene"}
        return {
            "denotations": [span],
            "attributes": [{"subj": "T1", "pred": "db_id", "obj": db_id}],
        }

    (document,) = read(json.dumps({"text": "CD40", "tracks": [track("958"), track("P25942")]}))
    assert entities(document) == [("Gene", "CD40", ["958", "P25942"])]
    (other,) = read(json.dumps({"id": "a", "text": "CD40", "annotations": [{"label": "good"}]}))
    assert other.is_raw and sum(other.origin.unused.values()) == 1 and outline([other]) == ["a"]
