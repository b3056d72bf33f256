import re
import runpy
import shlex
import subprocess
from pathlib import Path

import pytest
from release.common import joint_events

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
TUTORIALS = sorted((ROOT / "docs" / "tutorials").glob("*.md"))
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
SCORE = re.compile(r"\b([01]\.\d\d)\b")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def read(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    return [code for language, code in BLOCK.findall(read(page)) if language == "python"]


def skip_without_its_pipeline(page):
    if page.name in ("aligner.md", "news.md"):
        pytest.importorskip("en_core_web_md", reason="needs the pipeline en_core_web_md")


@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=name_of)
def test_the_examples_run(page, tmp_path, monkeypatch):
    skip_without_its_pipeline(page)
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


def is_shown(output, shown):
    """`...` stands for any text. Spacing may differ, and so may the last digit of a score."""
    pieces = SCORE.split(" ".join(shown.split()))
    words = (".*".join(map(re.escape, piece.split("..."))) for piece in pieces[::2])
    found = re.fullmatch(SCORE.pattern.join(words), " ".join(output.split()))
    scores = pytest.approx([*map(float, pieces[1::2])], abs=0.025)
    return bool(found) and [*map(float, found.groups())] == scores


def test_output_that_a_page_does_not_show_is_noticed():
    shown = 'Binding "binds" (0.74)\n...\nWrote out: events 9 (...)'
    assert is_shown('Binding\t"binds" (0.75)\nmore\nWrote out: events 9 (00:01)\n', shown)
    assert not is_shown('Binding "binds" (0.50)\nmore\nWrote out: events 9 (00:01)\n', shown)
    assert not is_shown('Binding "binds" (0.74)\nmore\nWrote out: events 8 (00:01)\n', shown)
    assert not is_shown("a warning", "")


def run(command, capsys):
    """Python programs run in this process, since starting one costs more than its work."""
    program, *arguments = words = shlex.split(command)
    if program == "joint-events":
        result = joint_events(*arguments)
        assert result.status == 0, result.err
        return result.err + result.out
    if program == "python":
        runpy.run_path(*arguments, run_name="__main__")
        return capsys.readouterr().out
    return subprocess.check_output(words, encoding="utf-8")


@pytest.mark.parametrize("page", TUTORIALS, ids=name_of)
def test_a_tutorial_gives_the_output_that_it_shows(page, tmp_path, monkeypatch, capsys):
    """Save each block that follows "as `NAME`:", and run each command of the console blocks."""
    skip_without_its_pipeline(page)
    monkeypatch.chdir(tmp_path)
    text, commands = read(page), 0
    for block in BLOCK.finditer(text):
        if name := re.search(r"as\s`(\S+)`:\s+\Z", text[: block.start()]):
            (tmp_path / name[1]).write_text(block[2], encoding="utf-8")
        elif block[1] == "console":
            for step in re.split(r"^\$ ", block[2], flags=re.MULTILINE)[1:]:
                command, _, shown = step.partition("\n")
                output = run(command, capsys)
                assert is_shown(output, shown), output
                commands += 1
    assert commands == text.count("\n$ ") > 0


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", read(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = read(ROOT / "README.md")
    assert [page for page in PAGES[1:] if f"]({name_of(page)})" not in readme] == []
