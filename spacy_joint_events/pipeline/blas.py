"""Multiply matrices with numpy's BLAS, which beats Thinc's default at these sizes."""

from collections.abc import Callable

from spacy.language import Language
from thinc.api import Model, NumpyOps


def use_numpy_blas(nlp: Language) -> Language:
    """Switch the CPU layers of this pipeline alone."""
    ops = NumpyOps(use_blis=False)
    for _, pipe in nlp.components:
        model = getattr(pipe, "model", None)
        if isinstance(model, Model):
            for layer in model.walk():
                if type(layer.ops) is NumpyOps:
                    layer.ops = ops
    return nlp


def make_blas_callback() -> Callable[[Language], Language]:
    return use_numpy_blas
