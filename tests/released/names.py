"""The names that programs rely on, as plain data.

Each `describe_` function tells of today's code. `record` keeps what a release's manual documents.
"""

import contextlib
import dataclasses
import functools
import importlib
import inspect
import json
import os
import re
import socket
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import click
import msgpack
from click.testing import CliRunner

import levelmill
from levelmill_bridge.cli import commands
from tests.released.sets import is_corrected

ROOT = Path(levelmill.__file__).resolve().parents[2]
ADDON = ROOT / "godot_project" / "addons" / "levelmill"
# Members that the manual does not describe, though it has the same words for other things.
_NAMESAKES = {
    "Condition": "names",
    "ContentFile": "root",
    "Floors": "holds title",
    "Growth": "grown",
    "Layout": "function params run",
    "Recipe": "summary",
    "Step": "function params run",
    "Summary": "add",
}
_SHIPPED = (
    "plugin.cfg",
    "runtime/default_skin/**/*",
    "runtime/people/person.tscn",
    "runtime/run/default_theme.tres",
)
_LEVEL = {"recipe": "house", "seed": 7, "params": {"width": 16, "height": 12}, "pins": {}}
_TILE = struct.pack("<14if", 0, 1, 2, 0, 0, 0, *[0] * 8, 1.0)
_SKIN = {
    "tile_set": {"terrain_sets": [{"mode": 0, "names": ["Rock"]}], "tiles": _TILE},
    "looks": [
        {"name": "wall", "terrain": "Rock", "joins": ["floor"], "extend_edges": True},
        {"name": "floor", "tiles": [[0, 1, 2, 0]]},
    ],
}
_SHEET = {"size": [2, 1], "cells": b"\0\1", "brushes": [0, 1], "seed": "7", "chunk": 16}
_ORDER = {"recipe": "depths", "seeds": ["1"], "params": {}, "floors": [1, 1], "depth": 1}
_HELLO = {"protocol": 1, "version": levelmill.__version__, "stage_seconds": 60}
CALLS = {
    "hello": _HELLO,
    "ping": {},
    "cancel": {"request": 99},
    "generate": _LEVEL,
    "stages": _LEVEL,
    "picture": _LEVEL | {"size": 32},
    "describe": {"recipe": "house"},
    "save_recipe": {"name": "a", "base": "cave", "params": {}, "pins": {}, "overwrite": True},
    "call": {"function": "add", "args": [1], "named": {"second": 2}},
    "plan": {"recipe": "graph", "params": {}},
    "stamp": {},
    "list": {},
    "draw": {"skin": _SKIN, "sheet": _SHEET | {"dual_grid": False}},
    "pack": {"path": "res://a.levelpack", "orders": [_ORDER]},
}
_EXPOSED = (
    "import levelmill\n@levelmill.expose\ndef add(first, second):\n    return first + second\n"
)
_MEMBER_ROW = re.compile(r"(?m)^\| `(?:(?:static )?(?:func|var|signal|const) )?(\w+)")
_NODES = ("Node2D", "LevelmillMap")
_NONSENSE = [[[None]]]


def broken(now, before, where=""):
    """Each removal or incompatible change. Additions and looser demands pass."""
    for key, was in before.items():
        here, value = f"{where} / {key}", now.get(key)
        if key not in now:
            yield f"{here} is gone"
        elif isinstance(was, dict) and isinstance(value, dict):
            yield from broken(value, was, here)
        elif value != was and not (_is_looser(key, value, was) or is_corrected(here, was, value)):
            yield f"{here} was {was}, and is now {value}"


def _is_looser(key, now, before):
    match key:
        case "required":
            return set(now) <= set(before)
        case "min" | "max" if now is None or before is None:
            return now is None
        case "min" | "max":
            return (now < before) == (key == "min")
        case "signal" if str(now) == str(before).replace("'Node2D'", "'Node'"):
            return True
    return key == "takes" and (now == "Variant" or (now == "Node" and before in _NODES))


