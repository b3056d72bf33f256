import math
import random
from collections import defaultdict
from itertools import permutations

import networkx
import pytest
from support.feeds import paper
from support.graphs import PAPERS, claim, random_claim, said

from spacy_joint_events import Collection, JointEventsError


def filled(papers, path=None):
    collection = Collection(path)
    for each in papers:
        collection.add(each)
    return collection


@pytest.fixture
def papers():
    with filled(PAPERS) as collection:
        yield collection


@pytest.mark.parametrize(
    "name",
    ["TP53", "p53", " P-53 ", "ncbigene:7157", "HGNC:11998", "7157", "P04637", "tumor protein p53"],
)
@pytest.mark.filterwarnings("ignore:No document has the name")
def test_an_entity_is_any_of_its_names_and_ids(papers, name):
    assert said(papers.search(name)) == [
        "MDM2 decreases TP53",
        "ATM increases_phosphorylation TP53",
        "TP53 increases CDKN1A",
        "TP53 binds MDM2",
    ]


def test_an_edge_has_its_counts_and_its_best_sentence(papers):
    (edge,) = papers.search(from_="MDM2", to="p53", relation="decreases")
    assert edge["belief"] == pytest.approx(1 - 0.2 * 0.5)
    counts = [edge[f"n_{name}"] for name in ("documents", "supporting", "opposite", "negated")]
    assert counts == [4, 2, 1, 1]
    assert (edge["sentence"], edge["document"]) == ("MDM2 inhibits p53.", "101")
    assert [(each["document"], each["stance"]) for each in papers.evidence(edge["evidence"])] == [
        ("101", "supporting"),
        ("102", "supporting"),
        ("103", "opposite"),
        ("104", "negated"),
    ]


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ({"to": "p53"}, "MDM2 decreases TP53, ATM increases_phosphorylation TP53"),
        ({"from_": "p53"}, "TP53 increases CDKN1A"),
        ({"to": "p53", "relation": "binds"}, "MDM2 binds TP53"),
        ({"from_": "p53", "to": "MDM2"}, "TP53 binds MDM2"),
        ({"term": "MDM2", "to": "p53"}, "MDM2 decreases TP53, MDM2 binds TP53"),
        ({"term": "MDM2", "type": "drug"}, "nutlin 3 decreases MDM2"),
        ({"term": "nutlin", "type": "Chemical"}, ""),
        ({"to": "p53", "relation": ["phosphorylation"]}, "ATM increases_phosphorylation TP53"),
        ({"to": "p53", "direct": True}, "ATM increases_phosphorylation TP53"),
        ({"species": "mouse"}, "MDM2 decreases TP53"),
        ({"species": "NCBITaxon:10090"}, "MDM2 decreases TP53"),
        ({"since": "2020-06"}, "MDM2 increases TP53"),
        ({"to": "p53", "until": 2000}, "ATM increases_phosphorylation TP53"),
        ({"species": "Mus musculus"}, "MDM2 decreases TP53"),
        ({"to": "p53", "relation": "inhibits"}, "MDM2 decreases TP53"),
        ({"to": "p53", "relation": "positive"}, "ATM increases_phosphorylation TP53"),
        ({"min_documents": 2}, "MDM2 decreases TP53"),
        ({"term": "p21", "min_score": 0.65}, "MAPK3/MAPK1 decreases CDKN1A"),
        ({"disputed": True}, "MDM2 decreases TP53"),
        ({"from_": "ERK"}, ""),
        ({"from_": "ERK", "members": True}, "MAPK1 increases ELK1, MAPK3/MAPK1 decreases CDKN1A"),
        ({"from_": "MEK", "members": True}, "MAP2K1 increases_phosphorylation ERK"),
        ({"from_": "MAPK1"}, "MAPK1 increases ELK1, MAPK3/MAPK1 decreases CDKN1A"),
        ({"from_": "ERK1"}, "MAPK3/MAPK1 decreases CDKN1A"),
    ],
)
@pytest.mark.filterwarnings("ignore:No document has the name")
def test_directions_filters_and_families(papers, options, wanted):
    assert ", ".join(said(papers.search(**options))) == wanted


def test_a_path_has_the_product_of_its_signs(papers):
    assert papers.search(from_="nutlin", to="p21", steps=2) == []
    edges = papers.search(from_="nutlin", to="p21", steps=3)
    assert said(edges[:3]) == [
        "nutlin 3 decreases MDM2",
        "MDM2 decreases TP53",
        "TP53 increases CDKN1A",
    ]
    assert [(edge["path"], edge["path_sign"]) for edge in edges] == [(1, 1)] * 3 + [(2, 0)] * 3


