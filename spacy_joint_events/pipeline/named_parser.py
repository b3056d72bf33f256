"""The `named_parser` component: any spaCy parser, as one of a Doc's named parses."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from spacy.tokens import Doc

from ..text.breaks import sentence_starts
from ..text.offsets import Offsets
from ..text.parses import Parse
from .docs import is_analysed, read_parse, write_parse
from .embedded import EmbeddedPipeline
from .storage import get_parse, parse_names, set_parse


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

    def _store(self, doc: Doc, pieces: Iterable[tuple[Doc, list[Offsets]]]) -> None:
        parse = Parse.joined(read_parse(piece, tokens) for piece, tokens in pieces)
        set_parse(doc, self.parse, parse, self.inner_labels)
        has_sentences = len(doc) > 1 and doc.has_annotation("SENT_START")
        if self.annotate_doc and len(doc) and not is_analysed(doc) and not has_sentences:
            write_parse(doc, parse)
