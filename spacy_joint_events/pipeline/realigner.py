"""The `standoff_realigner` component (section 2)."""

import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from ..data.document import Entity
from ..errors import PipelineError
from ..formats.corpora.conllu import locate, read_conllu
from ..text.offsets import entity_cuts, split_at
from .docs import fill_ents, is_analysed, span_of, split_tokens, token_offsets, write_parse
from .recogniser import why_misplaced
from .storage import entity_fields, get_standoff, set_parse, text_of


class StandoffRealigner:
    """Puts the spans of `doc._.standoff` on tokens, and reports in `doc._.realignment`."""

    def __init__(self, name: str, *, split: bool, spans_key: str) -> None:
        self.name, self.split, self.spans_key = name, split, spans_key

    def __call__(self, doc: Doc) -> Doc:
        mentions = get_standoff(doc)
        if mentions is None:
            return doc
        text = text_of(doc)
        report: dict[str, list[dict[str, Any]]] = {"split": [], "widened": [], "unplaced": []}
        placeable = []
        for mention in mentions:
            if cause := why_misplaced(mention, text):
                report["unplaced"].append({**entity_fields(mention), "cause": cause})
                warnings.warn(f"{self.name} could not place {mention.id}: {cause}.", stacklevel=2)
            else:
                placeable.append(_trimmed(mention, text))

        if self.split:
            cuts = entity_cuts(text, ((mention.start, mention.end) for mention in placeable))
            self._refuse_if_analysed(doc, cuts)
            report["split"] = [
                {"start": start, "end": end, "text": text[start:end]}
                for start, end in split_tokens(doc, cuts)
            ]
        spans = [span_of(doc, mention) for mention in placeable]
        report["widened"] = [
            {**entity_fields(mention), "text": span.text}
            for mention, span in zip(placeable, spans, strict=True)
            if (span.start_char, span.end_char) != (mention.start, mention.end)
        ]
        doc.spans[self.spans_key] = spans
        fill_ents(doc, spans)
        doc._.realignment = report
        return doc

    def _refuse_if_analysed(self, doc: Doc, cuts: set[int]) -> None:
        if not is_analysed(doc):
            return
        tokens = token_offsets(doc)
        if inside := set(tokens).difference(split_at(tokens, cuts)):
            word = doc.text[slice(*min(inside))]
            raise PipelineError(
                f"{self.name} has to split {word!r}, but this Doc is already tagged or parsed, and "
                "the pieces would get wrong tags. Put it before the tagger, with "
                'nlp.add_pipe("standoff_realigner", first=True), and start from '
                'nlp.make_doc(text). Or pass config={"split": False} to widen the spans instead.'
            )

    def carry_parse(self, doc: Doc, conllu: Path | str, *, name: str | None = None) -> Doc:
        """Carry a CoNLL-U parse of the Doc's text over from its own tokenisation.

        It becomes the Doc's tags, heads and labels or, with `name`, a named parse.
        """
        path = Path(conllu)
        parse = locate(read_conllu(path), text_of(doc), path)
        if name is not None:
            set_parse(doc, name, parse, parse.labels)
        elif len(doc):
            write_parse(doc, parse)
        return doc


def _trimmed(mention: Entity, text: str) -> Entity:
    quoted = text[mention.start : mention.end]
    start = mention.end - len(quoted.lstrip())
    return replace(mention, start=start, end=start + len(quoted.strip()))
