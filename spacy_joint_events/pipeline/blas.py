"""Multiply matrices with numpy's BLAS, which beats Thinc's default at these sizes."""

from collections.abc import Callable
from contextlib import AbstractContextManager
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


@cache
def _thread_pools() -> Any:
    return ThreadpoolController()


def make_blas_callback() -> Callable[[Language], Language]:
    """For training, whose many small products need not be rounded alike."""
    return partial(use_numpy_blas, ops=NumpyOps(use_blis=False))
