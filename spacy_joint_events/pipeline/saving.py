"""spaCy's four serialisation methods, for a component whose state is a few named files."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import ClassVar, TypeVar

import srsly

Self = TypeVar("Self", bound="SavedAsFiles")


class SavedAsFiles:
    file_names: ClassVar[tuple[str, ...]]
    optional_file_names: ClassVar[tuple[str, ...]] = ()

    def _files(self) -> dict[str, bytes]:
        raise NotImplementedError

    def _restore(self: Self, files: Mapping[str, bytes]) -> Self:
        raise NotImplementedError

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._files())

    def from_bytes(self: Self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self._restore(srsly.msgpack_loads(data))

    def to_disk(self, path: Path | str, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        for name, content in self._files().items():
            Path(path, name).write_bytes(content)

    def from_disk(self: Self, path: Path | str, *, exclude: Iterable[str] = ()) -> Self:
        names = [*self.file_names, *(n for n in self.optional_file_names if Path(path, n).exists())]
        return self._restore({name: Path(path, name).read_bytes() for name in names})
