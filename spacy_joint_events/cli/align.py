"""`joint-events align`"""

import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

import typer
from spacy.language import Language
from spacy.tokens import Doc

from ..alignment.document_pair import check_length
from ..alignment.documents.items import KINDS, Items
from ..errors import InputError, JointEventsError
from ..formats.corpora.pairs import BadPair, DocumentRecord, PairRecord, read_pairs
from ..formats.files import write_text, writing_to
from ..formats.link_lines import Side, format_links
from ..formats.records.item_records import item_record
from ..formats.standoff.file_sets import read_given, read_standoff
from ..pipeline.adapter import to_doc
from ..pipeline.aligner_input import with_paragraphs
from ..pipeline.doc_links import Alignment
from ..pipeline.loading import NEWS_PIPELINE, find_aligner, find_extractor, load
from ..viewer.reports import alignment_page
from .common import Encoding, Output, complain, note


def align(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="A.txt B.txt", help="Two articles.")
    ] = None,
    pairs: Annotated[
        Path | None, typer.Option(metavar="IN.jsonl", help="Many pairs, one a line.")
    ] = None,
    output: Output = None,
    html: Annotated[
        bool, typer.Option("--html", help="A page with the two texts side by side.")
    ] = False,
    model: Annotated[
        str, typer.Option(metavar="NAME_OR_PATH", help="news, genia, or another pipeline.")
    ] = NEWS_PIPELINE,
    encoding: Encoding = None,
) -> None:
    """Say which events and entities of two documents are the same."""
    if len(files or []) != (0 if pairs else 2) or (pairs and html):
        raise JointEventsError(
            "Give either two files, with --html if you like, or --pairs IN.jsonl."
        )
    for path in files or [pairs or Path()]:
        if not path.exists():
            raise InputError(path, "no such file")
        if output and output.exists() and output.samefile(path):
            raise InputError(output, "the output would replace this input")
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
    if pairs:
        _align_pairs(load(model), pairs, output, encoding)
    else:
        result = _align_files(load(model), files or [], html, encoding)
        write_text(output, result) if output else print(result, end="")


def _read(nlp: Language, path: Path, encoding: str | None) -> Doc:
    """An extractor starts from the entities of an .a1 or .ann beside the text."""
    if "joint_event_extractor" in nlp.pipe_factories.values():
        document = read_given(
            path, find_extractor(nlp).knowledge.schema.site_types, encoding=encoding
        )
    else:
        document = read_standoff(path, [], encoding)
    check_length(document.text)
    return to_doc(nlp, document)


def _parsed(nlp: Language, doc: Doc) -> Doc:
    is_news = find_aligner(nlp).knowledge.resources.detector is not None
    return nlp(with_paragraphs(doc) if is_news else doc)


def _align_files(nlp: Language, paths: list[Path], html: bool, encoding: str | None) -> str:
    docs = [_parsed(nlp, _read(nlp, path, encoding)) for path in paths]
    alignment = find_aligner(nlp).align(*docs)
    if not alignment.exact:
        note("warning: this pair is too large to prove the links the best: they are inexact")
    source = Side(paths[0].name, docs[0].text, alignment.source)
    target = Side(paths[1].name, docs[1].text, alignment.target)
    return (alignment_page if html else format_links)(source, target, alignment)


def _align_pairs(nlp: Language, path: Path, output: Path | None, encoding: str | None) -> None:
    failed = False
    records = _aligned(nlp, read_pairs(path, encoding), path)
    with (
        writing_to(output) if output else nullcontext(),
        output.open("w", encoding="utf-8") if output else nullcontext(sys.stdout) as lines,
    ):
        for record in records:
            failed |= "error" in record
            lines.write(json.dumps(record) + "\n")
    if failed:
        raise typer.Exit(1)


def _aligned(
    nlp: Language, pairs: Iterator[PairRecord | BadPair], path: Path
) -> Iterator[dict[str, Any]]:
    """A record for each line. That of a bad line has its error, so that lines stay in step."""
    aligner = find_aligner(nlp)
    parse = lru_cache(maxsize=32)(lambda text: _parsed(nlp, nlp.make_doc(text)))

    def align_pair(pair: PairRecord) -> dict[str, Any]:
        sides = pair.source, pair.target
        for each in sides:
            check_length(each.text)
        documents = (
            aligner.document(parse(each.text), each.predicates, each.arguments) for each in sides
        )
        return _record(pair, aligner.align_documents(*documents))

    for pair in pairs:
        if isinstance(pair, PairRecord):
            try:
                yield align_pair(pair)
                continue
            except JointEventsError as cause:
                error = InputError(path, str(cause), pair.line)
                pair = BadPair(error, (pair.source.id, pair.target.id))
        complain(pair.error)
        yield {"source": pair.ids[0], "target": pair.ids[1], "links": [], "error": str(pair.error)}


def _record(pair: PairRecord, alignment: Alignment) -> dict[str, Any]:
    links = [
        {"source": e.source, "target": e.target, "kind": e.kind, "score": e.score}
        for e in alignment
    ]
    record = {"source": pair.source.id, "target": pair.target.id, "links": links}
    for side in ("source", "target"):
        if detected := _detected(getattr(pair, side), getattr(alignment, side)):
            record[f"{side}_items"] = detected
    return record if alignment.exact else {**record, "inexact": True}


def _detected(record: DocumentRecord, items: Items) -> dict[str, Any]:
    """Without these, the ids in the links would name nothing."""
    return {
        f"{kind}s": [item_record(item, kind) for item in getattr(items, f"{kind}s")]
        for kind in KINDS
        if getattr(record, f"{kind}s") is None
    }
