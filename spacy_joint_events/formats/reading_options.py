"""What a user says of the input, where its content can't tell."""

from dataclasses import dataclass

UNSET = "unset"


@dataclass(frozen=True)
class ReadingOptions:
    """With `lines`, each line of a plain text is a document."""

    encoding: str | None = None
    text_columns: tuple[str, ...] = ()
    id_column: str | None = None
    lines: bool = False

    def settings(self) -> dict[str, str]:
        """By flag, for an output folder to remember."""
        return {
            "--encoding": self.encoding or UNSET,
            "--text-column": ", ".join(self.text_columns) or UNSET,
            "--id-column": self.id_column or UNSET,
            "--lines": "on" if self.lines else UNSET,
        }


DEFAULTS = ReadingOptions()