def describe_python(modules):
    """`modules` lists the names of each. One that is gone is left out."""
    found = {}
    for name, exports in modules.items():
        with contextlib.suppress(ModuleNotFoundError):
            module = importlib.import_module(name)
            present = (each for each in exports if hasattr(module, each))
            found[name] = {each: _python_name(getattr(module, each)) for each in present}
    return found


def _python_name(value):
    if not inspect.isclass(value):
        return {"call": _signature(value)} if inspect.isfunction(value) else {}
    members = {name: {} for name in _fields_of(value)}
    for name in (name for base in _own_classes(value) for name in vars(base)):
        member = inspect.getattr_static(value, name, None)
        is_method = inspect.isfunction(member) or isinstance(member, classmethod | staticmethod)
        members[name] = {"call": _signature(getattr(value, name))} if is_method else {}
    found = {
        "members": {name: each for name, each in members.items() if not name.startswith("_")},
        "bases": {base.__name__: True for base in value.__mro__[1:-1]},
    }
    if issubclass(value, levelmill.LevelmillError):
        found["code"] = value.code
    with contextlib.suppress(ValueError):
        found["call"] = _signature(value)
    return found


def _own_classes(kind):
    foreign = ("builtins", "numpy")
    return [base for base in kind.__mro__ if base.__module__ not in foreign]


def _fields_of(kind):
    for base in _own_classes(kind):
        yield from inspect.get_annotations(base)
        if inspect.isfunction(base.__init__) and not dataclasses.is_dataclass(base):
            with contextlib.suppress(OSError):
                yield from re.findall(r"self\.(\w+)", inspect.getsource(base.__init__))


def _signature(function):
    found, required = {}, []
    listed = inspect.signature(function).parameters.values()
    for index, each in enumerate(each for each in listed if not re.match("_|self$", each.name)):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            found["*" if each.kind == each.VAR_POSITIONAL else "**"] = {}
            continue
        name = str(index) if each.kind == each.POSITIONAL_ONLY else each.name
        found[name] = {} if each.kind == each.KEYWORD_ONLY else {"position": index}
        if each.default is each.empty:
            required.append(name)
        else:
            is_plain = isinstance(each.default, int | float | str | tuple | None)
            found[name]["default"] = repr(each.default) if is_plain else "an object"
    return {"parameters": found, "required": required}


def describe_commands():
    found = {}
    for name, command in {"": commands, **commands.commands}.items():
        parameters = command.get_params(click.Context(command, **commands.context_settings))
        arguments = [each for each in parameters if isinstance(each, click.Argument)]
        options = [each for each in parameters if isinstance(each, click.Option)]
        spellings = {text: each for each in options for text in each.opts + each.secondary_opts}
        spellings |= {str(index): each for index, each in enumerate(arguments)}
        found[f"levelmill {name}".strip()] = {
            "parameters": {text: _option(each) for text, each in spellings.items()},
            "required": [text for text, each in spellings.items() if each.required],
        }
    return found


def _option(option):
    found = {"is a flag": getattr(option, "is_flag", False)}
    if option.multiple or option.nargs == -1:
        found["repeats"] = True
    if isinstance(option.default, int | float | str) and not found["is a flag"]:
        found["default"] = option.default
    return found


def describe_parameters():
    found = {}
    for name in dict.fromkeys([*levelmill.recipe_names(), *levelmill.LAYOUTS, *levelmill.STEPS]):
        told = json.loads(CliRunner().invoke(commands, ["describe", name, "--json"]).stdout)
        found[name] = {each["name"]: _parameter(each) for each in told["parameters"]}
    return found


def _parameter(told):
    found = {"kind": told["kind"], "default": json.dumps(told["default"])}
    found |= {"min": told["least"], "max": told["most"]}
    found["accepts"] = dict.fromkeys(told["choices"] + ["none"] * told["optional"], True)
    return found


