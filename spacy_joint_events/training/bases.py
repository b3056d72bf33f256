"""What a new extractor stands on: the tokenizer and parsers of another pipeline."""

from dataclasses import dataclass
from typing import Any

from spacy.language import Language

from ..pipeline.loading import load
from ..pipeline.named_parser import NamedParser
from ..pipeline.recogniser import EntityRecogniser
from .recogniser import Start, blank_like


@dataclass(frozen=True)
class Base:
    """`nlp` realigns and parses. `start` is what a recogniser for it begins from."""

    nlp: Language
    start: Start

    @classmethod
    def load(cls, name: str) -> "Base":
        """Take the named parsers of one of our pipelines, or else the pipeline's own parser."""
        source = load(name)
        recognisers = [p.inner for _, p in source.pipeline if isinstance(p, EntityRecogniser)]
        start = Start.of(next(iter(recognisers), source))
        nlp = blank_like(source)
        nlp.add_pipe("standoff_realigner")
        parsers = [label for label, pipe in source.pipeline if isinstance(pipe, NamedParser)]
        for label in parsers:
            nlp.add_pipe(label, source=source)
        if not parsers:
            parser: Any = nlp.add_pipe("named_parser")
            parser.take(source, name)
        return cls(nlp, start)
