"""The records of a text file, where a line tells that one starts."""

from collections.abc import Callable, Iterator

from ...data.document import Failure
from ...errors import InputError
from ..streams import Stream

# A paper with thousands of authors has a tenth of this.
MAX_RECORD_CHARACTERS = 10_000_000


def line_records(
    stream: Stream, starts_record: Callable[[str], object]
) -> Iterator[tuple[int, list[str]] | Failure]:
    """The first line's number and the lines of each, and of what comes before the first."""
    first, size, fault = 1, 0, None
    lines: list[str] = []
    for number, line in stream.lines():
        if isinstance(line, InputError):
            fault = fault or Failure(line)
            continue
        if starts_record(line):
            if fault or lines:
                yield fault or (first, lines)
            first, size, fault, lines = number, 0, None, []
        if (size := size + len(line) + 1) > MAX_RECORD_CHARACTERS:
            cause = f"a record of over {MAX_RECORD_CHARACTERS:,} characters"
            fault = fault or Failure(InputError(stream.path, cause, first))
        else:
            lines.append(line)
    if fault or lines:
        yield fault or (first, lines)