def test_a_path_goes_through_a_list_of_genes_and_has_no_sign_through_ubiquitination(papers):
    papers.add(claim("a", "ATM activates ERK1/2"))
    edges = papers.search(from_="ATM", to="ELK1", steps=3)
    assert said(edges) == ["ATM increases MAPK3/MAPK1", "MAPK1 increases ELK1"]
    marking = claim("b", "nutlin phosphorylates MAPK1")
    marking["events"][0]["type"] = "Ubiquitination"
    papers.add(marking)
    assert [edge["path_sign"] for edge in papers.search(from_="nutlin", to="ELK1", steps=2)] == [
        0,
        0,
    ]


def test_a_name_that_no_paper_has_is_not_taken_for_a_gene_that_seldom_bears_it():
    genes = {"EPHB2": 2048, "SYT1": 6857, "CA2": 760, "AKT1": 207, "AKT2": 208}
    with Collection() as collection:
        for gene, number in genes.items():
            own = claim(gene, f"{gene} activates ELK1")
            own["entities"][1] |= {"db_ids": [f"NCBIGene:{number}"], "name": gene}
            collection.add(own)
        for name in "ERK", "p65", "Ca2+", "AKT":
            with pytest.raises(
                JointEventsError, match="--members finds" if name == "AKT" else "No entity"
            ):
                collection.search(name)
        assert said(collection.search("AKT", members=True)) == [
            "AKT1 increases ELK1",
            "AKT2 increases ELK1",
        ]


def test_papers_without_ids_are_found_by_any_name_too():
    with filled([paper("a", "Interleukin-4", "p53"), paper("b", "IL-4", "TNF-α")]) as collection:
        assert [len(collection.search(name)) for name in ("NCBIGene:3565", "IL4")] == [2, 2]
        with pytest.warns(UserWarning, match="'TP53', which is taken for p53"):
            assert [edge["document"] for edge in collection.search("TP53")] == ["a"]
        with pytest.warns(UserWarning, match="has a date"):
            assert collection.search(since="2000") == []


def test_unknown_and_ambiguous_names_get_suggestions(papers):
    with pytest.raises(
        JointEventsError, match=r"called 'MDM22'.*\n  MDM2 #\d+ \(Protein, NCBIGene:4193"
    ):
        papers.search("MDM22")
    for name, gene in ("a", 1), ("b", 2):
        twin = claim(name, "Twin activates ATM")
        twin["entities"][1]["db_ids"] = [f"NCBIGene:{gene}"]
        papers.add(twin)
    with pytest.raises(JointEventsError, match="several") as error:
        papers.search("twin")
    second = error.value.suggestions[1]
    assert [edge["document"] for edge in papers.search(f"Twin #{second.id}")] == ["b"]
    with pytest.warns(UserWarning, match="relation 'eats'.*decreases"):
        assert papers.search(relation="eats") == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"term": " "}, "empty"),
        ({"term": "x" * 501}, "at most 500"),
        ({"term": "p53", "steps": 2}, "both its ends"),
        ({"from_": "p53", "to": "ATM", "steps": 4}, "from 1 to 3"),
        ({"term": "p53", "from_": "p53", "to": "ATM"}, "at most two"),
        ({"since": "2020", "until": "2010"}, "is after"),
        ({"term": 7157}, "is a string"),
        ({"since": "2020-13"}, "takes a date"),
        ({"term": "'; DROP TABLE edges; --\0\ud800%"}, "No entity"),
        ({"term": "#99999999999999999999999"}, "No entity"),
    ],
)
def test_a_bad_query_is_explained(papers, options, cause):
    with pytest.raises(JointEventsError, match=cause):
        papers.search(**options)


def test_one_paper_counts_once_however_often_it_comes():
    long = "Some words. " * 50
    twice = [
        claim(name, "ATM activates p53", score=0.5, paper={"pmid": "7"}) for name in ("7", "PMC1")
    ]
    copies = [claim(name, "ATM inhibits p21", lead=long, score=0.5) for name in "ab"]
    others = [claim(name, "ATM binds MDM2", score=0.5) for name in "cd"]
    with filled([*twice, *copies, *others]) as collection:
        assert [(e["belief"], e["n_documents"]) for e in collection.search()] == [
            (0.75, 2),
            (0.5, 2),
            (0.5, 2),
        ]
        collection.mark(collection.search(to="p53")[0]["evidence"], "wrong")
        assert collection.search(to="p53") == []


def test_a_mark_outlives_a_revision_and_can_be_taken_back(papers):
    (edge,) = papers.search(from_="p53")
    papers.mark(edge["evidence"], "wrong")
    assert papers.search(from_="p53") == [] == papers.search(from_="ATM", to="p21", steps=2)
    assert papers.add(claim("106", "p53 activates p21", "1994", score=0.7)) == "replaced"
    assert papers.search(from_="p53") == []
    assert [each["mark"] for each in papers.evidence(edge["evidence"])] == ["wrong"]
    assert "p53 increases p21" not in papers.page()
    papers.mark(edge["evidence"], "right")
    assert [each["belief"] for each in papers.search(from_="p53", min_score=1)] == [0.95]
    papers.mark(edge["evidence"], None)
    assert [each["belief"] for each in papers.search(from_="p53")] == [0.7]
    assert "p53 increases p21" in papers.page()
    for name, verdict in (edge["evidence"], "maybe"), ("nothing", "wrong"):
        with pytest.raises(JointEventsError):
            papers.mark(name, verdict)


