import shutil
from contextlib import closing
from pathlib import Path
from urllib.parse import urldefrag

import lxml.html
import pytest
from support.graphs import claim

from spacy_joint_events import Collection
from spacy_joint_events.collection.store.contents import Store

pytest.importorskip("flask", reason="needs the explorer extra")

from spacy_joint_events.explorer.app import make_app
from spacy_joint_events.explorer.source import Source

STORED = Path(__file__).parent.parent / "release" / "stored"


def client_of(path, wait=5):
    return make_app(Source(Path(path), wait), ["Lab.example"]).test_client()


def page_at(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    return lxml.html.fromstring(response.text)


def form_of(client, name):
    address = page_at(client, f"/?from={name}").xpath('//a[@class="evidence"]/@href')[0]
    return dict(page_at(client, address).xpath('//form[@method="post"]')[0].fields) | {
        "verdict": "wrong"
    }


def crawl(client):
    """Every page that links lead to, but for those that only filter another."""
    waiting, pages = ["/"], {}
    for address in waiting:
        pages[address] = page = page_at(client, address)
        links = (urldefrag(each).url for each in page.xpath("//a[not(@download)]/@href"))
        waiting += {each for each in links if each.startswith("/") and "&" not in each} - {*waiting}
    return pages


def test_every_link_leads_to_a_page_where_text_is_text(store):
    pages = crawl(client_of(store))
    assert {address[:5] for address in pages} >= {"/?q=T", "/?to=", "/edge", "/pape", "/mark"}
    assert sum("onerror" in page.text_content() for page in pages.values()) > 5
    for page in pages.values():
        assert not page.xpath("//img | //*[@onerror] | //script[not(@src='/static/explorer.js')]")
        assert all(link.startswith(("/", "https://", "data:,")) for link in page.xpath("//@href"))
        assert len(page.xpath("//head/title")) == 1


def test_the_api_gives_what_python_gives(store):
    client = client_of(store)
    with Collection(store) as papers:
        edges = papers.search(to="p53", since="2000", relation=["decreases", "binds"])
        evidence = papers.evidence(edges[0]["evidence"])
    answer = client.get("/api/search?to=p53&since=2000&relation=decreases&relation=binds").json
    assert (answer["edges"], answer["entities"][0]["name"]) == (edges, "TP53")
    assert client.get(f"/api/evidence/{edges[0]['evidence']}").json == {"evidence": evidence}
    assert client.get("/api/paper?id=105").json["text"] == "ATM phosphorylates p53."
    assert [e["term"] for e in client.get("/api/complete?q=md").json["entities"]] == ["MDM2"]
    table = client.get("/download?to=p53&direct=1&format=sif").text
    assert table == "NCBIGene:472\tincreases_phosphorylation\tNCBIGene:7157\n"


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("/api/search?q=MDM22", 404, '"name":"MDM2"'),
        ("/?to=MDM22", 404, 'href="/?to=MDM2"'),
        ("/?q=p53&min_score=nan", 400, "from 0 to 1"),
        ("/api/search?steps=two", 400, "takes a number"),
        ("/api/search?limit=99999999", 400, "limit is from"),
        ("/download?format=exe", 400, "one of tsv"),
        ("/edge/%FF%00", 404, "No evidence"),
        ("/paper?id=nobody", 404, "no paper"),
        (f"/story/{'9' * 30}", 404, "no story"),
        ("/static/../templates/macros.html", 404, "not found"),
    ],
)
def test_a_bad_request_is_explained(store, address, status, cause):
    response = client_of(store).get(address)
    assert (response.status_code, cause in response.text) == (status, True)


def test_only_its_own_names_are_answered(store):
    client = client_of(store)
    for host, status in {
        "localhost:8750": 200,
        "127.0.0.1": 200,
        "[::1]:1": 200,
        "lab.example:80": 200,
        "other.example": 400,
        "localhost.other.example": 400,
        "other.example@localhost": 400,
        "127.0.0.1.other.example": 400,
        "": 400,
    }.items():
        response = client.get("/api/search?q=p53", headers={"Host": host})
        assert (response.status_code, "MDM2" in response.text) == (status, status == 200), host


def test_marks_are_taken_only_from_its_own_pages(store):
    client = client_of(store)
    form, before = form_of(client, "ATM"), store.read_bytes()
    for data, origin in (
        (form | {"token": "é"}, None),
        ({"evidence": form["evidence"]}, None),
        (form, "http://other.example"),
        (form, "null"),
    ):
        headers = {"Origin": origin} if origin else {}
        assert client.post("/marks", data=data, headers=headers).status_code == 403
    assert client.get("/marks", query_string=form).status_code == 200
    assert store.read_bytes() == before
    assert (
        client.post("/marks", data=form, headers={"Origin": "http://localhost"}).status_code == 303
    )
    assert client.get("/api/search?from=ATM").json["edges"] == []


def test_it_answers_while_link_writes_and_sees_what_that_adds(store):
    client = client_of(store, wait=0.05)
    form = form_of(client, "ATM")
    with Collection(store) as papers:
        with papers._store.writing():
            papers.add(claim("new", "ATM activates MDM2"))
            assert len(client.get("/api/search?from=ATM").json["edges"]) == 1
            assert client.post("/marks", data=form).status_code == 503
        assert len(client.get("/api/search?from=ATM").json["edges"]) == 2


def test_a_released_store_changes_only_with_the_first_mark(tmp_path):
    path = Path(shutil.copy(STORED / "findings.db", tmp_path))
    client = client_of(path)
    form = form_of(client, "IL-10")
    assert path.read_bytes() == (STORED / "findings.db").read_bytes()
    assert client.post("/marks", data=form, follow_redirects=True).text.count("Marked wrong") == 1
    with closing(Store(path)) as migrated:
        assert migrated.is_current


def test_stories_are_found_and_shown(tmp_path):
    client = client_of(shutil.copy(STORED / "stories.db", tmp_path))
    (link,) = page_at(client, "/?q=karlovo").xpath("//main//a/@href")
    story = page_at(client, link)
    assert "Karlovo" in story.text_content() and story.xpath('//input[@name="q"]')
    assert len(client.get(f"/api{link}").json["documents"]) == 2
    assert client.get("/api/complete?q=karl").json["entities"][0]["term"] == "Karlovo"
    assert len(crawl(client)) == 3
