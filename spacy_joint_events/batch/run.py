"""A run from end to end: read, extract and write, a shard at a time."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from ..data.document import Document, Failure, Outcome
from ..formats.reading_options import DEFAULTS, ReadingOptions
from .executors import Executor, extract_batches
from .inputs import Input
from .reading import Reader
from .shards import Group, Shard, groups, shards
from .state import Receipt
from .tally import Tally


class Output(Protocol):
    def kept_group(self, group: Group) -> list[Receipt]:
        """The receipts of an earlier run, if the group needs no reading."""

    def kept(self, shard: Shard) -> Receipt | None:
        """The receipt of an earlier run, if the shard needs no extracting."""

    def write(self, shard: Shard, outcomes: list[Outcome]) -> tuple[Tally, list[str]]:
        """Return its account and its errors."""

    def finish(self, deaths: Sequence[str]) -> None: ...


class Observer(Protocol):
    def advance(self, documents: int, size: float) -> None:
        """`size` is in bytes of input."""

    def error(self, message: str) -> None: ...

    def warning(self, message: str) -> None: ...


def run(
    inputs: Sequence[Input],
    executor: Executor,
    output: Output,
    observer: Observer,
    *,
    raw: bool,
    shard_size: int,
    options: ReadingOptions = DEFAULTS,
) -> Tally:
    schema = executor.model.schema
    reader = Reader(
        raw=raw,
        site_types={*schema.site_types} - {*schema.entity_types},
        relation_types=schema.relation_types,
        options=options,
    )
    total, deaths = Tally(), list[str]()

    def account(tally: Tally, errors: Sequence[str]) -> None:
        total.add(tally)
        for error in errors:
            observer.error(error)

    def note_deaths() -> None:
        while executor.deaths:
            deaths.append(executor.deaths.popleft())
            observer.warning(f"a worker is gone, and its documents are tried again: {deaths[-1]}")

    def keep(receipts: Sequence[Receipt], size: int) -> None:
        documents = sum(receipt.tally.counts["documents"] for receipt in receipts)
        total.counts["kept"] += documents
        observer.advance(documents, size)
        for receipt in receipts:
            account(receipt.tally, receipt.errors)

    def unfinished() -> Iterator[Shard]:
        for group in groups(inputs, shard_size, options):
            if receipts := output.kept_group(group):
                keep(receipts, sum(each.size for each in group.inputs))
                continue
            for shard in shards(group, reader, shard_size):
                if receipt := output.kept(shard):
                    keep([receipt], shard.size)
                else:
                    yield shard

    done: list[Document | Failure] = []
    for shard, batch, is_last in extract_batches(unfinished(), executor):
        note_deaths()
        for message in [*batch.warnings, *_inexact(batch.outcomes)]:
            observer.warning(message)
        sources = sum(isinstance(item, Document) for item in shard.items)
        share = len(batch.outcomes) / sources if sources else 1
        observer.advance(len(batch.outcomes), share * shard.size)
        done += batch.outcomes
        if is_last:
            done.reverse()
            account(
                *output.write(
                    shard, [done.pop() if isinstance(i, Document) else i for i in shard.items]
                )
            )
    executor.close()
    note_deaths()
    output.finish(deaths)
    total.counts["dead workers"] = len(deaths)
    return total


def _inexact(outcomes: Sequence[Document | Failure]) -> Iterator[str]:
    for result in outcomes:
        if isinstance(result, Document):
            for start, end in result.inexact:
                yield f"{result.id}: the events of characters {start}-{end} are inexact"
