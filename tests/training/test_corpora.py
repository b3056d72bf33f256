import io
import tarfile
import zipfile
from dataclasses import replace

import pytest
import srsly

from spacy_joint_events import JointEventsError
from spacy_joint_events.training.corpora.fetching import CORPORA_VARIABLE, Corpus


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.delenv(CORPORA_VARIABLE, raising=False)
    with tarfile.open(tmp_path / "upstream.tar.gz", "w:gz") as archive:
        for name in ("data/1.txt", "README", "other/data/2.txt", "../3.txt"):
            member = tarfile.TarInfo(f"repository-commit/{name}")
            member.size = 4
            archive.addfile(member, io.BytesIO(b"text"))
    copy = tmp_path / "copies" / "toy"
    (copy / "data").mkdir(parents=True)
    (copy / "data" / "1.txt").write_text("text")
    corpus = Corpus(
        "toy", (tmp_path / "upstream.tar.gz").as_uri(), ["*/*.txt"], "", tmp_path / "assets"
    )
    return replace(corpus, sha256=corpus.digest(copy))


def test_only_the_wanted_files_are_unpacked(corpus):
    assert corpus.fetch() == corpus.assets / "toy"
    assert list(corpus.assets.rglob("*.txt")) == [corpus.assets / "toy" / "data" / "1.txt"]


def test_a_zip_can_hold_the_files_at_any_depth(corpus, tmp_path):
    with zipfile.ZipFile(tmp_path / "upstream.zip", "w") as archive:
        archive.writestr("deep/down/data/1.txt", "text")
    folder = replace(corpus, url=(tmp_path / "upstream.zip").as_uri(), nested=True).fetch()
    assert (folder / "data" / "1.txt").read_text() == "text"


def test_a_failed_or_wrong_download_leaves_no_corpus(corpus):
    with pytest.raises(JointEventsError, match=CORPORA_VARIABLE):
        replace(corpus, url=corpus.url + ".missing").fetch()
    with pytest.raises(JointEventsError, match="not the expected corpus"):
        replace(corpus, sha256="0" * 64).fetch()
    assert not corpus.folder.exists()


def test_a_local_copy_is_verified_too(corpus, tmp_path, monkeypatch):
    monkeypatch.setenv(CORPORA_VARIABLE, str(tmp_path / "copies"))
    (corpus.fetch() / "data" / "1.txt").write_text("changed")
    with pytest.raises(JointEventsError, match="not the expected corpus"):
        corpus.fetch()
    assert not corpus.assets.exists()


def test_the_manifest_fits_the_corpora(request, corpora):
    manifest = request.config.rootpath / "assets" / "corpora.yml"
    names = list(srsly.read_yaml(manifest))
    assert [Corpus.from_manifest(manifest, name).fetch().name for name in names] == names
