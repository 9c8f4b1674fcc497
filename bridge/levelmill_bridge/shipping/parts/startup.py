"""The runtime's sitecustomize, which Python runs as it starts."""

import os
import sys

_CERTIFICATES = (
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/ssl/ca-bundle.pem",
    "/etc/ssl/cert.pem",
)


def _prepare() -> None:
    if sys.platform == "win32":
        os.add_dll_directory(sys.prefix)  # inside Godot, Windows would look beside the game
    else:
        _import_dylibs_too()
        # This OpenSSL looks for them in the folder where it was built.
        for path in filter(os.path.isfile, _CERTIFICATES):
            os.environ.setdefault("SSL_CERT_FILE", path)


def _import_dylibs_too() -> None:
    """Godot signs no .so file, so in a bundle for macOS each module's name ends in .so.dylib."""
    from importlib import machinery

    machinery.EXTENSION_SUFFIXES.extend([f"{each}.dylib" for each in machinery.EXTENSION_SUFFIXES])
    sys.path_hooks[-1] = machinery.FileFinder.path_hook(
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES),
        (machinery.SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
    )
    sys.path_importer_cache.clear()


if __name__ == "sitecustomize":
    _prepare()
