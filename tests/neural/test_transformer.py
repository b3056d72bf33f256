"""A tiny BERT with random weights, made here, as the tok2vec."""

import shutil
import string
import sys

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc
from support.toy import PATTERNS, neural, toy_doc, toy_pipeline
from thinc.api import Adam

from spacy_joint_events import JointEventsError
from spacy_joint_events.events.neural.transformer import build_transformer

MISSING = "needs the transformers extra"
SENTENCES = [["firm", "merged"], ["a"], "the closure of firm was forced by firm".split()]


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    torch = pytest.importorskip("torch", reason=MISSING)
    transformers = pytest.importorskip("transformers", reason=MISSING)
    folder = tmp_path_factory.mktemp("encoder")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "firm", "merged", "clos", "##ure"]
    pieces += [mark + letter for letter in string.ascii_lowercase for mark in ("", "##")]
    (folder / "vocab.txt").write_text("\n".join(pieces))
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
    )
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    return folder


def docs(sentences):
    vocab = spacy.blank("en").vocab
    return [Doc(vocab, words) for words in sentences]


def test_each_word_has_the_vector_that_the_library_gives_its_first_piece(encoder):
    from transformers import AutoModel, AutoTokenizer

    vectors = build_transformer(str(encoder)).initialize().predict(docs(SENTENCES))
    model, tokenizer = AutoModel.from_pretrained(encoder), AutoTokenizer.from_pretrained(encoder)
    for words, found in zip(SENTENCES, vectors, strict=True):
        pieces = tokenizer(words, is_split_into_words=True, return_tensors="pt")
        firsts = [pieces.word_ids().index(i) for i in range(len(words))]
        np.testing.assert_allclose(found, model(**pieces)[0][0, firsts].detach(), atol=1e-4)


def test_any_sentence_gets_a_vector_for_each_word(encoder):
    sentences = [["closure"] * 900, ["a" * 90] * 40, ["\u200b", "☃", "firm"]]
    vectors = build_transformer(str(encoder)).initialize().predict(docs(sentences))
    assert [each.shape for each in vectors] == [(900, 16), (40, 16), (3, 16)]


def test_updates_move_the_vectors_down_their_gradient(encoder):
    model, optimizer = build_transformer(str(encoder)).initialize(), Adam(0.01)
    before = np.concatenate(model.predict(docs(SENTENCES)))[:, 0].mean()
    for _ in range(10):
        vectors, backprop = model.begin_update(docs(SENTENCES))
        backprop([np.eye(16, dtype="f")[[0] * len(each)] for each in vectors])
        model.finish_update(optimizer)
    assert np.concatenate(model.predict(docs(SENTENCES)))[:, 0].mean() < before - 0.5


def test_a_saved_pipeline_needs_neither_the_encoders_files_nor_pickle(
    encoder, tmp_path, monkeypatch
):
    copy = shutil.copytree(encoder, tmp_path / "encoder")
    tok2vec = {"@architectures": "spacy_joint_events.Transformer.v1", "name": str(copy)}
    nlp = toy_pipeline(epochs=2, neural=neural(tok2vec=tok2vec))
    nlp.to_disk(tmp_path / "model")
    shutil.rmtree(copy)
    for loader in ("torch.load", "pickle.load", "pickle.loads"):
        monkeypatch.setattr(loader, None)
    expected, found = (
        each(toy_doc(each.vocab, 1, PATTERNS[4])[0])
        for each in (nlp, spacy.load(tmp_path / "model"))
    )
    assert expected._.events and found.user_data == expected.user_data


@pytest.mark.parametrize("precision", ["float16", "bfloat16"])
def test_tuned_weights_come_back_whole_from_a_half_precision_encoder(encoder, tmp_path, precision):
    import torch
    from transformers import AutoModel

    half = shutil.copytree(encoder, tmp_path / "half")
    AutoModel.from_pretrained(encoder).to(getattr(torch, precision)).save_pretrained(half)
    model = build_transformer(str(half)).initialize()
    vectors, backprop = model.begin_update(docs(SENTENCES))
    backprop([np.eye(16, dtype="f")[[0] * len(each)] for each in vectors])
    model.finish_update(Adam(0.001))
    loaded = build_transformer("none").from_bytes(model.to_bytes())
    expected, found = (np.concatenate(each.predict(docs(SENTENCES))) for each in (model, loaded))
    np.testing.assert_array_equal(found, expected)


def test_a_folder_with_no_encoder_is_named(encoder, tmp_path):
    with pytest.raises(JointEventsError, match="Can't load the encoder"):
        build_transformer(str(tmp_path)).initialize()


@pytest.mark.parametrize("library", ["transformers", "torch"])
def test_without_the_extra_the_message_says_what_to_install(monkeypatch, library):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(JointEventsError, match=r"pip install \"spacy-joint-events\[transformers"):
        build_transformer("any").initialize()
