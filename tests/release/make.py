"""Make `stored/` from `inputs/`. Run it with the release, never with the code under test.

    git worktree add ../release c4e7645
    python3 -m venv ../release/.venv && ../release/.venv/bin/pip install "../release[parquet]"
    ../release/.venv/bin/python -m spacy download en_core_web_md
    cd tests && ../../release/.venv/bin/python -m release.make

If a test of these files fails, mend the package: users have files like them.
"""

import errno
import json
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from unittest import mock

import spacy
from spacy.tokens import DocBin
from spacy.training import Example
from support.brat import CONFIG, write_corpus

import spacy_joint_events

from .common import HARBOUR, INPUTS, PAPERS, RUNS, STORED, describe, extract, joint_events
from .surface import surface

TINY_ENCODER = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "width": 16,
    "depth": 1,
    "embed_size": 50,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": True,
    "pretrained_vectors": None,
}
TINY_EXTRACTOR = """\
[components]

[components.joint_event_extractor]

[components.joint_event_extractor.model]
size = 16384

[components.joint_event_extractor.neural]

[components.joint_event_extractor.neural.words]
@misc = "spacy_joint_events.NeuralScorer.v1"
width = 8
depth = 1
batch_size = 4
learn_rate = 0.01
"""


def succeed(*arguments):
    result = joint_events(*arguments)
    assert result.status == 0, result.err
    return result.out


def expect(name, content):
    path = Path("expected", name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=1) + "\n")


def make_runs():
    for name, (_, shards, _) in RUNS.items():
        extract(name, f"finished/{name}")
        with disk_that_fills_after(shards):
            assert "no space left" in extract(name, f"stopped/{name}").err
    # A run remembers its folders, and goes on if they have all moved together.
    for path in Path().glob("*/*/.run/settings"):
        path.write_text(path.read_text().replace(str(Path.cwd()), "/project"))
    expect("edges.tsv", succeed("export", "finished/pubmed", "finished/pubtator"))


def disk_that_fills_after(shards):
    rename, receipts = Path.replace, []

    def filling(source, target):
        if len(receipts) == shards:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        if Path(target).suffix == ".receipt":
            receipts.append(target)
        return rename(source, target)

    return mock.patch.object(Path, "replace", filling)


def make_stores():
    aliases = "--aliases", "inputs/aliases.tsv"
    expect(
        "findings.jsonl", succeed("link", *PAPERS, *aliases, "--store", "findings.db", "-o", "-")
    )
    expect("merged.tsv", succeed("export", "findings.db"))
    news = "link", "inputs/news.jsonl", "--store", "stories.db", "--model", "news"
    expect("clusters.jsonl", succeed(*news, "-o", "-", "--stories", "expected/stories.jsonl"))
    for name in ("findings.db", "stories.db"):
        with closing(sqlite3.connect(name)) as database:
            database.execute("VACUUM")


def make_doc_bins():
    """One that a user's program saved, with links, and one that `extract` wrote."""
    nlp = spacy_joint_events.load()
    first = nlp("IL-10 inhibits the expression of IL-2. STAT1 was not phosphorylated.")
    second = nlp.make_doc("The expression of hIL-2 was inhibited by IL-10.")
    second._.standoff = [(19, 23, "Protein"), (41, 46, "Protein")]
    second = nlp(second)
    first._.doc_id, second._.doc_id = "first", "second"
    assert nlp.get_pipe("cross_doc_aligner").align(first, second)
    DocBin(docs=[first, second], store_user_data=True).to_disk("saved.spacy")
    expect("saved.json", [describe(first), describe(second)])

    succeed("extract", "inputs/pubtator.txt", "--format", "docbin", "-o", "docbin")
    shutil.move(next(Path("docbin").glob("*.spacy")), "extracted.spacy")
    expect("extracted.jsonl", succeed("extract", "extracted.spacy", "--format", "jsonl"))


def make_model():
    corpus = write_corpus(Path("harbour"), documents=6)
    (corpus / "annotation.conf").write_text(CONFIG)
    make_tiny_base([path.read_text() for path in sorted(corpus.rglob("*.txt"))])
    Path("tiny.cfg").write_text(TINY_EXTRACTOR)
    succeed("train", corpus, "-o", "model", "--base", "base", "--config", "tiny.cfg")
    shutil.make_archive("model", "zip", "model")
    expect("model.json", describe(spacy.load("model")(HARBOUR)))


def make_tiny_base(texts):
    """A parser that imitates en_core_web_md on these texts, and a recogniser as small."""
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    model = {"tok2vec": TINY_ENCODER, "hidden_width": 8}
    nlp.add_pipe("parser", config={"model": model, "min_action_freq": 1})
    nlp.add_pipe("ner", config={"model": model})
    parsed = spacy.load("en_core_web_md").pipe(" ".join(text.split()) for text in texts)
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in parsed]
    nlp.initialize(lambda: examples)
    for _ in range(30):
        for batch in spacy.util.minibatch(examples, 1):
            nlp.update(batch)
    nlp.to_disk("base")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        shutil.copytree(INPUTS, "inputs")
        make_runs()
        make_stores()
        make_doc_bins()
        make_model()
        for name in ("inputs", "docbin", "harbour", "base", "model"):
            shutil.rmtree(name)
        Path("tiny.cfg").unlink()
        shutil.rmtree(STORED, ignore_errors=True)
        shutil.copytree(folder, STORED)
        os.chdir(STORED)
    Path("surface.txt").write_text("".join(f"{line}\n" for line in sorted(surface())))


if __name__ == "__main__":
    main()
