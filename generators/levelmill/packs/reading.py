"""Opens a pack, to list or check what it holds."""

import os
from collections import Counter
from collections.abc import Iterator

import msgspec

from levelmill.model.archive import Archive
from levelmill.model.files import typed_path
from levelmill.model.packing import damaged, unpack_plain
from levelmill.model.result import Result
from levelmill.model.unpacking import unpack_result
from levelmill.packs.index import Index


class Pack:
    """Only the index is read at first. Each result is read and checked when it is asked for."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._archive, self._subject = Archive(typed_path(path), b"PACK"), os.fspath(path)
        try:
            index = msgspec.convert(unpack_plain(self._archive.read(0), self._subject), Index)
        except msgspec.ValidationError as error:
            raise damaged(self._subject, error) from None
        self.orders, self._groups = index.orders, index.groups
        self._parts = [part for group in self._groups for part in group.parts.values()]
        if not all(0 < part < len(self._archive.sizes) for part in self._parts):
            raise damaged(self._subject, "its index names a part that it does not have")

    def __len__(self) -> int:
        return len(self._parts)

    def __iter__(self) -> Iterator[Result]:
        return (unpack_result(self._archive.read(part), self._subject) for part in self._parts)

    def count_by_recipe(self) -> Counter[str]:
        return Counter(group.recipe for group in self._groups for _ in group.parts)

    def has_the_content_of(self, other: "Pack") -> bool:
        """The files themselves may differ, since zlib's output changes between its versions."""
        ours, theirs = self._archive, other._archive
        indices = range(len(ours.sizes))
        return ours.sizes == theirs.sizes and all(ours.read(n) == theirs.read(n) for n in indices)
