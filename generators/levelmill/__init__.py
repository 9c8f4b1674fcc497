"""Procedural levels, proved playable. The public names are those of library.py.

They load on first use, so that the server can answer before the generators are imported.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from levelmill.library import *  # noqa: F403
    from levelmill.version import __version__ as __version__
else:

    def __getattr__(name: str) -> object:
        library = importlib.import_module("levelmill.library")
        if name != "__all__" and name not in library.__all__:
            raise AttributeError(f"module 'levelmill' has no attribute '{name}'")
        globals()[name] = getattr(library, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")
