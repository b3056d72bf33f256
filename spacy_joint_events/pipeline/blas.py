"""Multiply matrices with numpy's BLAS, which beats Thinc's default at these sizes."""

import gc
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache, partial
from typing import Any

from spacy.language import Language
from thinc.api import Model, NumpyOps
from threadpoolctl import ThreadpoolController

from ..learning.layers import OPS


def use_numpy_blas(nlp: Language, ops: NumpyOps = OPS) -> Language:
    """Switch the CPU layers of this pipeline alone."""
    for _, pipe in nlp.components:
        model = getattr(pipe, "model", None)
        if isinstance(model, Model):
            for layer in model.walk():
                if type(layer.ops) is NumpyOps:
                    layer.ops = ops
    return nlp


def one_thread() -> AbstractContextManager[Any]:
    """Keep to one core, as spaCy does: more threads gain little, and fight with `n_process`."""
    return _thread_pools().limit(limits=1, user_api="blas")


@contextmanager
def one_batch() -> Iterator[None]:
    """On one thread, and with the search for cyclic garbage put off until the batch is done.

    A batch makes many small objects and few cycles, and each search would walk all of spaCy's.
    """
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        with one_thread():
            yield
    finally:
        if was_collecting:
            gc.enable()


@cache
def _thread_pools() -> Any:
    return ThreadpoolController()


def make_blas_callback() -> Callable[[Language], Language]:
    """For training, whose many small products need not be rounded alike."""
    return partial(use_numpy_blas, ops=NumpyOps(use_blis=False))
