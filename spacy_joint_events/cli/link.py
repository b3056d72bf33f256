"""`joint-events link`"""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated, TextIO

import typer

from ..alignment.documents.items import ARGUMENT, PREDICATE
from ..batch.inputs import STDIN
from ..collection import upgrading
from ..collection.collection import Collection
from ..collection.store.contents import FINDINGS, LINKING, STORIES, STORY, Store
from ..collection.store.database import WAIT
from ..collection.store.listing import Listing
from ..collection.stories.run_summary import what_was_added
from ..collection.updates import FAILED, REMOVED
from ..data.codec import format_line
from ..errors import InputError, JointEventsError
from ..formats.corpora.aliases import read_aliases
from ..pipeline.loading import import_code
from .common import (
    Code,
    Encoding,
    IdColumn,
    Lines,
    TextColumns,
    complain,
    format_counts,
    note,
    open_destination,
)
from .extract import type_pairs
from .store_options import Wait

_INPUTS = "What extract takes or wrote, or JSONL with given items. - is stdin."
_MODEL = "literature, genia, news or your own. The default follows the store or its first document."
_CHOICES = {
    STORIES: "Linked as news. For biomedical findings, start a store with --model literature.",
    FINDINGS: "Linked as biomedical findings. For news, start a store with --model news.",
}
_CLUSTERS = {
    STORIES: {STORY: "stories", PREDICATE: "event clusters", ARGUMENT: "entity clusters"},
    FINDINGS: {PREDICATE: "findings", ARGUMENT: "entities"},
}


def link(
    store: Annotated[Path, typer.Option(metavar="FILE", help="The store, which is made if new.")],
    inputs: Annotated[list[Path] | None, typer.Argument(metavar="INPUT...", help=_INPUTS)] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT.jsonl", help="All clusters. - prints them."),
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A page of the stories or findings.")
    ] = None,
    stories: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Each story with its articles, as JSONL.")
    ] = None,
    remove: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="A document to remove. Repeat for more.")
    ] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME_OR_PATH", help=_MODEL)] = None,
    aliases: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table with one entity's names in a row.")
    ] = None,
    raw: Annotated[
        bool, typer.Option("--raw", help="Find entities, events and items, even if given.")
    ] = False,
    entity_type: Annotated[
        list[str] | None, typer.Option(metavar="FROM=TO", help="As for extract.")
    ] = None,
    code: Code = None,
    wait: Wait = WAIT,
    n_process: Annotated[
        int, typer.Option(min=1, metavar="N", help="Worker processes, which extract from papers.")
    ] = 1,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Extract on this Dask scheduler's workers."),
    ] = None,
    upgrade: Annotated[
        bool, typer.Option("--upgrade", help="Bring a store of an earlier release up to date.")
    ] = False,
    encoding: Encoding = None,
    text_column: TextColumns = None,
    id_column: IdColumn = None,
    lines: Lines = False,
) -> None:
    """Add documents to a store, and link them into stories and clusters, or into findings."""
    paths = inputs or []
    for path in paths if paths or aliases else [store]:
        if path != STDIN and not path.exists():
            raise InputError(path, "no such file or folder")
    names = read_aliases(aliases, encoding) if aliases else []
    import_code(code)
    with ExitStack() as stack:
        types = dict(type_pairs(entity_type or []))
        collection = stack.enter_context(Collection(store, model, wait=wait, entity_types=types))
        # Opened first, so that a bad name is told before the work.
        taken = [*paths, store, *filter(None, [aliases])]
        clusters_file, stories_file, page_file = (
            stack.enter_context(open_destination(path, taken)) if path else None
            for path in _distinct(output, stories, html)
        )
        reader = stack.enter_context(closing(Store(store, wait=wait)))
        with reader.reading():
            is_new, newest = not reader.size(), reader.value("SELECT max(number) FROM documents")
        counts: Counter[str] = Counter()

        def change() -> None:
            if names:
                collection.add_aliases(names)
            counts.update(_remove(collection, remove or [], store))

        counts.update(
            collection.add_files(
                *paths,
                raw=raw,
                on_error=complain,
                beforehand=change,
                encoding=encoding,
                text_columns=text_column or (),
                id_column=id_column,
                lines=lines,
                n_process=n_process,
                scheduler=scheduler,
                code=code,
            )
        )
        if upgrade:
            with reader.writing():
                upgrading.upgrade(reader)
        if page_file:
            page_file.write(collection.page())
        with reader.reading():
            _write(Listing(reader), clusters_file, stories_file)
            if is_new and not model and (linking := reader.settings().get(LINKING)):
                note(_CHOICES[linking])
            if (n_process > 1 or scheduler) and reader.has_stories():
                note("warning: workers are for papers, and news is linked in one process")
            if counts:
                note(f"Documents: {format_counts(counts)}")
            if reader.has_stories():
                for line in what_was_added(reader, newest or 0):
                    note(line)
            note(f"{store} has {_contents(reader)}")
    if counts[FAILED]:
        raise typer.Exit(1)


def _distinct(*paths: Path | None) -> Sequence[Path | None]:
    given = [path.resolve() for path in paths if path]
    if len(set(given)) < len(given):
        raise JointEventsError("-o, --stories and --html each need a file of their own.")
    return paths


def _remove(collection: Collection, names: Sequence[str], store: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for name in dict.fromkeys(names):
        counts[REMOVED if (was_there := collection.remove(name)) else FAILED] += 1
        if not was_there:
            complain(InputError(store, f"no document has the id {name!r}"))
    return counts


def _write(listing: Listing, clusters: TextIO | None, stories: TextIO | None) -> None:
    for file, records in ((clusters, listing.clusters), (stories, listing.stories)):
        if file:
            file.writelines(map(format_line, records()))


def _contents(store: Store) -> str:
    names = _CLUSTERS.get(store.settings().get(LINKING, ""), {})
    parts = [f"{name} {store.count(kind):,}" for kind, name in names.items()]
    return ", ".join([f"documents {store.size():,}", *parts])
