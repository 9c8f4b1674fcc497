"""Pyodide's download follows npm's settings, with no npm."""

import base64
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from levelmill_bridge.shipping.errors import BundleError
from levelmill_bridge.shipping.web import npm, pyodide


class Registry(BaseHTTPRequestHandler):
    """Answers with what it was asked."""

    def do_GET(self):
        self.send_response(404 if "gone" in self.path else 302 if "moved" in self.path else 200)
        self.send_header("Location", "/storage")
        self.end_headers()
        self.wfile.write(f"{self.path} {self.headers['Authorization']}".encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """Its host and port. It is the registry of npm's global file, the weakest of its settings."""
    server = HTTPServer(("127.0.0.1", 0), Registry)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    place = f"127.0.0.1:{server.server_port}"
    for name in [name for name in os.environ if name.lower().startswith("npm_config_")]:
        monkeypatch.delenv(name)
    (tmp_path / "global").write_text(f"registry=http://{place}/global", "utf-8")
    monkeypatch.setenv("NPM_CONFIG_GLOBALCONFIG", str(tmp_path / "global"))
    monkeypatch.setenv("NPM_CONFIG_USERCONFIG", str(tmp_path / "user"))
    monkeypatch.setenv("LEVELMILL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.chdir(tmp_path)
    yield place
    server.shutdown()
    server.server_close()


def asked():
    return npm.download("a", "a-1.tgz").decode()


def test_the_nearest_setting_names_the_registry(mirror, tmp_path, monkeypatch):
    assert asked() == "/global/a/-/a-1.tgz None"
    text = f'\ufeff; a note\r\n#registry=no\r\nregistry = "http://{mirror}/user/" ; ours\r\n'
    (tmp_path / "user").write_bytes(text.encode())
    assert asked().startswith("/user/a/-/")
    (tmp_path / ".npmrc").write_text(f"registry=http://{mirror}/here", "utf-8")
    assert asked().startswith("/here/a/-/")
    monkeypatch.setenv("npm_config_registry", f"http://{mirror}/variable")
    assert asked().startswith("/variable/a/-/")


def test_a_login_goes_to_its_own_registry_alone(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("TOKEN", "made-up")
    lines = [f"//{mirror}/global/:_authToken=${{TOKEN}}", f"//{mirror}/moved/:_authToken=other"]
    (tmp_path / "user").write_text("\n".join(lines), "utf-8")
    assert asked().endswith(" Bearer made-up")
    for path in ("public", "moved"):
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://{mirror}/{path}")
        assert asked().endswith(" None")
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://me:p%40ss@{mirror}")
    assert asked() == f"/a/-/a-1.tgz Basic {base64.b64encode(b'me:p@ss').decode()}"


def test_another_file_is_refused_and_not_cached(mirror, tmp_path):
    with pytest.raises(BundleError, match=r"pyodide-.*checksum"):
        pyodide.pyodide_files()
    assert not list((tmp_path / "cache").rglob("*.tgz"))


def test_a_failed_download_names_what_the_cache_lacks_and_no_password(mirror, monkeypatch):
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://me:hush@{mirror}/gone")
    with pytest.raises(BundleError, match=r"lacks pyodide-.*404") as raised:
        pyodide.pyodide_files()
    assert "hush" not in raised.value.message
