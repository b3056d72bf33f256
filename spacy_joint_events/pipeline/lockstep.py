"""Running a pipeline over a batch of Docs, with each of its pipes at its best batch size."""

from collections.abc import Iterator, Sequence
from typing import Any

from spacy.language import Language
from spacy.pipeline import DependencyParser, EntityRecognizer
from spacy.tokens import Doc

# So many tokens' activations stay in the processor's cache.
_ENCODED_TOKENS = 2_000
# A parser holds up to 8 kB for each token of the Docs that it works on together.
_PARSED_TOKENS = 3_800
# With fewer Docs than this in a mean step, numpy's calls cost more than they save.
_WORTHWHILE = 4


def run_pipeline(nlp: Language, docs: list[Doc]) -> list[Doc]:
    """Gives what `nlp.pipe(docs)` does."""
    pipes: list[Any] = [pipe for _, pipe in nlp.pipeline]
    for pipe in pipes:
        if type(pipe) in (DependencyParser, EntityRecognizer):
            for batch in batches(sorted(docs, key=len), _PARSED_TOKENS):
                pipe.set_annotations(batch, _transitions(pipe, batch))
        elif hasattr(pipe, "pipe"):
            parts = batches(docs, _ENCODED_TOKENS)
            docs = [doc for batch in parts for doc in pipe.pipe(batch, batch_size=len(batch))]
        else:
            docs = list(map(pipe, docs))
    return docs


def _transitions(parser: Any, docs: Sequence[Doc]) -> Any:
    """The final states. spaCy's own loop takes the GIL for each hidden unit, which is slower."""
    is_preset = any(doc.has_annotation(kind) for doc in docs for kind in ("DEP", "ENT_IOB"))
    is_few = sum(map(len, docs)) <= _WORTHWHILE * len(docs[-1])
    if parser.cfg["beam_width"] > 1 or is_preset or is_few:
        return parser.predict(docs)
    states, scorer = parser.moves.init_batch(docs), parser.model.predict(docs)
    unfinished = [state for state in states if not state.is_final()]
    while unfinished:
        unfinished = parser.transition_states(unfinished, scorer.predict(unfinished))
    scorer.clear_memory()
    return states


def batches(docs: Sequence[Doc], tokens: int) -> Iterator[list[Doc]]:
    batch: list[Doc] = []
    room = tokens
    for doc in docs:
        if batch and len(doc) > room:
            yield batch
            batch, room = [], tokens
        batch.append(doc)
        room -= len(doc)
    if batch:
        yield batch
