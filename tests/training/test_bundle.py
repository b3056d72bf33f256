from pathlib import Path

import spacy
from support.toy import toy_pipeline

from spacy_joint_events.training.bundle import write_bundle

CONFIGS = Path(__file__).parents[2] / "configs"


def test_the_accurate_card_credits_the_encoder_and_all_that_the_bundled_one_does(tmp_path):
    toy_pipeline(epochs=1).to_disk(tmp_path / "model")
    scores = {"task1_f": {"recall": 50.0, "precision": 75.0, "f1": 60.0}}
    sources = {}
    for name in ("genia", "accurate"):
        write_bundle(tmp_path / "model", scores, CONFIGS / f"{name}_card.yml", tmp_path / name)
        meta = spacy.load(tmp_path / name).meta
        sources[name] = [source["name"] for source in meta["sources"]]
    assert sources["accurate"] == [*sources["genia"], "all-MiniLM-L6-v2"]
    assert "[transformers]" in meta["requirements"][0]
    card = (tmp_path / "accurate" / "README.md").read_text(encoding="utf-8")
    assert card.startswith("# genia_events_accurate") and "| task1 | 50.0 | 75.0 | 60.0 |" in card
