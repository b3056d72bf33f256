import sys
import warnings
from types import SimpleNamespace

import pytest

from spacy_joint_events.batch import extracting
from spacy_joint_events.cli import extract, main
from spacy_joint_events.pipeline.loading import fingerprint
from spacy_joint_events.training.events import own_model


@pytest.fixture(scope="session")
def quick_fingerprint(bundled):
    path, known = bundled.path, fingerprint(bundled)
    return lambda nlp: known if nlp.path == path else fingerprint(nlp)


@pytest.fixture
def command(monkeypatch, capsys, tmp_path, bundled, quick_fingerprint):
    """Runs `joint-events` in a fresh folder, with the bundled pipeline loaded and hashed once."""
    monkeypatch.setattr(extracting, "fingerprint", quick_fingerprint)
    load = extract.load
    for module in (extract, own_model):
        monkeypatch.setattr(module, "load", lambda name: bundled if name == "genia" else load(name))
    monkeypatch.setattr(warnings, "formatwarning", warnings.formatwarning)
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["joint-events", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main.main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, out=out, err=err)

    return run


@pytest.fixture
def gold(tmp_path):
    folder = tmp_path / "gold"
    folder.mkdir()
    files = {
        "a.txt": "IL-10 inhibits the expression of TNF-α.\r\n",
        "a.a1": "T7\tProtein 0 5\tIL-10\nT8\tProtein 33 38\tTNF-α\n",
        "a.a2": "T1\tNegative_regulation 6 14\tinhibits\nT2\tGene_expression 19 29\texpression\n"
        "E1\tNegative_regulation:T1 Theme:E2 Cause:T7\nE2\tGene_expression:T2 Theme:T8\n",
    }
    for name, content in files.items():
        (folder / name).write_bytes(content.encode())
    return folder
