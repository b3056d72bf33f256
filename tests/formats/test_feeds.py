import gzip
from pathlib import Path

import pytest

from spacy_joint_events.collection.link_inputs import LinkInputs
from spacy_joint_events.data.document import Failure
from spacy_joint_events.formats.reading_options import DEFAULTS

FAULTS = Path(__file__).parents[1] / "faults"
RSS = (FAULTS / "feed.rss").read_text(encoding="utf-8")
TITLE = "Minister quits over Norland & the café affair"


@pytest.fixture
def read(tmp_path):
    def run(content, name="feed.xml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return [each for each, _ in LinkInputs([tmp_path / name], DEFAULTS, None).read(raw=False)]

    return run


@pytest.mark.parametrize(
    "content",
    [
        RSS,
        "\n" + RSS,
        gzip.compress(RSS.encode()),
        RSS.replace("utf-8", "windows-1252").encode("windows-1252"),
        RSS.replace("utf-8", "utf-16").encode("utf-16"),
    ],
    ids=["plain", "blank line", "gzip", "windows", "utf-16"],
)
def test_rss(read, content):
    first, second = read(content)
    assert first.document.text == (
        f"{TITLE}\n\nPaul Grant resigned on Monday.\n\nHe was 5 < 6 years in office."
    )
    assert (first.id, first.document.citation.date) == ("post-1", "Mon, 04 Mar 2024 23:30:00 -0500")
    assert first.headline == {
        "title": TITLE,
        "url": "https://example.org/a",
        "source": "Daily Post",
    }
    assert (second.id, second.document.text) == ("https://example.org/b", "Storm closes the port")
    assert second.headline["source"] == "The Wire"


def test_atom(read):
    (entry,) = read((FAULTS / "feed.atom").read_bytes(), "feed.atom")
    assert (
        entry.document.text == "Grant walks out\n\nPaul Grant resigned.\n\nJosé Ruiz follows him."
    )
    assert entry.document.citation.date == "2024-03-05T08:00:00+01:00"
    assert (entry.headline["url"], entry.headline["source"]) == (
        "https://example.org/7",
        "Evening News",
    )


def test_a_cut_feed_gives_its_whole_entries_and_an_error(read):
    first, failure = read(RSS[: RSS.index("closes the port")])
    assert first.id == "post-1"
    assert isinstance(failure, Failure) and "feed.xml:13: not well-formed" in str(failure.error)


def test_a_bare_ampersand_loses_nothing(read):
    with pytest.warns(UserWarning, match="feed.xml:5: not well-formed"):
        first, _ = read(RSS.replace("&amp;", "&"))
    assert first.headline["title"] == TITLE


def test_an_entry_with_no_id_is_known_by_its_text_wherever_it_stands(read):
    def feed(*titles):
        items = "".join(f"<item><title>{title}</title></item>" for title in titles)
        return f'<rss version="2.0"><channel>{items}</channel></rss>'

    (old,), (new, again) = read(feed("Old news")), read(feed("New news", "Old news"))
    assert old.id == again.id != new.id


def test_json_and_tables_keep_their_headlines(read):
    wanted = {"title": "Grant quits", "url": "https://example.org/a", "source": "Post"}
    line = (
        '{"headline": "Grant quits", "link": "%s", "source": {"name": "Post"}, "text": "He left."}'
    )
    assert read(line % wanted["url"], "a.jsonl")[0].raw().headline == wanted
    table = f"title,url,source,text\n{','.join(wanted.values())},He left.\n"
    assert read(table, "a.csv")[0].headline == wanted
