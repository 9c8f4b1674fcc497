"""Has PyInstaller pack this Python, levelmill and their libraries into one folder."""

import hashlib
import importlib.metadata
import importlib.util
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import levelmill
import levelmill_bridge
from levelmill.content.table.reader import SAMPLES
from levelmill_bridge.shipping.bundle.dependencies import BundleError
from levelmill_bridge.shipping.bundle.imports import Imports
from levelmill_bridge.shipping.bundle.notices import write_notices

_NAME = "levelmill-server"
SERVER = _NAME + (".exe" if sys.platform == "win32" else "")

_GENERATORS, _BRIDGE = Path(levelmill.__file__).parent, Path(levelmill_bridge.__file__).parent
_ENTRY = "import sys\nfrom levelmill_bridge.server import main\nsys.exit(main(sys.argv[1:]))\n"
# Reached by optional imports alone. Each stays if the game's own code imports its package.
_UNUSED = (
    *("PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingcms", "PIL.ImageQt", "PIL.ImageTk"),
    *("numpy.f2py", "numpy.testing", "numpy.distutils", "scipy", "networkx", "pandas", "lxml"),
    *("matplotlib", "IPython", "yaml", "psutil", "pytest", "hypothesis", "mypy", "click", "rich"),
    *("setuptools", "pkg_resources", "tkinter", "unittest", "pydoc", "pdb", "doctest", "ssl"),
    *("sqlite3", "curses", "readline"),
)
_MAX_OUTPUT_SHOWN = 2000


def is_possible() -> bool:
    return importlib.util.find_spec("PyInstaller") is not None


def require_pyinstaller() -> None:
    if not is_possible():
        raise BundleError(
            "Bundling needs PyInstaller, which is levelmill's extra 'bundle'. Install it with:\n"
            f'"{sys.executable}" -m pip install pyinstaller'
        )


def installed_packages() -> list[str]:
    return sorted(f"{each.name} {each.version}" for each in importlib.metadata.distributions())


def key_of(imports: Imports) -> str:
    """Changes whenever `freeze` would give another program."""
    # An editable package changes without a new version.
    digest = repr(
        (sys.version, installed_packages(), [each.read_bytes() for each in _editable(imports)])
    )
    return hashlib.sha256(f"{digest}{code_key_of(imports)}".encode()).hexdigest()


def code_key_of(imports: Imports) -> str:
    """Changes with the code that makes levels, and is the same on every system."""
    digest = hashlib.sha256(repr(imports).encode())
    plugins = (importlib.util.find_spec(name) for name in imports.modules if imports.plugins)
    sources = [Path(spec.origin) for spec in plugins if spec and spec.has_location and spec.origin]
    sources += [*_GENERATORS.rglob("*.py"), *_BRIDGE.rglob("*.py"), *SAMPLES.rglob("*.*")]
    sources += _BRIDGE.rglob("*.c")  # the embedding extension
    contents = (path.read_bytes().replace(b"\r\n", b"\n") for path in sources)
    for each in sorted(hashlib.sha256(content).digest() for content in contents):
        digest.update(each)
    return digest.hexdigest()


def _editable(imports: Imports) -> list[Path]:
    """The sources of the imported packages that lie outside Python's own folders."""
    names = {name.partition(".")[0] for name in imports.modules} - sys.stdlib_module_names
    paths: list[Path] = []
    for spec in filter(None, map(importlib.util.find_spec, sorted(names))):
        for folder in spec.submodule_search_locations or ():
            paths += sorted(Path(folder).rglob("*.py"))
        paths += [Path(spec.origin)] if spec.has_location and spec.origin else []
    return [path for path in paths if not {"site-packages", "dist-packages"} & {*path.parts}]


def freeze(imports: Imports, target: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "entry.py").write_text(_ENTRY, "utf-8")
        run = subprocess.run(
            [sys.executable, "-m", "PyInstaller", *_options(imports), "entry.py"],
            cwd=scratch,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        if run.returncode:
            said = run.stderr.decode(errors="replace").strip()[-_MAX_OUTPUT_SHOWN:]
            raise BundleError(f"PyInstaller failed. It said:\n{said}")
        built = Path(scratch, "dist", _NAME)
        if sys.platform == "linux":
            _slim(built / "_internal")
        shutil.copytree(built, target)  # makes files of links, as Godot's export would
        write_notices(Path(scratch, "build", _NAME, "Analysis-00.toc"), target / "LICENSES.txt")


def _options(imports: Imports) -> list[str]:
    # Recipes load their generators by name, so every module is named here.
    own = (path.relative_to(_GENERATORS.parent) for path in sorted(_GENERATORS.rglob("*.py")))
    modules = [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in own]
    modules = [name for name in modules if not name.startswith("levelmill.testing")]
    wanted = {name.partition(".")[0] for name in imports.modules} - {"numpy", "levelmill"}
    # Other people's libraries may need any part of the standard one.
    needs_all = bool(wanted - sys.stdlib_module_names)
    unused = [
        name
        for name in _UNUSED
        if name.partition(".")[0] not in wanted
        and name not in imports.modules
        and not (needs_all and not name.startswith("PIL."))
    ]
    return [
        *("--name", _NAME, "--onedir", "--console", "--noupx", "--log-level", "WARN"),
        *("--python-option", "u", "--python-option", "X utf8"),
        f"--add-data={SAMPLES}:{SAMPLES.relative_to(_GENERATORS.parent).as_posix()}",
        "--hidden-import=levelmill_bridge.server.embedded",
        *(f"--hidden-import={name}" for name in (*modules, *imports.modules)),
        *(f"--copy-metadata={name}" for name in imports.plugins),
        *(f"--collect-data={name}" for name in sorted(wanted - sys.stdlib_module_names)),
        *(f"--exclude-module={name}" for name in unused),
    ]


def _slim(libraries: Path) -> None:
    # A wheel's libraries find each other without these links, and a copy of each would be shipped.
    for path in libraries.iterdir():
        if path.is_symlink() and path.resolve().parent.name.endswith(".libs"):
            path.unlink()
    # Python's own debugging symbols weigh up to 30 MB. Stripping numpy would break it.
    pythons = [*libraries.glob("libpython*"), *libraries.glob("**/lib-dynload/*.so")]
    if pythons and (strip := shutil.which("strip")):
        subprocess.run([strip, "--strip-debug", *pythons], capture_output=True, check=False)
