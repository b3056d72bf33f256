"""The errors that users can act on. The commands print them without a traceback."""

import importlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any


class JointEventsError(ValueError):
    """Something that the user can fix. The message says how."""


class InputError(JointEventsError):
    """A file that is missing or malformed."""

    def __init__(self, path: Path | str, cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.path, self.cause, self.line = path, cause, line

    @classmethod
    def unreadable(cls, path: Path | str, error: Exception) -> "InputError":
        """In the words of the system, such as: permission denied."""
        return cls(path, str(getattr(error, "strerror", None) or error).lower())

    @property
    def problems(self) -> Sequence["InputError"]:
        """Each problem as an error of its own."""
        return [self]

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}:{self.line}"
        return f"{place}: {self.cause}"


class DocumentError(InputError):
    """All the problems of one document. The path, line and cause are the first one's."""

    def __init__(self, problems: Sequence[InputError]) -> None:
        self._problems = sorted(problems, key=lambda each: (str(each.path), each.line or 0))
        first = self._problems[0]
        super().__init__(first.path, first.cause, first.line)
        self.args = (self._problems,)

    @property
    def problems(self) -> Sequence[InputError]:
        return self._problems

    def __str__(self) -> str:
        return "\n".join(map(str, self._problems))


class UnannotatedError(InputError):
    """A text with no annotation file, where one is needed."""


class PipelineError(JointEventsError):
    """A component that is untrained, misplaced or short of what it needs."""


def import_extra(module: str, extra: str, purpose: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise JointEventsError(
            f"{purpose} needs the {extra} extra ({error}). "
            f'Run: pip install "spacy-joint-events[{extra}]"'
        ) from None


def check_version(found: int, supported: int, subject: str) -> None:
    if found > supported:
        raise JointEventsError(
            f"{subject} has format {found}, and this release reads up to {supported}. "
            "Run: pip install --upgrade spacy-joint-events"
        )


@contextmanager
def validating(subject: str) -> Iterator[None]:
    """Turns the first of pydantic's findings, or a ValueError, into one line for the user."""
    from pydantic import ValidationError  # Late, so that `joint-events --help` needn't wait.

    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "it"
        cause = f"{place} is {first['input']!r:.40}. {first['msg'].partition(' or instance')[0]}"
        cause = f"it lacks {place}" if first["type"] == "missing" else cause
        raise JointEventsError(f"{subject} is malformed: {cause}") from None
    except ValueError as error:
        raise JointEventsError(f"{subject} is malformed: {error}") from None
