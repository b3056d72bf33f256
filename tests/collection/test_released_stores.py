import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support.feeds import paper
from support.graphs import said

from spacy_joint_events import Collection, JointEventsError

STORED = Path(__file__).parent.parent / "release" / "stored"


def version_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("change", ["add", "remove", "alias", "mark"])
def test_a_released_store_is_searched_as_it_is_and_migrated_when_written(tmp_path, change):
    path = Path(shutil.copy(STORED / "findings.db", tmp_path))
    with Collection(path) as collection:
        before, clusters = collection.search("IL-10"), collection.clusters()
        assert "IL-10 decreases_expression IL-2" in said(before)
        assert path.read_bytes() == (STORED / "findings.db").read_bytes()
        if change == "remove":
            collection.add(paper("new", "X1", "Y1"))
            collection.remove("new")
        elif change == "alias":
            collection.add_aliases([["X1", "Y1"]])
        elif change == "mark":
            collection.mark(before[0]["evidence"], None)
        else:
            collection.add(paper("new", "X1", "Y1"))
        assert (version_of(path), collection.search("IL-10")) == (2, before)
        assert collection.clusters()[: len(clusters)] == clusters


def test_a_released_store_of_stories_is_searched_by_words(tmp_path):
    with Collection(shutil.copy(STORED / "stories.db", tmp_path)) as news:
        (story,) = news.search("karlovo floods")
        assert (story["n_documents"], "Karlovo" in story["excerpt"]) == (2, True)
        assert news.search('Karlovo OR "x* NEAR(') == [] == news.search("Karlovo", since="2014")
        assert len(news.search()) == 2 and news.search("?!") == []
        (entity,) = {each["entity"] for each in news.clusters() if each["label"] == "Karlovo"}
        assert [each["id"] for each in news.search(entity)] == [story["id"]]
        with pytest.raises(JointEventsError, match="news stories"):
            news.search(to="Karlovo")
        for article in news.get(story["id"])["documents"]:
            news.remove(article["doc"])
        assert news.search("Karlovo") == []
