import sys

import numpy as np
import pytest

from spacy_joint_events import InputError, JointEventsError
from spacy_joint_events.alignment.documents.lexical_resources import WIDTH, WordVectors, unit
from spacy_joint_events.training.aligner.word_vectors import distil, read_vectors, write_vectors


@pytest.fixture
def embeddings():
    rng = np.random.default_rng(0)
    return (rng.normal(size=(2_000, 20)) @ rng.normal(size=(20, 2 * WIDTH))).astype(np.float32)


@pytest.fixture
def vectors(embeddings):
    return WordVectors.compress([f"w{n}" for n in range(len(embeddings))], embeddings)


def test_compressing_keeps_the_cosines(embeddings, vectors):
    found, rarity = vectors.look_up(vectors.words[:100], vectors.words[:100])
    expected = unit(embeddings[:100])
    assert found @ found.T == pytest.approx(expected @ expected.T, abs=0.1)
    assert (np.diff(rarity) > 0).all()


def test_an_unknown_word_is_its_lemma_or_else_like_itself_alone(vectors):
    found, rarity = vectors.look_up(
        ["w1s", "w1", "aa", "aas", "ab"], ["w1", "w1", "aa", "aa", "ab"]
    )
    assert (found @ found.T > 0.4).astype(int).tolist() == [
        *[[1, 1, 0, 0, 0]] * 2,
        *[[0, 0, 1, 1, 0]] * 2,
        [0, 0, 0, 0, 1],
    ]
    assert rarity[0] < rarity[2] == 1


def test_a_file_is_read_back_or_refused(vectors, tmp_path):
    write_vectors(tmp_path / "vectors", vectors)
    copy = read_vectors(tmp_path / "vectors")
    assert copy.words == vectors.words and (copy.table == vectors.table).all()
    np.savez(tmp_path / "pickled.npz", words=np.array([{}]), table=vectors.table)
    with pytest.raises(InputError, match="not a file of distil-vectors"):
        read_vectors(tmp_path / "pickled.npz")


def test_distilling_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(JointEventsError, match=r"pip install .*\[vectors\]"):
        distil(["teacher"], 10)


def test_the_bundled_vectors_know_paraphrases(news):
    vectors = news.get_pipe("cross_doc_aligner").knowledge.resources.vectors
    left, right = ["merger", "flood", "fired"], ["takeover", "deluge", "sacked"]
    cosines = vectors.look_up(left, left)[0] @ vectors.look_up(right, right)[0].T
    assert cosines.argmax(axis=1).tolist() == [0, 1, 2]
