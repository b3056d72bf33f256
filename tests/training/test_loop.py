import pytest
import spacy
from spacy.cli.train import train as spacy_train
from spacy.tokens import DocBin
from spacy.util import load_config, load_config_from_str
from support.toy import PATTERNS, TOK2VEC, neural, toy_doc, toy_examples

from spacy_joint_events import read_example
from spacy_joint_events.learning.weights import weights_of
from spacy_joint_events.training.events.loop import _fingerprint, train

CONFIG = """
[nlp]
lang = "en"
pipeline = ["joint_event_extractor"]
[components]
[components.joint_event_extractor]
factory = "joint_event_extractor"
model = {{"@architectures": "spacy_joint_events.HashedLinear.v1", "size": 65536}}
[corpora]
[corpora.train]
@readers = "spacy_joint_events.EventCorpus.v1"
path = "{folder}/train.spacy"
[corpora.dev]
@readers = "spacy_joint_events.EventCorpus.v1"
path = "{folder}/dev.spacy"
[training]
seed = {seed}
gpu_allocator = null
max_epochs = 5
patience = 0
"""


@pytest.fixture
def folder(tmp_path):
    vocab = spacy.blank("en").vocab
    for name, examples in (("train", toy_examples(vocab)), ("dev", toy_examples(vocab, 12, 100))):
        docs = [example.reference for example in examples]
        DocBin(store_user_data=True, docs=docs).to_disk(tmp_path / f"{name}.spacy")
    return tmp_path


def run(folder, name, *, seed=0, stop_at=None, scorers=None, **options):
    lines = []

    def report(line):
        lines.append(line)
        if len(lines) == stop_at:
            raise KeyboardInterrupt

    config = load_config_from_str(CONFIG.format(folder=folder.as_posix(), seed=seed))
    config["components"]["joint_event_extractor"]["neural"] = scorers or {}
    nlp = spacy.load(train(config, folder / name, report=report, **options))
    return nlp, lines


def weights(nlp):
    return weights_of(nlp.get_pipe("joint_event_extractor").model).tolist()


def test_the_best_epoch_is_kept_and_the_seed_decides_the_run(folder):
    nlp, lines = run(folder, "a")
    scores = [float(line.split()[4]) for line in lines[1:6]]
    assert f"The best epoch is {scores.index(max(scores)) + 1}" in lines[6]
    assert nlp.meta["performance"]["events_f"] == 1
    assert weights(run(folder, "b")[0]) == weights(nlp) != weights(run(folder, "c", seed=1)[0])


@pytest.mark.parametrize("stop_at", [2, 4, 8])
def test_a_resumed_run_ends_as_an_unbroken_one(folder, stop_at):
    unbroken, _ = run(folder, "unbroken", refit=True)
    with pytest.raises(KeyboardInterrupt):
        run(folder, "broken", refit=True, stop_at=stop_at)
    resumed, lines = run(folder, "broken", refit=True)
    assert lines[1].startswith("Resuming after epoch")
    assert weights(resumed) == weights(unbroken)
    assert len(resumed.get_pipe("joint_event_extractor").knowledge.documents) == 42


@pytest.mark.parametrize("stop_at", [2, 11])
def test_neural_scorers_resume_too(folder, stop_at):
    scorers = {"kept": neural(epochs=1, refit=False, tok2vec=TOK2VEC)["small"], **neural(epochs=2)}
    options = {"refit": True, "scorers": scorers}
    unbroken, lines = run(folder, "unbroken", **options)
    assert [line.split(":")[0] for line in lines if ": epoch" in line] == ["kept", *["small"] * 4]
    with pytest.raises(KeyboardInterrupt):
        run(folder, "broken", stop_at=stop_at, **options)
    resumed, lines = run(folder, "broken", **options)
    assert lines[0] == "Resuming kept after epoch 1"
    assert resumed.to_bytes(exclude=["vocab"]) == unbroken.to_bytes(exclude=["vocab"])


@pytest.mark.filterwarnings("ignore:The parse 'doc' has labels")
def test_a_refit_takes_in_a_type_that_only_dev_has(folder, monkeypatch):
    vocab = spacy.blank("en").vocab
    docs = [each.reference for each in toy_examples(vocab) if "forced" not in each.text]
    DocBin(store_user_data=True, docs=docs).to_disk(folder / "train.spacy")
    monkeypatch.setattr("spacy_joint_events.training.events.calibration._TELLING", 0)
    nlp, _ = run(folder, "a", refit=True, scorers=neural(refit=False))
    assert nlp.get_pipe("joint_event_extractor").calibration
    assert "Force" in [event.type for event in nlp(toy_doc(nlp.vocab, 1, PATTERNS[4])[0])._.events]


def test_a_checkpoint_of_another_run_is_not_taken_up(folder):
    with pytest.raises(KeyboardInterrupt):
        run(folder, "a", stop_at=3)
    assert not any("Resuming" in line for line in run(folder, "a", seed=1)[1])


def test_settings_that_earlier_releases_lacked_keep_their_checkpoints_valid(folder):
    earlier = load_config_from_str(CONFIG.format(folder=folder.as_posix(), seed=0))
    now = spacy.util.load_model_from_config(earlier, auto_fill=True).config.interpolate()
    earlier, block = now.copy(), now["components"]["joint_event_extractor"]
    first_settings = """
        factory model parses entities entity_labels formulae hard soft local_formulae learn_grouping
        twins seen_types guess_words min_precision max_path alpha modification_alpha scorer
    """
    for name in block.keys() - first_settings.split():
        del earlier["components"]["joint_event_extractor"][name]
    assert _fingerprint(now, []) == _fingerprint(earlier, [])
    block["min_score"] = 0.5
    assert _fingerprint(now, []) != _fingerprint(earlier, [])


def test_plain_spacy_train_works(folder):
    (folder / "config.cfg").write_text(CONFIG.format(folder=folder.as_posix(), seed=0))
    overrides = {"training.eval_frequency": 2, "training.max_epochs": 8}
    spacy_train(folder / "config.cfg", folder / "out", overrides=overrides)
    assert spacy.load(folder / "out" / "model-best").meta["performance"]["events_f"] == 1


@pytest.mark.parametrize("name", ["events", "paper"])
def test_the_projects_configs_train_from_standoff_files(request, tmp_path, bundled, name):
    docs = DocBin(store_user_data=True)
    for number, protein in enumerate(["IL-2", "IL-4", "IL-6"]):
        path = tmp_path / f"{number}.txt"
        path.write_text(f"Expression of {protein} was seen.")
        path.with_suffix(".a1").write_text("T1\tProtein 14 18\n")
        path.with_suffix(".a2").write_text("T2\tMaking 0 10\nE1\tMaking:T2 Product:T1\n")
        docs.add(read_example(bundled, path).reference)
    docs.to_disk(tmp_path / "all.spacy")
    overrides = dict.fromkeys(["paths.train", "paths.dev"], str(tmp_path / "all.spacy"))
    config = load_config(request.config.rootpath / "configs" / f"{name}.cfg", overrides)
    nlp = spacy.load(train(config, tmp_path / "out", report=lambda line: None))
    assert (
        repr(nlp("Expression of CD40 was seen.")._.events)
        == "[Making('Expression', Product='CD40')]"
    )
