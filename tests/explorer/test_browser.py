"""A biologist's whole job in Chromium, against the real command."""

import csv
import shutil
import subprocess
import sys
from itertools import combinations

import pytest
from support.graphs import claim

from spacy_joint_events import Collection

playwright = pytest.importorskip("playwright.sync_api", reason="needs playwright")
expect = playwright.expect


@pytest.fixture(scope="module")
def browser():
    names = "chromium", "chromium-browser", "google-chrome"
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Chromium on PATH")
    expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, store):
    """It may load nothing from elsewhere, and raise no error or dialog."""
    line = [sys.executable, "-m", "spacy_joint_events", "serve", store, "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            url, faults = server.stdout.readline().split()[-1], []
            assert url.startswith("http://127.0.0.1:")
            page = browser.new_page(base_url=url)
            page.on("request", lambda r: r.url.startswith(url) or faults.append(r.url))
            for name in "pageerror", "dialog":
                page.on(name, lambda fault: faults.append(fault))
            yield page
            page.close()
            assert faults == []
        finally:
            server.terminate()


def test_from_a_name_to_the_paper_a_mark_and_a_download(page, store):
    page.goto("/")
    box = page.get_by_role("combobox", name="Search")
    box.press_sequentially("p5")
    expect(page.get_by_role("option", name="TP53")).to_be_visible()
    box.press("ArrowDown")
    box.press("Enter")
    expect(page).to_have_url("/?q=TP53")
    expect(page.get_by_role("link", name="NCBIGene:7157")).to_have_attribute(
        "href", "https://www.ncbi.nlm.nih.gov/gene/7157"
    )

    network = page.locator("svg.wide")
    signs = {
        kind: network.locator(f"a.{kind}:not(.faint) title").all_text_contents()
        for kind in ("up", "down")
    }
    assert signs == {
        "up": ["ATM increases phosphorylation TP53", "TP53 increases CDKN1A"],
        "down": ["MDM2 decreases TP53"],
    }
    network.locator("a.dot text", has_text="MDM2").click()
    expect(page.locator("h1")).to_contain_text("MDM2")
    line = network.locator("a.down", has_text="MDM2 decreases TP53").locator(".drawn")
    box = line.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    supporting = page.locator("article.supporting")
    expect(supporting.locator("time")).to_have_text(["2001-03", "2015-06-02"])
    expect(supporting.locator(".line").first.locator("b, mark")).to_have_text(
        ["MDM2", "inhibits", "p53"]
    )
    expect(page.locator("article.opposite")).to_contain_text("MDM2 activates p53")
    supporting.get_by_role("link", name="101").click()
    expect(page.locator("figure svg")).to_contain_text("Negative regulation")
    expect(page.get_by_role("link", name="DOI")).to_have_attribute(
        "href", "https://doi.org/10.1000/a%23b"
    )
    page.go_back()

    page.locator("article.opposite").get_by_role("button", name="Wrong").click()
    expect(page.locator("article.wrong")).to_contain_text("MDM2 activates p53")
    with Collection(store) as papers:
        papers.add(claim("112", "MDM2 inhibits p53", "2024"))
    page.reload()
    expect(supporting.locator("time")).to_have_count(3)

    page.get_by_role("link", name="TP53").click()
    page.get_by_role("link", name="What acts on it").click()
    page.get_by_text("Directions, paths and filters").click()
    page.get_by_label("Since").fill("2010")
    page.get_by_role("button", name="Apply").click()
    expect(page).to_have_url("/?to=TP53&since=2010")
    with page.expect_download() as download:
        page.get_by_role("link", name="tsv").click()
    rows = csv.DictReader(download.value.path().read_text().splitlines(), delimiter="\t")
    assert [(row["relation"], row["documents"]) for row in rows] == [("decreases", "102|112")]

    page.get_by_label("Since").fill("")
    page.get_by_role("combobox", name="From").press_sequentially("nut")
    page.get_by_role("option", name="nutlin").click()
    page.get_by_label("Path").select_option("2")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("article.path").first).to_contain_text("Overall sign: positive")

    page.get_by_role("link", name="Marks").click()
    page.get_by_role("button", name="Wrong", pressed=True).click()
    expect(page.locator("article")).to_contain_text("None yet")


def test_a_crowded_network_fits_wide_and_narrow_screens(page, store):
    with Collection(store) as papers:
        for n in range(30):
            ends = [f"a-rather-long-name-of-a-protein-{n}", "ELK1"]
            papers.add(claim(f"m{n}", " inhibits ".join(ends[:: 1 if n % 3 else -1])))
    for width, count in (1100, 19), (360, 11):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto("/?q=ELK1&limit=50")
        boxes = [each.bounding_box() for each in page.locator("svg:visible .dot").all()]
        assert len(boxes) == count
        assert all(0 <= box["x"] <= box["x"] + box["width"] <= width for box in boxes)
        for a, b in combinations(boxes, 2):
            axes = ("x", "width"), ("y", "height")
            assert any(a[at] + a[by] <= b[at] or b[at] + b[by] <= a[at] for at, by in axes)
        for click in (
            lambda: page.locator(".edge", has_text="onerror").locator("a.evidence").click(),
            lambda: page.locator(".line a").first.click(),
            lambda: page.get_by_role("combobox", name="Search").press_sequentially("<img"),
        ):
            assert page.evaluate("document.documentElement.scrollWidth") <= width

            click()
        expect(page.locator("#q-names").get_by_role("option", name="onerror")).to_be_visible()