def by_brute_force(claims, same, keeps):
    """Each edge's sign, belief and number of documents, straight from the records."""
    groups = defaultdict(list)
    for each in filter(keeps, claims):
        subject, verb, target = (
            same.get(word, word) for word in each["text"].replace(".", " ").split()[:3]
        )
        ends = tuple(sorted([subject, target])) if verb == "binds" else (subject, target)
        sign = {"inhibits": -1, "binds": 0}.get(verb, 1)
        groups[(*ends, verb.replace("inhibits", "activates"))].append(
            (sign, each["events"][0], each)
        )
    for key, own in groups.items():
        own.sort(key=lambda each: each[2]["date"] or "9999")
        signs = [s for s, e, _ in own if not (e["negated"] or e["speculated"])] or [
            s for s, _, _ in own
        ]
        sign = max(signs, key=signs.count)
        chances = [
            min(e["score"], 0.95) / (1 + e["speculated"])
            for s, e, _ in own
            if s == sign and not e["negated"]
        ]
        yield key, sign, 1 - math.prod(1 - each for each in chances), len(own)


FILTERS = [
    ({}, lambda each: True),
    ({"min_score": 0.6}, lambda each: each["events"][0]["score"] >= 0.6),
    ({"species": "mice"}, lambda each: "mice" in each["text"]),
    ({"since": "2010-06"}, lambda each: each["date"] in ("2010-07-01", "2020")),
]


@pytest.mark.parametrize("seed", range(6))
def test_after_any_history_the_edges_are_those_of_the_current_papers(seed):
    rng, current, same = random.Random(seed), {}, {}
    with Collection() as collection:
        for step in range(70):
            name = str(rng.randrange(45))
            if step == 40:
                collection.add_aliases([["Ax1", "Bx1"]])
                same = {"Ax1": "Ax1", "Bx1": "Ax1"}
            elif name in current and rng.random() < 0.3:
                collection.remove(current.pop(name)["id"])
            elif name in current and rng.random() < 0.3:
                edges = (e for e in collection.search() for e in collection.evidence(e["evidence"]))
                collection.mark(next(e["id"] for e in edges if e["document"] == name), "wrong")
                del current[name]
            else:
                new = random_claim(rng, name, "A C D E" if step % 2 else "B C D E")
                new["text"] = new["text"][:-1] + f" {step}."
                collection.add(new)
                current.pop(name, None)
                current[name] = new
        for options, keeps in FILTERS:
            found, claims = collection.search(**options), [*current.values()]
            wanted = [*by_brute_force(claims, same, keeps)]
            beliefs = [edge["belief"] for edge in found]
            assert beliefs == sorted(beliefs, reverse=True)
            assert beliefs == pytest.approx(sorted((w[2] for w in wanted), reverse=True), abs=0.001)
            counted = sorted((edge["sign"], edge["n_documents"]) for edge in found)
            assert counted == sorted((sign, documents) for _, sign, _, documents in wanted)
            assert collection.search(limit=3, **options) == found[:3]
            own = [e for e in found if "Cx1" in (e["subject"], e["object"])]
            assert [e["evidence"] for e in collection.search("Cx1", **options)] == [
                e["evidence"] for e in own
            ]
        for number in range(45):
            collection.remove(str(number))
        for table in "edges", "evidence", "counts", "papers":
            assert collection._store.column(f"SELECT count(*) FROM {table}") == [0]


@pytest.mark.parametrize("seed", range(3))
def test_paths_are_the_shortest_that_networkx_finds(seed):
    rng, graph = random.Random(seed), networkx.DiGraph()
    claims = [random_claim(rng, str(n), " ".join("ABCDEFGHIJK")) for n in range(20)]
    for each in claims:
        subject, verb, target = each["text"].strip(".").split()[:3]
        graph.add_nodes_from([subject, target])
        if not each["events"][0]["negated"] and each["events"][0]["score"] >= 0.5:
            graph.add_edges_from([(subject, target), (target, subject)][: 1 + (verb == "binds")])
    lengths = set()
    with filled(claims) as collection:
        for source, target in permutations(graph, 2):
            routes = defaultdict(lambda: [source])  # noqa: B023
            for edge in collection.search(from_=source, to=target, steps=3, min_score=0.5):
                assert edge["subject"] == routes[edge["path"]][-1]
                routes[edge["path"]].append(edge["object"])
            is_joined = networkx.has_path(graph, source, target)
            wanted = networkx.all_shortest_paths(graph, source, target) if is_joined else []
            assert {*map(tuple, routes.values())} == {
                tuple(each) for each in wanted if len(each) <= 4
            }
            lengths.update(map(len, routes.values()))
    assert lengths == {2, 3, 4}
