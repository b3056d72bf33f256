import numpy as np
import pytest

from spacy_joint_events.data.document import Entity
from spacy_joint_events.entities.inventory import Inventory
from spacy_joint_events.entities.piece_features import observe
from spacy_joint_events.entities.span_recogniser import Shape, SpanRecogniser
from spacy_joint_events.training.entities.gold_texts import GoldText
from spacy_joint_events.training.entities.span_trainer import SpanTrainer

INVENTORY = Inventory(["Drug", "Gene"], subtypes={"Family": "Gene"})
TEXT = "aspirin blocks COX and PTGS2 today"
DRUG, FAMILY, GENE = (
    Entity("T1", "Drug", 0, 7),
    Entity("T2", "Family", 15, 18),
    Entity("T3", "Gene", 23, 28),
)


def trained(texts, epochs=30, stop=None, checkpoint=None):
    recogniser = SpanRecogniser(INVENTORY, Shape(width=32, dropout=0.1, min_count=1, corpora=2))
    trainer = SpanTrainer(recogniser, epochs, 10, 0.02, 0, lambda line: None, checkpoint)
    segments = [segment for text in texts for segment in text.segments(INVENTORY)]
    for epoch in range(trainer.start(segments) + 1, (stop or epochs) + 1):
        trainer.run_epoch(epoch, segments, [])
    return recogniser


def test_what_a_corpus_does_not_label_is_learned_from_another():
    """Taken for complete, the three texts without the drug would outvote the one that has it."""
    observed = observe(TEXT)
    drugs = GoldText(observed, [DRUG], {"Drug"}, 1)
    merged = [Entity("", "Gene", 15, 18), GENE]
    genes = GoldText(observed, merged, {"Gene"})
    families = GoldText(observed, [FAMILY, GENE], {"Gene", "Family"})
    texts = [drugs, genes, genes, families]
    assert trained(texts).find([observed]) == [[DRUG, FAMILY, GENE]]
    texts[1:3] = [GoldText(observed, merged, {"Drug", "Gene", "Family"})] * 3
    assert [each.type for each in trained(texts).find([observed])[0]] == ["Gene", "Gene"]


def test_a_doubted_stretch_is_no_negative_example():
    observed = observe(TEXT)
    doubting = GoldText(observed, [], {"Drug"}, doubts=[DRUG])
    found = trained([GoldText(observed, [DRUG], {"Drug"}), *[doubting] * 3]).find([observed])
    assert [each for each in found[0] if each.type == "Drug"] == [DRUG]


def test_a_resumed_run_gives_the_weights_of_an_unbroken_one(tmp_path):
    texts, path = [GoldText(observe(TEXT), [DRUG, GENE], {"Drug", "Gene"})] * 3, tmp_path / "c.npz"
    halfway = trained(texts, 4, stop=2, checkpoint=path).to_bytes()
    assert trained(texts, 4, stop=1, checkpoint=path).to_bytes() == halfway
    assert trained(texts, 4, checkpoint=path).to_bytes() == trained(texts, 4).to_bytes() != halfway


def test_scores_depend_neither_on_the_batch_nor_on_saving():
    texts = [observe(text) for text in (TEXT, "", "COX blocks aspirin.\n\nPTGS2", "today")]
    recogniser = trained([GoldText(texts[0], [DRUG, GENE], {"Drug", "Gene"})] * 3, 10)
    loaded = SpanRecogniser.from_bytes(recogniser.to_bytes())
    together = recogniser.score(texts)
    assert len(together[0].firsts) and not len(together[1].firsts)
    for text, expected in zip(texts, together, strict=True):
        for model, tolerance in ((recogniser, 1e-5), (loaded, 1e-2)):
            (alone,) = model.score([text])
            np.testing.assert_array_equal(alone.lasts, expected.lasts)
            assert alone.probabilities == pytest.approx(expected.probabilities, abs=tolerance)
