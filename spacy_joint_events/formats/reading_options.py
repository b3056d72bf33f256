"""What a user says of the input, where its content can't tell."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadingOptions:
    """With `lines`, each line of a plain text is a document."""

    encoding: str | None = None
    text_columns: tuple[str, ...] = ()
    id_column: str | None = None
    lines: bool = False


DEFAULTS = ReadingOptions()
