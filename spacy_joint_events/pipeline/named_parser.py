"""The `named_parser` component: any spaCy parser, as one of a Doc's named parses."""

import warnings
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.pipeline import DependencyParser
from spacy.tokens import Doc

from ..errors import PipelineError
from ..text.breaks import sentence_starts
from ..text.carry import PART_LABELS
from ..text.excerpts import Excerpts
from ..text.offsets import Offsets
from ..text.parses import ROOT, Parse
from .docs import is_analysed, read_parse, token_offsets, write_parse
from .embedded import EmbeddedPipeline
from .storage import get_parse, is_parsing_spared, parse_names, set_parse, spans_to_parse

# Of the Docs that are being parsed in part.
_EXCERPTS: WeakKeyDictionary[Doc, Excerpts] = WeakKeyDictionary()


class NamedParser(EmbeddedPipeline):
    """With `annotate_doc`, a Doc that has no tags, parse or sentences gets these too."""

    main_factory = "parser"
    helper_factories = ("tok2vec", "transformer", "curated_transformer", "tagger")

    def __init__(
        self,
        name: str,
        *,
        parse: str,
        annotate_doc: bool,
        use_doc_sentences: bool,
        plain_spelling: bool,
    ) -> None:
        super().__init__(name, plain_spelling=plain_spelling)
        self.parse, self.annotate_doc = parse, annotate_doc
        self.use_doc_sentences = use_doc_sentences

    def _wants(self, doc: Doc) -> bool:
        return self.parse not in parse_names(doc)

    def _sentence_starts(self, doc: Doc, text: str, tokens: Sequence[Offsets]) -> list[bool | None]:
        """The first parser decides the sentences, and later ones keep to them."""
        earlier = next((get_parse(doc, name) for name in parse_names(doc)), None)
        if earlier is not None:
            first, _ = earlier
            offsets = [first.tokens[run.start][0] for run in first.sentences]
        elif self.use_doc_sentences:
            offsets = [sentence.start_char for sentence in doc.sents]
        else:
            return sentence_starts(text, tokens)
        firsts = {bisect_left(tokens, (offset, 0)) for offset in offsets}
        return [i in firsts for i in range(len(tokens))]

    def _runs(
        self, doc: Doc, text: str, tokens: Sequence[Offsets], starts: list[bool | None]
    ) -> Sequence[range]:
        if (wanted := spans_to_parse(doc)) is None or not tokens:
            return super()._runs(doc, text, tokens, starts)
        excerpts = _EXCERPTS[doc] = Excerpts(text, tokens, starts, wanted)
        for token in excerpts.breaks:
            starts[token] = True
        return excerpts.runs

    def _store(self, doc: Doc, pieces: Iterable[tuple[Doc, list[Offsets]]]) -> None:
        parse = Parse.joined(read_parse(piece, tokens) for piece, tokens in pieces)
        if excerpts := _EXCERPTS.pop(doc, None):
            parse = excerpts.completed(parse)
        set_parse(doc, self.parse, parse, self.inner_labels)
        if is_parsing_spared(doc):
            return
        has_sentences = len(doc) > 1 and doc.has_annotation("SENT_START")
        if self.annotate_doc and len(doc) and not is_analysed(doc) and not has_sentences:
            write_parse(doc, parse)


OWN_PARSE = "doc"

# A few rare labels may be missing from the training data. More mean another scheme.
_TOLERATED_LABELS, _TOLERATED_SHARE = 2, 0.2


@dataclass(frozen=True)
class ExpectedParse:
    name: str
    labels: Sequence[str]
    tagged: bool

    @classmethod
    def learn(cls, name: str, docs: Iterable[Doc], nlp: Language | None) -> "ExpectedParse":
        labels: set[str] = set()
        for _, pipe in nlp.pipeline if nlp and name == OWN_PARSE else ():
            if isinstance(pipe, DependencyParser):
                labels.update(pipe.labels)
        tagged = False
        for doc in docs:
            parse, inventory = _find(doc, name)
            labels |= inventory
            tagged |= any(parse.tags)
        return cls(name, sorted(labels), tagged)

    def read(self, doc: Doc) -> Parse:
        parse, inventory = _find(doc, self.name)
        if self.tagged and parse.tokens and not any(parse.tags):
            raise PipelineError(
                f"The component was trained with tags in the parse {self.name!r}, and this Doc's "
                "has none. Run the tagger that it was trained with before it."
            )
        if unknown := sorted(inventory.difference(self.labels, PART_LABELS, [ROOT])):
            message = (
                f"The parse {self.name!r} has labels that the component was not trained on "
                f"({', '.join(unknown[:6])}). Use the parser that it was trained with, or retrain "
                "it on this one: see docs/reference/training.md."
            )
            if len(unknown) > max(_TOLERATED_LABELS, _TOLERATED_SHARE * len(inventory)):
                raise PipelineError(message)
            warnings.warn(message, stacklevel=2)
        return parse


def available_parses(doc: Doc) -> list[str]:
    return parse_names(doc) or [OWN_PARSE]


def _find(doc: Doc, name: str) -> tuple[Parse, set[str]]:
    if name == OWN_PARSE:
        if len(doc) and not doc.has_annotation("DEP"):
            raise PipelineError(
                "The component needs a dependency parse, and this Doc has none. Put a parser "
                "before it, or add the bundled components with spacy_joint_events.add_to(nlp)."
            )
        parse = read_parse(doc, token_offsets(doc))
        return parse, set(parse.labels)
    found = get_parse(doc, name)
    if found is None:
        raise PipelineError(
            f"The component needs the parse named {name!r}, and this Doc doesn't have it. A parse "
            "with other labels won't do. Add the named_parser that it was trained with before it: "
            "spacy_joint_events.add_to(nlp) adds all the components in their order."
        )
    return found
