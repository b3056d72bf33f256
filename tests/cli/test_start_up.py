"""What a new process imports, and what it has all the same."""

import subprocess
import sys

import pytest


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_help_lists_the_commands_without_importing_them():
    out = python(
        "import sys\n"
        "from spacy_joint_events.cli.main import app\n"
        "app(['--help'], standalone_mode=False)\n"
        "assert not {'spacy', 'numpy', 'spacy_joint_events.cli.extract'} & set(sys.modules)"
    )
    assert all(f" {name} " in out for name in ("extract", "check", "link"))


@pytest.mark.parametrize(
    "imports",
    [
        "import spacy, spacy_joint_events",
        "import spacy_joint_events, importlib.util; importlib.util.find_spec('spacy')",
        "import spacy_joint_events.pipeline.doc_links",
    ],
)
def test_the_extensions_are_there_whichever_is_imported_first(imports):
    python(
        f"{imports}\n"
        "import pickle\n"
        "from spacy.tokens import Doc\n"
        "from spacy.vocab import Vocab\n"
        "doc = Doc(Vocab(), ['p53'])\n"
        "assert doc._.standoff is None and doc[:]._.db_ids == [] and doc._.links == []\n"
        "assert pickle.dumps(Doc.get_extension('events'))"
    )


def test_an_unknown_command_is_refused(command):
    result = command("extrac")
    assert result.status == 2 and "No such command" in result.err
