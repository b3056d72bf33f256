import gzip
import io
import json
from importlib.resources import files
from pathlib import Path

import jsonschema
import networkx
import pandas
import pytest
from support.records import down, event, record, regulation, up, write_records

IDS = {"JAK2": ["3717"], "Jak-2": ["NCBIGene:3717"], "STAT1": ["6772", "UniProt:P42224"]}
PHOSPHORYLATION = event("Phosphorylation", "phosphate", ("Theme", "STAT1"), ("Site", "Tyr-701"))
EXPRESSION = event("Gene_expression", "output", ("Theme", "TNF α"))
RECORDS = [
    record(text, *events, id=name, db_ids=IDS)
    for name, text, *events in [
        ("11", "JAK2 adds phosphate to STAT1 Tyr-701.", up("adds", PHOSPHORYLATION, "JAK2")),
        ("12", "Jak-2 adds phosphate to STAT1 Tyr-701.", up("adds", PHOSPHORYLATION, "Jak-2")),
        ("PMC13", "IL-10 cuts TNF α output.", down("cuts", EXPRESSION, "IL-10", score=0.4)),
        ("14", "IL-4 won't stop JAK2.", down("stop", "JAK2", "IL-4", negated=True)),
        (
            "notes",
            "TRAF2 may bind CD40.",
            event("Binding", "bind", ("Theme", "TRAF2"), ("Theme", "CD40"), speculated=True),
        ),
        ("16", "CD40 affects IL-4.", regulation("Regulation", "affects", "IL-4", "CD40")),
        ("17", "Nothing happens."),
    ]
]
NAMES = '=HYPERLINK("x")', '"<b>&amp;]]>\t\x0b\u2028\ud800é'
AWKWARD = record(f"{NAMES[0]} stops\r\n{NAMES[1]}.", down("stops", NAMES[1], NAMES[0]), id="@a\nb")
PRINTED = '"<b>&amp;]]> é'


@pytest.fixture
def export(command):
    def run(*options, records=RECORDS):
        result = command("export", write_records("events.jsonl", records), *options)
        assert result.status == 0, result.err
        return result

    return run


@pytest.fixture
def indra(monkeypatch, tmp_path):
    # INDRA writes its settings to the home folder when it is imported.
    monkeypatch.setenv("HOME", str(tmp_path))
    return pytest.importorskip("indra.statements", reason="needs the package indra")


def table(text):
    return pandas.read_csv(io.StringIO(text), sep="\t", dtype={"document": str}, na_filter=False)


def test_tsv_is_read_by_pandas(export):
    result = export()
    rows = table(result.out)
    assert list(rows.iloc[0].items())[:12] == [
        ("subject", "JAK2"),
        ("relation", "increases_phosphorylation"),
        ("object", "STAT1"),
        ("site", "Tyr-701"),
        ("score", 0.9),
        ("document", "11"),
        ("sentence", RECORDS[0]["text"]),
        ("sign", 1),
        ("negated", False),
        ("speculated", False),
        ("subject_ids", "NCBIGene:3717"),
        ("object_ids", "NCBIGene:6772|UniProt:P42224"),
    ]
    assert list(rows.sign) == [1, 1, -1, -1, 0, 0]
    assert result.err == "Documents 7, edges 6\n"


@pytest.mark.parametrize(
    ("options", "documents"),
    [
        ("--negated drop", "11 12 PMC13 notes 16"),
        ("--negated only", "14"),
        ("--speculated only", "notes"),
        ("--negated drop --speculated drop --min-score 0.9", "11 12 16"),
    ],
)
def test_filters(export, options, documents):
    result = export(*options.split())
    assert list(table(result.out).document) == documents.split()
    assert f"filtered edges {6 - len(documents.split())}" in result.err


def test_a_csv_file_has_commas(export):
    records = [*RECORDS, AWKWARD]
    export("-o", "e.CSV", records=records)
    rows = pandas.read_csv("e.CSV", dtype={"document": str}, na_filter=False)
    assert rows.equals(table(export(records=records).out))


@pytest.mark.parametrize("options", [[], ["--merge"]])
def test_events_that_give_no_edge_are_counted(export, options):
    lone = record("Something cuts TNF α output.", down("cuts", EXPRESSION), id="lone")
    result = export(*options, records=[*RECORDS, lone, lone])
    assert "events with no edge 2, replaced documents 1" in result.err


