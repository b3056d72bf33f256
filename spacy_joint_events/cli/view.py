"""`joint-events view`"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from ..collection.overview import format_collection
from ..collection.store.contents import Store
from ..collection.store.database import only_store
from ..data.codec import from_record, to_record
from ..data.document import Document
from ..errors import JointEventsError
from ..formats.files import encodable
from ..formats.records.jsonl import read_documents
from ..formats.records.versions import read_current
from ..pipeline.adapter import from_doc
from ..pipeline.loading import DEFAULT_PIPELINE, load
from ..viewer.rendering import WIDTH, Options, events_page
from .common import Code, Output, format_some, import_code, note, open_destination
from .report import hint_at_literature


def view(
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(metavar="INPUT...", help="What extract wrote, or a store of link."),
    ] = None,
    text: Annotated[str | None, typer.Option(help="A text to extract from, and show.")] = None,
    output: Output = None,
    ids: Annotated[
        list[str] | None, typer.Option("--id", help="Show only this document. Repeat it for more.")
    ] = None,
    limit: Annotated[
        int, typer.Option(min=1, help="The most documents, stories or findings to show.")
    ] = 200,
    min_score: Annotated[
        float, typer.Option(min=0, max=1, help="Leave out events that score less.")
    ] = 0,
    context: Annotated[bool, typer.Option(help="Show the sentences with no events.")] = True,
    width: Annotated[int, typer.Option(min=200, help="Where lines wrap, in pixels.")] = WIDTH,
    model: Annotated[
        str, typer.Option(metavar="NAME_OR_PATH", help="The pipeline for --text.")
    ] = DEFAULT_PIPELINE,
    code: Code = None,
) -> None:
    """Draw events over their text, as one HTML page that needs no other file."""
    if (text is None) == (not inputs):
        raise JointEventsError('Give either the output of extract, or --text "...".')
    if path := only_store(inputs or []):
        with closing(Store(path)) as store, open_destination(output, [path]) as file:
            file.write(format_collection(store, limit, ids))
        return
    if text is not None:
        import_code(code)
        documents = [from_doc(load(model)(encodable(text)))]
        if not documents[0].events:
            hint_at_literature(model)
    else:
        documents = list(islice(_documents(inputs or [], ids), limit + 1))
    if len(documents) > limit:
        note(f"warning: only the first {limit:,} documents are shown. Use --limit or --id")
    page = events_page(documents[:limit], Options(width, min_score, context))
    with open_destination(output, inputs or []) as file:
        file.write(page)
    if output:
        note(f"Wrote {output}: documents {len(documents[:limit]):,}")


def _documents(paths: Sequence[Path], ids: Sequence[str] | None) -> Iterator[Document]:
    """With no ids, reading stops at the limit, so later versions can't be known."""
    if not ids:
        return (each for each in read_documents(paths) if isinstance(each, Document))
    wanted = set(ids)
    found = list(read_current(paths, lambda d: d.id in wanted and to_record(d), Counter()))
    if missing := sorted(wanted - {record["id"] for record in found}):
        raise JointEventsError(f"No current document has the id {format_some(missing)}.")
    return map(from_record, found)
