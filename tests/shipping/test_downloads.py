"""What a bundle downloads is pinned, checked and cached, and comes from the user's own mirror."""

import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from levelmill_bridge.shipping.desktop.addon_zip import EDITOR_LIBRARIES
from levelmill_bridge.shipping.errors import BundleError
from levelmill_bridge.shipping.parts import pins
from levelmill_bridge.shipping.parts.cache import DownloadError, cached_files, fetched
from levelmill_bridge.shipping.parts.conda import python_prefix
from levelmill_bridge.shipping.parts.files import write_files
from levelmill_bridge.shipping.parts.systems import DESKTOPS
from levelmill_bridge.shipping.parts.wheels import pinned_version, pinned_wheels
from tests.shipping.wheels import only_this_index, publish

HASHES = {"a.bin": hashlib.sha256(b"right").hexdigest()}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LEVELMILL_CACHE", str(tmp_path / "caché"))
    return tmp_path / "caché"


def giving(content):
    return lambda names, folder: write_files(folder, dict.fromkeys(names, content))


def offline(names, folder):
    raise DownloadError("no route")


def test_a_download_is_checked_at_each_use_and_made_only_once():
    with pytest.raises(BundleError, match=r"a\.bin does not have the checksum"):
        fetched(HASHES, giving(b"wrong"))
    [path] = fetched(HASHES, giving(b"right"))
    assert fetched(HASHES, offline) == [path]
    path.write_bytes(b"damaged")
    with pytest.raises(BundleError, match=r"caché lacks a\.bin.*no route"):
        fetched(HASHES, offline)
    assert fetched(HASHES, giving(b"right"))[0].read_bytes() == b"right"


def test_what_was_made_is_made_again_only_if_it_is_damaged(cache):
    assert cached_files("part", 1, lambda: {"a": b"first"}) == {"a": b"first"}
    assert cached_files("part", 1, dict) == {"a": b"first"}
    [path] = cache.glob("part-*")
    path.write_bytes(path.read_bytes().replace(b"first", b"worse"))
    assert cached_files("part", 1, lambda: {"a": b"again"}) == {"a": b"again"}


def test_every_desktop_has_the_same_libraries_pinned_and_no_address():
    for name in (*DESKTOPS["linux-x86_64"].libraries, *EDITOR_LIBRARIES):
        assert len({pinned_version(system, name) for system in DESKTOPS.values()}) == 1
    assert pins.PINS.conda.keys() == {system.subdir for system in DESKTOPS.values()}
    assert "://" not in pins.FILE.read_text("utf-8")


def test_another_file_under_a_pinned_wheels_name_is_refused(tmp_path, monkeypatch):
    for name, value in only_this_index(tmp_path / "index").items():
        monkeypatch.setenv(name, value)
    system = DESKTOPS["windows-x86_64"]
    publish(tmp_path / "index", "tomlkit", pinned_version(system, "tomlkit"))
    with pytest.raises(BundleError, match=r"(?s)lacks tomlkit-.*Expected sha256"):
        pinned_wheels(system, ["tomlkit"])


@pytest.mark.parametrize(
    "setting",
    ["channel_alias: {}", "custom_channels:\n  conda-forge: {}/", "channels:\n - {}/conda-forge/"],
)
def test_python_comes_from_the_mirror_in_condas_settings(tmp_path, monkeypatch, setting):
    system = DESKTOPS["macos-arm64"]
    served = dict.fromkeys(pins.PINS.conda[system.subdir], b"not the package")
    write_files(tmp_path / "mirror" / "conda-forge" / system.subdir, served)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with HTTPServer(("127.0.0.1", 0), handler) as mirror:
        threading.Thread(target=mirror.serve_forever, args=[0.01]).start()
        address = f"http://127.0.0.1:{mirror.server_port}"
        (tmp_path / "condarc").write_text(setting.format(address), "utf-8")
        monkeypatch.setenv("CONDARC", str(tmp_path / "condarc"))
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.delenv("CONDA_CHANNEL_ALIAS", raising=False)
        try:
            with pytest.raises(BundleError, match=r"bzip2.* does not have the checksum"):
                python_prefix(system)
        finally:
            mirror.shutdown()
