import zipfile
from dataclasses import replace

from spacy_joint_events.training.corpora import entity_corpora
from spacy_joint_events.training.corpora.entity_labels import Label, LabelledText, merge_duplicates
from spacy_joint_events.training.corpora.fetching import CORPORA_VARIABLE, MANIFEST, Corpus

GENE, FAMILY, CELL = frozenset({"Protein", "Family"}), frozenset({"Family"}), frozenset({"Cell"})


def test_a_second_copy_narrows_types_and_adds_what_the_first_does_not_label():
    first = LabelledText("1", ("a",), "ERK in T cells", (Label(0, 3, GENE, ("x",)),), GENE)
    labels = Label(0, 3, FAMILY), Label(5, 7, FAMILY), Label(8, 15, CELL)
    second = LabelledText("1", ("b",), "ERK  in T cells", labels, FAMILY | CELL)
    (merged,) = merge_duplicates([first, second, replace(second, text="Another text")])
    assert merged.labels == (Label(0, 3, FAMILY, ("x",)), Label(7, 14, CELL))
    assert (merged.corpora, merged.complete) == (("a", "b"), GENE | CELL)


def test_no_reported_paper_is_read_for_training(corpora, monkeypatch):
    reported = entity_corpora.biored("bc8-report")
    monkeypatch.setattr(entity_corpora, "CORPORA", [entity_corpora.CORPORA[0], reported])
    train, dev = entity_corpora.read_entity_corpora(corpora)
    assert (len(train), len(dev), len(list(reported.texts(corpora)))) == (500, 100, 193)


def test_drugprot_is_selected_from_upstreams_tables(corpora, request, tmp_path, monkeypatch):
    def table(part, name, more=""):
        return (corpora / "drugprot" / part / f"{name}.tsv").read_text("utf-8") + more

    with zipfile.ZipFile(tmp_path / "upstream.zip", "w") as archive:
        for part, split in (("training", "training"), ("report", "development")):
            archive.writestr(f"a/drugprot_{split}_entities.tsv", table(part, "entities", "1\tT1\n"))
            archive.writestr(f"a/drugprot_{split}_relations-no-false.tsv", table(part, "relations"))
        odd, unlabelled = "1\tOdd\tPMID\n", "2\tNo\tentities\n"
        archive.writestr("a/drugprot_development_abstracs.tsv", table("report", "abstracts", odd))
        archive.writestr("b/chemprot_abstracts.tsv", table("training", "abstracts", unlabelled))
    monkeypatch.delenv(CORPORA_VARIABLE)
    corpus = Corpus.from_manifest(request.config.rootpath / MANIFEST, "drugprot")
    url = (tmp_path / "upstream.zip").as_uri()
    folder = replace(corpus, url=url, more_urls=(), assets=tmp_path).fetch()
    assert sorted(path.name for path in folder.iterdir()) == ["report", "training"]
