"""How far a run has come, on standard error."""

import sys
import time
from collections import OrderedDict
from collections.abc import Sequence

from tqdm import tqdm

from .inputs import Input

_SECONDS_BETWEEN_LOG_LINES = 60
_WARNINGS_REMEMBERED = 1_000


class Progress:
    """A bar on a terminal, and elsewhere a line each minute. It goes by the bytes of input."""

    def __init__(self, inputs: Sequence[Input], *, prints: bool) -> None:
        total = sum(each.size for each in inputs) if all(e.modified for e in inputs) else 0
        self._bar = tqdm(
            total=total or None,
            bar_format="{l_bar}{bar}| {elapsed}<{remaining}" if total else "{desc}{elapsed}",
            disable=not sys.stderr.isatty() or (prints and sys.stdout.isatty()),
            leave=False,
            miniters=0,
        )
        self._total, self._size, self._documents = total, 0.0, 0
        self._logged = time.monotonic()
        self._warned: OrderedDict[str, None] = OrderedDict()

    def advance(self, documents: int, size: float) -> None:
        size = min(size, self._total - self._size)
        self._documents, self._size = self._documents + documents, self._size + size
        done = f"{self._documents:,} documents"
        self._bar.set_description(done, refresh=False)
        self._bar.update(size)
        if not sys.stderr.isatty() and time.monotonic() - self._logged > _SECONDS_BETWEEN_LOG_LINES:
            self._logged = time.monotonic()
            share = f", {self._size / self._total:.1%} of the input" if self._total else ""
            print(done + share, file=sys.stderr)

    def error(self, message: str) -> None:
        self._bar.write(f"error: {message}", file=sys.stderr)

    def warning(self, message: str) -> None:
        if message not in self._warned:
            self._bar.write(f"warning: {message}", file=sys.stderr)
            self._warned[message] = None
            if len(self._warned) > _WARNINGS_REMEMBERED:
                self._warned.popitem(last=False)

    def close(self) -> None:
        self._bar.close()
