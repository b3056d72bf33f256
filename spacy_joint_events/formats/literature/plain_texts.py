"""Plain text with no annotation beside it: one document, or one on each line."""

from collections.abc import Iterable, Iterator

from ...data.document import Document, Failure, Origin, Outcome
from ...errors import InputError
from ..files import encodable
from ..standoff.file_sets import MAX_CHARACTERS
from ..streams import Stream


def read_plain_text(stream: Stream, name: str) -> Document:
    text = stream.text(4 * MAX_CHARACTERS)
    return Document(text, id=encodable(name), is_raw=True, origin=Origin(path=stream.path))


def read_lines(
    lines: Iterable[tuple[int, str | InputError]], path: str, name: str
) -> Iterator[Outcome]:
    """Each gets `name` and its number."""
    for number, line in lines:
        if isinstance(line, InputError):
            yield Failure(line)
        elif line.strip():
            origin = Origin(path=path, line=number)
            yield Document(
                line.strip(), id=encodable(f"{name}:{number}"), is_raw=True, origin=origin
            )