def describe_protocol():
    """For each call: the keys of its result, and the arguments in which nonsense is refused."""
    with tempfile.TemporaryDirectory() as project:
        Path(project, "levelmill").mkdir()
        Path(project, "levelmill", "sums.py").write_text(_EXPOSED, "utf-8")
        with _server(project) as ask:
            return {call: _call(ask, call, args) for call, args in CALLS.items()}


def _call(ask, call, args):
    reply = ask(call, args)
    if "error" in reply:
        return {"result": reply["error"]["message"]}
    read = (path for path, spoilt in _spoilt(args) if "error" in ask(call, spoilt))
    return {"reads": dict.fromkeys(read, True), "result": _shape(reply["result"])}


def _spoilt(args):
    """Each field's path, and a copy of `args` with nonsense in that field."""
    for key, value in args.items():
        yield key, args | {key: _NONSENSE}
        if isinstance(value, dict) and key not in ("params", "named"):
            for path, spoilt in _spoilt(value):
                yield f"{key}.{path}", args | {key: spoilt}
        for index, each in enumerate(value if isinstance(value, list) else ()):
            for path, spoilt in _spoilt(each) if isinstance(each, dict) else ():
                yield f"{key}.{path}", args | {key: [*value[:index], spoilt, *value[index + 1 :]]}


def _shape(value):
    return dict.fromkeys(value, True) if isinstance(value, dict) else type(value).__name__


@contextlib.contextmanager
def _server(project):
    """Started and spoken to just as docs/reference/formats.md says."""
    command = [sys.executable, "-m", "levelmill_bridge.server", "--project", project]
    command += ["--end-with-parent", str(os.getpid())]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(b"token\n")
        server.stdin.flush()
        port = int(server.stdout.readline().removeprefix(b"levelmill port "))
        yield functools.partial(_ask, port)


def _ask(port, call, args):
    if isinstance(args.get("skin"), dict):
        args = args | {"skin": msgpack.packb(args["skin"])}
    requests = {"hello": _HELLO, call: args}
    with socket.create_connection(("127.0.0.1", port), 60) as link, link.makefile("rb") as replies:
        _send(link, "token")
        for name, given in requests.items():
            _send(link, {"id": 1, "call": name, "args": given})
            reply = {}
            while not reply.keys() & {"result", "error"}:
                reply = msgpack.unpackb(replies.read(*struct.unpack("<I", replies.read(4))))
    return reply


def _send(link, message):
    packed = msgpack.packb(message)
    link.sendall(struct.pack("<I", len(packed)) + packed)


def describe_words():
    """The quoted words of each language's source: error codes, settings and variables."""
    python = [*ROOT.glob("generators/**/*.py"), *ROOT.glob("bridge/**/*.py")]
    gdscript = [*ADDON.rglob("*.gd"), *ROOT.glob("godot_project/demos/common/*.gd")]
    return {
        language: dict.fromkeys(re.findall(r'"([\w/]+)"', _text_of(paths)), True)
        for language, paths in {"Python": python, "GDScript": gdscript}.items()
    }


def describe_paths():
    """Each file's res:// path, with its uid or "". Users' scenes hold both."""
    found = {}
    for path in filter(Path.is_file, ADDON.rglob("*")):
        if path.suffix not in (".uid", ".import"):
            notes = [Path(f"{path}.uid"), Path(f"{path}.import")]
            text = _text_of(filter(Path.exists, notes))
            if path.suffix in (".tres", ".tscn"):
                text = path.read_text("utf-8").partition("\n")[0]
            found[_res(path)] = dict.fromkeys(re.findall(r"uid://\w+", text), True)
    return found


def describe_gdscript(project, scripts):
    return project.run("members.gd", "describe_scripts", {"scripts": list(scripts)})