def test_sif_has_each_line_once(export):
    export("-o", "g.sif")
    lines = pandas.read_csv("g.sif", sep="\t", names=["source", "relation", "target"])
    graph = networkx.from_pandas_edgelist(lines, edge_attr=True, create_using=networkx.MultiDiGraph)
    assert sorted(graph.edges(data="relation")) == [
        ("CD40", "IL-4", "regulates"),
        ("CD40", "TRAF2", "maybe_binds"),
        ("IL-10", "TNF α", "decreases_expression"),
        ("IL-4", "NCBIGene:3717", "not_decreases"),
        ("NCBIGene:3717", "NCBIGene:6772", "increases_phosphorylation"),
    ]
    assert "Jak-2\tincreases" in export("--format", "sif", "--nodes", "names").out


def test_signed_sif_is_read_by_corneto(export):
    corneto = pytest.importorskip("corneto.io", reason="needs the package corneto")
    result = export("-o", "g.sif", "--format", "signed-sif")
    graph = corneto.load_graph_from_sif("g.sif")
    edges = zip(graph.E, graph.get_attr_edges(), strict=True)
    assert [(*source, fields["interaction"], *target) for (source, target), fields in edges] == [
        ("NCBIGene:3717", 1, "NCBIGene:6772"),
        ("IL-10", -1, "TNF_α"),
    ]
    assert "binds 1, not_decreases 1, regulates 1" in result.err


def test_graphml_is_read_by_networkx(export):
    export("-o", "deep/g.graphml.gz")
    graph = networkx.read_graphml("deep/g.graphml.gz")
    assert (graph.is_directed(), len(graph), graph.number_of_edges()) == (True, 7, 6)
    assert graph.nodes["NCBIGene:3717"] == {
        "name": "JAK2",
        "type": "Protein",
        "ids": "NCBIGene:3717",
    }
    found = {fields["document"]: fields for *_, fields in graph.edges(data=True)}
    for row in table(export().out).to_dict("records"):
        assert found[row["document"]] == {name: cell for name, cell in row.items() if cell != ""}


def test_statements_are_read_by_indra(export, indra):
    from indra.statements.validate import assert_valid_statement

    result = export("-o", "s.json")
    schema = json.loads(files("indra").joinpath("resources/statements_schema.json").read_bytes())
    jsonschema.validate(json.loads(Path("s.json").read_text()), schema)
    statements = indra.stmts_from_json_file("s.json")
    for statement in statements:
        assert_valid_statement(statement)
    assert list(map(str, statements)) == [
        "Phosphorylation(JAK2(), STAT1(), Y, 701)",
        "Phosphorylation(Jak-2(), STAT1(), Y, 701)",
        "DecreaseAmount(IL-10(), TNF α())",
        "Inhibition(IL-4(), JAK2())",
        "Complex(TRAF2(), CD40())",
    ]
    assert statements[0].sub.db_refs == {"TEXT": "STAT1", "EGID": "6772", "UP": "P42224"}
    evidence = [statement.evidence[0] for statement in statements]
    assert [each.text for each in evidence] == [each["text"] for each in RECORDS[:5]]
    assert [each.pmid for each in evidence] == ["11", "12", None, "14", None]
    assert evidence[2].text_refs == {"PMCID": "PMC13"}
    assert [each.epistemics["negated"] for each in evidence] == [0, 0, 0, 1, 0]
    assert [each.epistemics["hypothesis"] for each in evidence] == [0, 0, 0, 0, 1]
    assert len({statement.uuid for statement in statements}) == 5
    assert "can't state these edges: regulates 1" in result.err


@pytest.mark.parametrize(
    ("verb", "process", "expected"),
    [
        (up, "Protein_catabolism", "DecreaseAmount"),
        (down, "Protein_catabolism", "IncreaseAmount"),
        (up, "Transcription", "IncreaseAmount"),
        (up, "Positive_regulation", "Activation"),
        (down, "Phosphorylation", "Dephosphorylation"),
        (down, "Deacetylation", "Acetylation"),
        (up, "Deubiquitination", "Deubiquitination"),
    ],
)
def test_statement_types(export, indra, verb, process, expected):
    records = [record("A v p B", verb("v", event(process, "p", ("Theme", "B")), "A"))]
    found = indra.stmts_from_json(json.loads(export("--format", "indra", records=records).out))
    assert list(map(str, found)) == [f"{expected}(A(), B())"]


