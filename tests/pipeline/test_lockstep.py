import random

import numpy as np
import pytest

from spacy_joint_events.pipeline import lockstep
from spacy_joint_events.pipeline.window_encoder import is_window_encoder

CLAUSES = [
    "IL-10 inhibits the expression of IL-2",
    "STAT1 and STAT3 were not phosphorylated in T cells",
    "we asked whether CD40 binds TRAF2",
]


@pytest.mark.parametrize("name", ["genia_parser", "protein_recogniser"])
def test_it_gives_what_spacys_own_loop_does(bundled, name, monkeypatch):
    inner, rng = bundled.get_pipe(name).inner, random.Random(0)
    texts = [", and ".join(rng.choices(CLAUSES, k=rng.randrange(4))) + "." for _ in range(40)]
    texts += ["", "IL-2"]

    def analysis(docs):
        return [doc.to_array(["TAG", "HEAD", "DEP", "ENT_IOB"]).tolist() for doc in docs]

    expected = analysis(inner.pipe(texts))
    assert expected != analysis(map(inner.make_doc, texts))
    monkeypatch.setattr(lockstep, "_PARSED_TOKENS", 200)
    assert analysis(lockstep.run_pipeline(inner, list(map(inner.make_doc, texts)))) == expected


def test_the_encoder_gives_thincs_vectors(bundled):
    inner = bundled.get_pipe("genia_parser").inner
    assert is_window_encoder(
        inner.get_pipe("tok2vec").model, inner.get_pipe_config("tok2vec")["model"]
    )
    texts = ["It can't bind.", "IL-2", *(" ".join(CLAUSES * n) for n in (1, 30, 2))]
    found = lockstep.run_pipeline(inner, list(map(inner.make_doc, texts)))
    for ours, theirs in zip(found, inner.pipe(texts), strict=True):
        np.testing.assert_allclose(ours.tensor, theirs.tensor, atol=1e-4)


def test_it_gives_what_a_pipeline_with_word_vectors_does(web):
    texts = [
        "President Obama said on Tuesday that he won't visit Berlin.\n\nIt costs $3.5 million.",
        "",
        "The U.S.  Senate  voted 52-48 (narrowly), and Mr. Smith left Washington. " * 30,
        "No",
    ]
    columns = ["TAG", "POS", "MORPH", "LEMMA", "HEAD", "DEP", "ENT_IOB", "ENT_TYPE"]
    found = lockstep.run_pipeline(web, list(map(web.make_doc, texts)))
    assert found[0].ents
    for ours, theirs in zip(found, web.pipe(texts), strict=True):
        assert ours.to_array(columns).tolist() == theirs.to_array(columns).tolist()
    assert lockstep.run_pipeline(web, []) == []
