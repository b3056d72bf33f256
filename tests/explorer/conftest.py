import pytest
from support.graphs import PAPERS, claim

from spacy_joint_events import Collection

MARKUP = '<img/src=x/onerror="alert(1)">'


@pytest.fixture
def store(tmp_path):
    pytest.importorskip("flask", reason="needs the explorer extra")
    hostile = claim(f"{MARKUP}&?#/", f"{MARKUP} activates ELK1", MARKUP, tail=" </title>\0\ud800")
    hostile["entities"][1] |= {"type": MARKUP, "db_ids": ["javascript:alert(1)", f"GO:{MARKUP}"]}
    with Collection(tmp_path / "papers.db") as papers:
        for each in [*PAPERS, hostile | {"doi": "javascript:alert(1)"}]:
            papers.add(each)
    return tmp_path / "papers.db"