def test_text_stays_text(export):
    def run(*options):
        return export(*options, records=[AWKWARD]).out

    assert len(run().splitlines()) == 2
    [row] = table(run()).to_dict("records")
    assert (row["subject"], row["object"], row["document"]) == (f"'{NAMES[0]}", PRINTED, "'@a b")
    assert run("--format", "sif") == f"{NAMES[0]}\tdecreases\t{PRINTED}\n"
    graph = networkx.parse_graphml(run("--format", "graphml"))
    assert list(graph.edges(data="sentence")) == [
        (NAMES[0], PRINTED, f"{NAMES[0]} stops {PRINTED}.")
    ]
    assert json.loads(run("--format", "indra"))[0]["obj"]["name"] == PRINTED


def test_no_edges_make_a_valid_file(export):
    def run(*options):
        return export(*options, records=RECORDS[-1:]).out

    assert table(run()).empty
    assert len(networkx.parse_graphml(run("--format", "graphml"))) == 0
    assert json.loads(run("--format", "indra")) == []


def test_updates_replace_and_delete(command):
    write_records("baseline.jsonl", [each | {"version": 1} for each in RECORDS])
    updates = [
        RECORDS[2] | {"id": "11", "version": 2},
        RECORDS[-1] | {"id": "12", "version": 1},
        {"id": "14", "version": 1, "deleted": True},
        {"id": "never seen", "version": 1, "deleted": True},
    ]
    inputs = "baseline.jsonl", write_records("updates.jsonl", updates)
    result = command("export", *inputs)
    rows = table(result.out)
    assert list(rows.document) == ["PMC13", "notes", "16", "11"]
    assert rows.subject.iloc[-1] == "IL-10"
    assert "deleted documents 1, replaced documents 2" in result.err
    assert len(table(command("export", *inputs, "--all-versions").out)) == 7


def test_from_text_to_edges(command):
    Path("a.txt").write_text("Cells were grown. IL-10 inhibits the expression of IL-2.")
    assert command("extract", "a.txt", "-o", "out", "--format", "jsonl").status == 0
    assert command("export", "out", "-o", "edges.tsv.gz").status == 0
    [row] = table(gzip.decompress(Path("edges.tsv.gz").read_bytes()).decode()).to_dict("records")
    assert (row["subject"], row["relation"], row["object"]) == (
        "IL-10",
        "decreases_expression",
        "IL-2",
    )
    assert row["sentence"] == "IL-10 inhibits the expression of IL-2."


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "bad.jsonl:1: not JSON"),
        (json.dumps(RECORDS[0] | {"entities": []}), "bad.jsonl:1: the record of '11' is malformed"),
        (json.dumps(RECORDS[0] | {"version": "new"}), "the version of '11' is not a whole number"),
    ],
)
def test_bad_input_leaves_earlier_output_alone(command, line, message):
    Path("bad.jsonl").write_text(line + "\n")
    Path("edges.tsv").write_text("earlier")
    result = command("export", write_records("good.jsonl", RECORDS), "bad.jsonl", "-o", "edges.tsv")
    assert result.status == 1
    assert message in result.err
    assert Path("edges.tsv").read_text() == "earlier"
    assert len(list(Path().iterdir())) == 3
    assert command("export", "good.jsonl", "bad.jsonl").out == ""


@pytest.mark.parametrize(
    ("source", "output", "message"),
    [
        ("events.jsonl", "events.jsonl", "an input too"),
        (".", "events.jsonl", "an input too"),
        ("events.jsonl", ".", "this is a folder"),
    ],
)
def test_an_input_is_never_the_output(command, source, output, message):
    write_records("events.jsonl", RECORDS)
    result = command("export", source, "-o", output)
    assert result.status == 1
    assert message in result.err


def test_a_link_is_written_through(export):
    Path("link.tsv").symlink_to("edges.tsv")
    export("-o", "link.tsv")
    assert len(table(Path("edges.tsv").read_text(encoding="utf-8"))) == 6
