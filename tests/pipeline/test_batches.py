"""A text gets the same results whatever it is processed with, and however much is parsed."""

import numpy as np
import pytest

from spacy_joint_events.batch.extracting import Extractor, Job
from spacy_joint_events.data.document import Document
from spacy_joint_events.entities.piece_features import observe
from spacy_joint_events.learning.layers import OPS
from spacy_joint_events.learning.panels import has_small_kernels
from spacy_joint_events.pipeline import lockstep
from spacy_joint_events.pipeline.adapter import from_doc
from spacy_joint_events.pipeline.storage import get_parse

IDLE = "The samples were then kept in the dark for several hours, and read again on the next day. "
TEXTS = [
    "Rapamycin inhibited the phosphorylation of S6K1 by mTOR, but not that of AKT.",
    # These two start with a word that is two events, and that starts a table if the text is alone.
    "Overexpression of STAT3 induced IL-6 and IL-10 in T cells.",
    "Overexpression of Bcl-2 inhibited the expression of IL-2.",
    IDLE
    + "CD40 binds TRAF2. "
    + IDLE * 2
    + "MDM2 ubiquitinates p53, which may reduce p21. "
    + IDLE,
    "IL-2",
    "",
    IDLE,
    "Transfection with NFAT1 increased the transcription of IL-4. TNF did not.",
]


needs_avx_512 = pytest.mark.skipif(
    not has_small_kernels(), reason="needs OpenBLAS with AVX-512: other kernels round by the batch"
)


def everything(docs):
    return [doc.user_data for doc in docs]


@pytest.mark.parametrize("name", ["bundled", "literature"])
def test_results_depend_on_neither_batches_nor_order(name, request):
    nlp = request.getfixturevalue(name)
    alone = everything(map(nlp, TEXTS))
    assert sum(len(each["joint_events"]["events"]) for each in alone) > 5
    assert everything(nlp.pipe(TEXTS, batch_size=3)) == alone
    assert everything(nlp.pipe(TEXTS[::-1] * 3))[::-1] == alone * 3


def test_results_dont_depend_on_the_number_of_processes(literature):
    def found(**options):
        return [from_doc(doc) for doc in literature.pipe(TEXTS, **options)]

    assert found(n_process=2, batch_size=2) == found()


@needs_avx_512
@pytest.mark.parametrize("shape", [(96, 1), (64, 5), (256, 21), (608, 192)])
def test_a_row_is_multiplied_alike_in_any_batch(shape):
    rng = np.random.default_rng(0)
    rows, weights = (rng.normal(size=s).astype("f") for s in [(4000, shape[0]), shape[::-1]])
    whole = OPS.gemm(rows, weights, trans2=True)
    np.testing.assert_allclose(whole, rows.astype("d") @ weights.T, atol=1e-3)
    for count in (1, 2, 3, 7, 50):
        assert (OPS.gemm(rows[5 : 5 + count], weights, trans2=True) == whole[5 : 5 + count]).all()


@needs_avx_512
def test_the_encoders_round_alike_in_any_batch(literature):
    inner = literature.get_pipe("genia_parser").inner
    recogniser = literature.get_pipe("entity_recogniser").recogniser

    def vectors(texts):
        docs = lockstep.run_pipeline(inner, list(map(inner.make_doc, texts)))
        spans = recogniser.score(list(map(observe, texts)), with_vectors=True)
        return [
            [each.tobytes() for each in (doc.tensor, own.vectors, own.probabilities)]
            for doc, own in zip(docs, spans, strict=True)
        ]

    assert vectors(TEXTS) == [vectors([text])[0] for text in TEXTS]


def test_extract_parses_only_around_the_entities_and_finds_the_same(literature):
    extractor = Extractor(literature, Job("literature"))
    sources = [Document(text, is_raw=True) for text in TEXTS]
    for found, doc in zip(extractor(sources).outcomes, literature.pipe(TEXTS), strict=True):
        whole = from_doc(doc)
        assert (found.events, found.relations) == (whole.events, whole.relations)
        assert found.sentences == whole.sentences
    for run, unparsed in [(extractor, 4), (Extractor(literature, Job("", keeps_docs=True)), 0)]:
        parse, _ = get_parse(literature(run._doc(sources[3])), "genia")
        assert sum(parse.tags[each.start] == "X" for each in parse.sentences) == unparsed
