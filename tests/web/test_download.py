"""Pyodide comes through npm, with its settings, also where none is installed."""

import io
import json
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from levelmill_bridge.shipping.errors import BundleError
from levelmill_bridge.shipping.web import npm, pyodide

PACKAGE = {"name": "pyodide", "version": pyodide.VERSION}


class Registry(BaseHTTPRequestHandler):
    """It has a package of Pyodide's name and version, with nothing in it."""

    def do_GET(self):
        self.send_response(404 if "gone" in self.path else 200)
        self.end_headers()
        if self.path.endswith(".tgz"):
            text, entry = json.dumps(PACKAGE).encode(), tarfile.TarInfo("package/package.json")
            entry.size = len(text)
            with tarfile.open(fileobj=self.wfile, mode="w|gz") as archive:
                archive.addfile(entry, io.BytesIO(text))
        else:
            version = PACKAGE | {"dist": {"tarball": f"http://{self.headers['Host']}/a.tgz"}}
            listing = {"name": "pyodide", "versions": {pyodide.VERSION: version}}
            self.wfile.write(json.dumps(listing).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """Its host and port."""
    server = HTTPServer(("127.0.0.1", 0), Registry)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    place = f"127.0.0.1:{server.server_port}"
    monkeypatch.delenv("npm_config_registry", raising=False)
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://{place}/")
    monkeypatch.setenv("NPM_CONFIG_NOPROXY", "127.0.0.1")
    monkeypatch.setenv("LEVELMILL_CACHE", str(tmp_path / "cache"))
    yield place
    server.shutdown()
    server.server_close()


def test_another_file_from_the_users_mirror_is_refused_and_not_cached(mirror, tmp_path):
    with pytest.raises(BundleError, match=r"pyodide-.*checksum"):
        pyodide.pyodide_files()
    assert not list((tmp_path / "cache").rglob("*.tgz"))


def test_a_failed_download_names_what_the_cache_lacks_and_no_password(mirror, monkeypatch):
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://me:hush@{mirror}/gone/")
    with pytest.raises(BundleError, match=r"(?s)lacks pyodide-.*404") as raised:
        pyodide.pyodide_files()
    assert "hush" not in raised.value.message


@pytest.mark.full
def test_a_machine_without_npm_gets_pyodide(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    npm.download("pyodide", pyodide.VERSION, tmp_path)
    [tarball] = tmp_path.iterdir()
    with tarfile.open(tarball) as archive:
        assert "package/pyodide.asm.wasm" in archive.getnames()
