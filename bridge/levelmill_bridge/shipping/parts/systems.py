"""The systems that a runtime can be built for, under Godot's names for them."""

import platform
import sys
from dataclasses import dataclass

from levelmill.model.errors import unknown_name
from levelmill_bridge.shipping.errors import BundleError

PYTHON = "3.14"
OLDEST_MACOS = 14  # numpy's wheels for older ones bring OpenBLAS, which would double the bundle
OLDEST_GLIBC = 28  # as Godot's own

_PLATFORMS = {
    "windows": ("win32", "Windows"),
    "linux": ("linux", "Linux"),
    "macos": ("darwin", "Darwin"),
    "web": ("emscripten", "Emscripten"),
}
_LIBRARIES = ("numpy", "msgpack", "msgspec", "openpyxl", "et-xmlfile", "tomlkit")


@dataclass(frozen=True)
class System:
    name: str
    machine: str  # as Python there names its processor
    subdir: str = ""  # of a conda channel

    @property
    def os(self) -> str:
        return self.name.partition("-")[0]

    @property
    def libraries(self) -> tuple[str, ...]:
        """The wheels that every runtime for it has."""
        return _LIBRARIES if self.os == "web" else (*_LIBRARIES, "pillow")

    @property
    def program(self) -> str:
        """With no extension on macOS, where Godot would otherwise not sign it."""
        return "python.exe" if self.os == "windows" else "python3"

    @property
    def stdlib(self) -> str:
        return "Lib" if self.os == "windows" else f"lib/python{PYTHON}"

    @property
    def stdlib_zip(self) -> str:
        return f"{'' if self.os == 'windows' else 'lib/'}python{PYTHON.replace('.', '')}.zip"

    @property
    def modules(self) -> str:
        """The folder of the standard library's compiled modules."""
        return "DLLs" if self.os == "windows" else f"{self.stdlib}/lib-dynload"

    @property
    def site_packages(self) -> str:
        return f"{self.stdlib}/site-packages"

    @property
    def libpython(self) -> str:
        if self.os == "windows":
            return f"python{PYTHON.replace('.', '')}.dll"
        return f"lib/libpython{PYTHON}{'.dylib' if self.os == 'macos' else '.so.1.0'}"

    @property
    def markers(self) -> dict[str, str]:
        """What a package's requirements are judged by."""
        sys_platform, platform_system = _PLATFORMS[self.os]
        return {
            "os_name": "nt" if self.os == "windows" else "posix",
            "sys_platform": sys_platform,
            "platform_system": platform_system,
            "platform_machine": self.machine,
            "python_version": PYTHON,
            "python_full_version": f"{PYTHON}.4",
            "implementation_version": f"{PYTHON}.4",
            "implementation_name": "cpython",
            "platform_python_implementation": "CPython",
        }


SYSTEMS = {
    system.name: system
    for system in (
        System("windows-x86_64", "AMD64", "win-64"),
        System("linux-x86_64", "x86_64", "linux-64"),
        System("linux-arm64", "aarch64", "linux-aarch64"),
        System("macos-arm64", "arm64", "osx-arm64"),
        System("macos-x86_64", "x86_64", "osx-64"),
        System("web", "wasm32"),
    )
}
DESKTOPS = {name: system for name, system in SYSTEMS.items() if system.subdir}


def system_named(name: str | None, among: dict[str, System] = SYSTEMS) -> System:
    """None is this system."""
    if name is None:
        return this_system()
    if system := among.get(name.strip().lower()):
        return system
    raise BundleError(unknown_name("target", name, among))


def this_system() -> System:
    """The one whose runtime runs here."""
    name = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    # Windows on Arm runs x86_64 programs.
    name += "-x86_64" if name == "windows" else f"-{platform.machine()}".replace("aarch", "arm")
    if name not in DESKTOPS:
        raise BundleError(f"No runtime can be built on {name}. Use one of {', '.join(DESKTOPS)}.")
    return DESKTOPS[name]
