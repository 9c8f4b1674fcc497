"""A game's own packages, on their way into a bundle for any system."""

import pytest

from levelmill import ContentError
from levelmill_bridge.shipping.bundle.imports import packages_of
from levelmill_bridge.shipping.errors import BundleError
from levelmill_bridge.shipping.package_list import listed_packages, missing_packages
from levelmill_bridge.shipping.parts.files import write_files
from levelmill_bridge.shipping.parts.notices import notices
from levelmill_bridge.shipping.parts.packages import Packages, files_of, key_of_packages
from levelmill_bridge.shipping.parts.systems import SYSTEMS
from tests.shipping.wheels import only_this_index, package, publish

ELSEWHERE = SYSTEMS["web"]
OLD_TAG = "cp39-cp39-linux_x86_64"


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder of installed packages, with an index and a cache of the test's own."""
    variables = only_this_index(tmp_path / "index") | {"LEVELMILL_CACHE": str(tmp_path / "cache")}
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    (tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(tmp_path / "site")
    return tmp_path / "site"


def test_packages_come_as_the_target_needs_them_and_then_from_the_cache(site, tmp_path):
    needs = ["fast", "numpy>=2", "levelmill", "on_web; sys_platform == 'emscripten'"]
    needs += ["on_linux; sys_platform == 'linux'", "for_docs; extra == 'docs'"]
    write_files(site, package("private", needs=needs) | package("fast", "1.0", tag=OLD_TAG))
    tag = "cp314-cp314-pyemscripten_2026_0_wasm32"
    for version in ("1.0", "2.0"):
        publish(tmp_path / "index", "fast", version, tag=tag)
    publish(tmp_path / "index", "on_web")
    files = files_of(Packages(["private"], {}), ELSEWHERE)
    assert {name for name in files if name.endswith("METADATA")} == {
        f"{name}-1.0.dist-info/METADATA" for name in ("private", "fast", "on_web")
    }
    assert tag.encode() in files["fast/__init__.py"]
    assert "==== fast 1.0 ====\n\nfast's terms" in notices(files)
    (tmp_path / "index").rename(tmp_path / "offline")
    assert files_of(Packages(["private"], {}), ELSEWHERE) == files


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"tag": OLD_TAG}, "odd==1.0 has no wheel for Python 3.14 on web"),
        ({"tag": OLD_TAG, "about": {"direct_url.json": "{}"}}, "odd was installed from a folder"),
        ({"needs": ["numpy<2"]}, "needs numpy<2, and a bundle has numpy 2"),
    ],
)
def test_a_package_that_cannot_run_there_is_refused_by_name(site, options, words):
    write_files(site, package("odd", **options))
    with pytest.raises(BundleError, match=words):
        files_of(Packages(["odd"], {}), ELSEWHERE)


def test_imports_plugins_and_editable_packages_are_found_and_tests_are_not(site, tmp_path):
    plugin = {
        "entry_points.txt": "[levelmill.generators]\nmine = my_plugin",
        "direct_url.json": '{"url": "file:///home/me", "dir_info": {"editable": true}}',
    }
    write_files(site, package("plugged", files={"plugged.pth": "/home/me"}, about=plugin))
    write_files(site, {"my_plugin/__init__.py": b"import second"})
    for name in ("first", "second", "listed", "unused", "helper"):
        write_files(site, package(name))
    own = {
        "own.py": "import helper, fractions, absent\nfrom first.deep import x".encode("utf-8-sig"),
        "helper.py": b"import (",
        "test_own.py": b"import unused",
        "packages.txt": b"listed",
    }
    write_files(tmp_path / "levelmill", own)
    packages = packages_of(tmp_path / "levelmill")
    assert packages.wanted == ["first", "listed", "plugged", "second"]
    files = files_of(packages, ELSEWHERE)
    assert {"my_plugin/__init__.py", "plugged-1.0.dist-info/entry_points.txt"} <= {*files}
    assert b"/home/me" not in b"".join(files.values())
    write_files(site, {"my_plugin/__init__.py": b"import second  # edited"})
    assert key_of_packages(packages_of(tmp_path / "levelmill")) != key_of_packages(packages)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_list_of_packages_is_read_as_people_save_it(site, tmp_path, encoding):
    write_files(site, package("here") | package("older"))
    text = "# à moi\r\n\r\n  Here == 1.0  # for caves\r\nolder>=2\r\nabsent[all]"
    (tmp_path / "packages.txt").write_bytes(text.encode(encoding))
    assert missing_packages(tmp_path) == ["older>=2", "absent[all]"]


@pytest.mark.parametrize("line", ["pip install x", "--index-url x", "x @ file:///x", "x.whl"])
def test_a_line_that_is_no_package_is_named(tmp_path, line):
    (tmp_path / "packages.txt").write_text(f"good\n{line}", "utf-8")
    with pytest.raises(ContentError, match=r"packages\.txt, line 2: .* is not a package"):
        listed_packages(tmp_path)
