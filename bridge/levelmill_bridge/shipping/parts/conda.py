"""Fetches and unpacks conda-forge's CPython, which runs from any folder.

It is not installed by conda's rules: they rewrite paths in binaries, which breaks Apple's
signatures, and they make links, which Windows may not.
"""

import asyncio
import os
import posixpath
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from levelmill_bridge.shipping.parts.cache import DownloadError, fetched
from levelmill_bridge.shipping.parts.files import Files, under
from levelmill_bridge.shipping.parts.pins import PINS
from levelmill_bridge.shipping.parts.pip import build_tool
from levelmill_bridge.shipping.parts.systems import System

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CHANNEL = "conda-forge"
LICENCES = "licenses"

_SETTINGS = ("~/.config/conda/.condarc", "~/.conda/.condarc", "~/.condarc", "~/.mambarc")
_SECONDS = 600


def python_prefix(system: System) -> Files:
    """All its packages in one tree, with each one's licences in a folder of LICENCES."""
    hashes = {f"{system.subdir}-{name}": sha for name, sha in PINS.conda[system.subdir].items()}
    files: Files = {}
    for path in fetched(hashes, partial(_download, system.subdir)):
        package = " ".join(path.name.removeprefix(f"{system.subdir}-").rsplit("-", 2)[:2])
        for name, content in _unpacked(path).items():
            if name.startswith("info/licenses/"):
                files |= under(f"{LICENCES}/{package}", {posixpath.basename(name): content})
            elif not name.startswith("info/"):
                files[name] = content
    return files


def channel_and_client() -> tuple[Any, Any]:
    """rattler's, with the mirror and proxy that conda's or pixi's settings name."""
    rattler = build_tool("py-rattler", "rattler")
    channel = rattler.Channel(_mirror() or CHANNEL)
    config = rattler.Config.load_from_default_locations("pixi")
    return channel, rattler.Client.from_config(config, max_retries=1, timeout=_SECONDS)


def install(spec: str, prefix: Path) -> None:
    """Installs a program for this machine. What it downloads goes beside `prefix`."""
    channel, client = channel_and_client()
    rattler = build_tool("py-rattler", "rattler")

    async def solve_and_install() -> None:
        gateway = rattler.Gateway(cache_dir=prefix.with_name("index"), client=client)
        system = rattler.VirtualPackage.detect()
        records = await rattler.solve([channel], [spec], gateway=gateway, virtual_packages=system)
        packages = prefix.with_name("packages")
        await rattler.install(records, prefix, packages, show_progress=False, client=client)

    try:
        asyncio.run(solve_and_install())
    except Exception as error:  # rattler's errors share no base class
        raise DownloadError(str(error)) from None


def _download(subdir: str, names: list[str], folder: Path) -> None:
    channel, client = channel_and_client()
    streaming = build_tool("py-rattler", "rattler.package_streaming")

    async def download(name: str) -> None:
        url = f"{channel.base_url.rstrip('/')}/{subdir}/{name.removeprefix(f'{subdir}-')}"
        await streaming.download_to_path(client, url, folder / name)

    for name in names:
        try:
            asyncio.run(download(name))
        except Exception as error:  # rattler's errors share no base class
            raise DownloadError(str(error)) from None


def _mirror() -> str | None:
    """The channel's address, if conda's or mamba's settings give one."""
    if alias := os.environ.get("CONDA_CHANNEL_ALIAS"):
        return f"{alias.rstrip('/')}/{CHANNEL}"
    settings = _conda_settings()
    bases = (settings.get("custom_channels") or {}).get(CHANNEL), settings.get("channel_alias")
    addresses = [
        *((settings.get("mirrored_channels") or {}).get(CHANNEL) or ()),
        *(each for each in settings.get("channels") or () if f"/{CHANNEL}/" in f"{each}/"),
        *(f"{base.rstrip('/')}/{CHANNEL}" for base in bases if base),
    ]
    return next(iter(addresses), None)


def _conda_settings() -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for name in (*_SETTINGS, os.environ.get("CONDARC", "")):
        if (path := Path(name).expanduser()).is_file():
            yaml = build_tool("pyyaml", "yaml")
            try:
                settings |= yaml.safe_load(path.read_bytes()) or {}
            except (yaml.YAMLError, TypeError, ValueError) as error:
                raise DownloadError(f"conda's settings in {path} can't be read: {error}") from None
    return settings


def _unpacked(package: Path) -> Files:
    """A link becomes a copy."""
    files, links = {}, {}
    for member, archive in _members(package):
        if member.issym():
            folder = posixpath.dirname(member.name)
            links[member.name] = posixpath.normpath(posixpath.join(folder, member.linkname))
        elif member.islnk():
            links[member.name] = member.linkname
        elif content := archive.extractfile(member):
            files[member.name] = content.read()
    for name, target in links.items():
        while target in links:
            target = links[target]
        if target in files:
            files[name] = files[target]
    return files


def _members(package: Path) -> Iterator[tuple[tarfile.TarInfo, tarfile.TarFile]]:
    with zipfile.ZipFile(package) as outer:
        for name in (each for each in outer.namelist() if each.endswith(".tar.zst")):
            with zstd.open(outer.open(name)) as data, tarfile.open(None, "r|", data) as archive:
                yield from ((member, archive) for member in archive)
