"""levelmill's own files, as a runtime holds them."""

import functools
from pathlib import Path

import levelmill
import levelmill_bridge
from levelmill_bridge.godot.engine import addon_folder
from levelmill_bridge.shipping.parts.files import (
    Files,
    digest,
    matching,
    read_files,
    under,
    without,
)

_SHIPPING = "levelmill_bridge/shipping"


@functools.cache
def _read() -> Files:
    files: Files = {}
    for package in (levelmill, levelmill_bridge):
        folder = Path(str(package.__file__)).parent
        files |= under(folder.name, read_files(folder, skipping=["addon"]))
    facts = f"Metadata-Version: 2.1\nName: levelmill\nVersion: {levelmill.__version__}\n"
    licence = (addon_folder() / "LICENSE").read_bytes()
    about = {"METADATA": facts.encode(), "licenses/LICENSE": licence}
    return without(files, "*/.*") | under(f"levelmill-{levelmill.__version__}.dist-info", about)


def levelmill_files() -> Files:
    """Both packages as source, without the add-on."""
    return dict(_read())


def key_of(files: Files) -> str:
    """The same after git on Windows has changed their line ends."""
    return digest({name: content.replace(b"\r\n", b"\n") for name, content in files.items()})


def layout_key() -> str:
    """Changes with the pins, and with the code that lays a runtime out."""
    return key_of(matching(_read(), f"{_SHIPPING}/parts/*", f"{_SHIPPING}/desktop/*"))
