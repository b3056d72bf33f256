import os
from pathlib import Path

import pytest
from hypothesis import settings

import spacy_joint_events
from spacy_joint_events.formats.files import text_files
from spacy_joint_events.formats.standoff.file_sets import read_gold

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    if not os.environ.get("JOINT_EVENTS_CORPORA"):
        pytest.skip("needs the corpora: set JOINT_EVENTS_CORPORA")
    return Path(os.environ["JOINT_EVENTS_CORPORA"]).resolve()


@pytest.fixture(scope="session")
def devel_folder(corpora):
    return corpora / "bionlp-st-2009" / "original-data" / "devel"


@pytest.fixture(scope="session")
def devel(devel_folder):
    return [read_gold(path) for path in text_files(devel_folder)]


@pytest.fixture(scope="session")
def bundled():
    """Shared between tests, which must not change it."""
    return spacy_joint_events.load()


@pytest.fixture(scope="session")
def literature():
    """Shared between tests, which must not change it."""
    return spacy_joint_events.load("literature")


@pytest.fixture
def web():
    return pytest.importorskip("en_core_web_md", reason="needs the pipeline en_core_web_md").load()


@pytest.fixture(scope="session")
def news():
    """Shared between tests, which must not change it."""
    pytest.importorskip("en_core_web_md", reason="needs the pipeline en_core_web_md")
    return spacy_joint_events.load("news")


@pytest.fixture
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
