"""Downloads, and what is costly to make from them. All of a user's projects share it."""

import contextlib
import hashlib
import os
import tempfile
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

import platformdirs

from levelmill.model.files import rename, typed_path, write_atomically
from levelmill_bridge.shipping.errors import BundleError
from levelmill_bridge.shipping.parts.files import Files, digest, unzipped, zipped

VARIABLE = "LEVELMILL_CACHE"

_KEY_LENGTH = 16


class DownloadError(Exception):
    """Why a download failed, in the words of the tool that tried it."""


def cache_folder() -> Path:
    named = os.environ.get(VARIABLE, "").strip().strip('"')
    folder = typed_path(named) if named else platformdirs.user_cache_path("levelmill", False)
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()  # the Microsoft Store's Python has a private copy of this folder


def cached(name: str, key: object, make: Callable[[Path], None]) -> Path:
    """A folder that `make` fills once for each key."""
    folder = _entry(name, key)
    if not folder.is_dir():
        with _scratch() as scratch:
            draft = Path(scratch, "new")
            draft.mkdir()
            make(draft)
            try:
                rename(draft, folder)
            except OSError:
                if not folder.is_dir():  # or another build was quicker
                    raise
    return folder


def cached_files(name: str, key: object, make: Callable[[], Files]) -> Files:
    """Kept as an archive, whose checksums show when it must be made again."""
    path = Path(f"{_entry(name, key)}.zip")
    with contextlib.suppress(OSError, EOFError, zipfile.BadZipFile):
        return unzipped(path)
    files = make()
    write_atomically(path, zipped(files, compress=False))
    return files


def fetched(
    hashes: Mapping[str, str], download: Callable[[list[str], Path], None], kind: str = "sha256"
) -> list[Path]:
    """The files with these names and hashes, checked at each use.

    `download` gets the names that the cache lacks, and a folder to put those files in.
    """
    folder = cache_folder() / "downloads"
    folder.mkdir(exist_ok=True)
    if missing := [name for name in hashes if _hash_of(folder / name, kind) != hashes[name]]:
        with _scratch() as scratch:
            try:
                download(missing, Path(scratch))
            except DownloadError as cause:
                raise not_cached(missing, cause) from None
            for name in missing:
                if _hash_of(Path(scratch, name), kind) != hashes[name]:
                    raise BundleError(
                        f"The download of {name} does not have the checksum that levelmill pins, "
                        "so it was not used. Try again, or check your mirror or proxy."
                    )
                rename(Path(scratch, name), folder / name)
    return [folder / name for name in hashes]


def not_cached(names: list[str], cause: DownloadError) -> BundleError:
    return BundleError(
        f"The cache in {cache_folder()} lacks {', '.join(names)}, and downloading failed. Try "
        "again with a network, or copy that folder from a machine that has built this. "
        f"The cause: {cause}"
    )


def _entry(name: str, key: object) -> Path:
    return cache_folder() / f"{name}-{digest(key)[:_KEY_LENGTH]}"


def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory("", "draft", cache_folder(), ignore_cleanup_errors=True)


def _hash_of(path: Path, kind: str) -> str:
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, kind).hexdigest()