def record(project):
    """`project` is the release's demo project, with members.gd among its test scripts."""
    pages = [
        ROOT / "README.md",
        *ROOT.glob("docs/**/*.md"),
        *ROOT.glob("godot_project/demos/**/*.md"),
    ]
    manual = _text_of(pages)
    shipped = [path for pattern in _SHIPPED for path in ADDON.glob(pattern)]
    gdscript = _documented_gdscript(project, shipped)
    kept = {*gdscript, *map(_res, shipped)}
    return {
        "python": _documented_python(_text_of(p for p in pages if p.name != "gdscript.md")),
        "commands": describe_commands(),
        "parameters": describe_parameters(),
        "protocol": describe_protocol(),
        "words": _documented_words(manual),
        "gdscript": gdscript,
        "paths": {path: uid for path, uid in describe_paths().items() if path in kept},
    }


def _documented_python(manual):
    code = " ".join(re.findall(r"(?s)```python.*?```|`[^`\n]+`", manual))
    words = set(re.findall(r"\w+", code))
    table = re.findall(
        r"(?m)^\| `(levelmill[\w.]*)` \|", _text_of([ROOT / "docs/reference/python.md"])
    )
    modules = {name: importlib.import_module(name).__all__ for name in table}
    found = describe_python(modules)
    public = {name for names in found.values() for name in names} | {
        "Executor",
        "tuple",
        "KeyboardInterrupt",
    }
    for name, each in (item for names in found.values() for item in names.items()):
        if "members" in each:
            is_tuple = "tuple" in each["bases"]
            shown = words - set(_NAMESAKES.get(name, "").split())
            shown |= {*each["call"]["parameters"]} if is_tuple else set()
            shown -= {"details"} if "code" in each else set()
            each["members"] = {key: told for key, told in each["members"].items() if key in shown}
            each["bases"] = {base: True for base in each["bases"] if base in public}
            if not (is_tuple or name == "Item" or re.search(rf"\b{name}\(", code)):
                each.pop("call", None)
    return found


def _documented_words(manual):
    errors = _text_of([*ADDON.rglob("*.gd"), *ROOT.glob("[gb]*/**/*.py")])
    codes = re.findall(r'(?:code = |Error.new\(\s*)"(\w+)"', errors)
    codes += ["cancelled", "timeout", "stuck", "not_packed"]
    wanted = {code for code in codes if re.search(f'[`"]{code}[`"]', manual)}
    wanted |= {*re.findall(r"\blevelmill/[\w/]+|LEVELMILL_\w+|\bGODOT\b|\b_levelmill_\w+", manual)}
    return {
        language: dict.fromkeys(sorted(wanted & words.keys()), True)
        for language, words in describe_words().items()
    }


def _documented_gdscript(project, shipped):
    """The documented members of public classes, and the exports that a baked scene can hold."""
    page = _text_of([ROOT / "docs/reference/gdscript.md"])
    sections = dict(re.findall(r"(?ms)^## (\w+)$(.*?)(?=^## |\Z)", page))
    scripts = {"res://addons/levelmill/runtime/levelmill.gd": sections["Levelmill"]}
    for path in ADDON.rglob("*.gd"):
        if named := re.search(r"(?m)^class_name (\w+)", _text_of([path])):
            scripts[_res(path)] = sections[named[1]]
    scenes = _text_of(path for path in shipped if path.suffix in (".tscn", ".tres"))
    in_scenes = set(re.findall(r'path="(res://[^"]+\.gd)"', scenes))
    found = describe_gdscript(project, sorted(in_scenes | scripts.keys()))
    for path, script in found.items():
        rows = _MEMBER_ROW.findall(scripts.get(path, ""))
        names = {"_init" if name == "new" else name for name in rows}
        assert names <= script["members"].keys(), path
        script["members"] = {
            name: member
            for name, member in script["members"].items()
            if name in names or (path in in_scenes and "exported" in member)
        }
        if not script["class"]:
            del script["class"]
    return found


def _res(path):
    return f"res://addons/levelmill/{path.relative_to(ADDON).as_posix()}"


def _text_of(paths):
    return "\n".join(path.read_text("utf-8") for path in paths)
