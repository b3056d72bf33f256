import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    if page.name == "aligner.md":
        pytest.importorskip("en_core_web_md", reason="needs the pipeline en_core_web_md")
    monkeypatch.chdir(tmp_path)
    # The one example that needs files reads this folder.
    Path("annotated").mkdir()
    for suffix, content in {
        ".txt": "IL-2 is expressed.",
        ".a1": "T1\tProtein 0 4\tIL-2\n",
        ".a2": "T2\tGene_expression 8 17\texpressed\nE1\tGene_expression:T2 Theme:T1\n",
    }.items():
        Path("annotated", f"1{suffix}").write_text(content)
    exec("\n".join(examples(page)), {"__name__": "example"})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists()
