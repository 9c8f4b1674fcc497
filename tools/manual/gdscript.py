"""The add-on's public classes, from the reference that Godot makes of their doc comments."""

import re
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from levelmill_bridge.godot.engine import run_headless
from manual import NOTICE

_INTRODUCTION = """\
# GDScript

Each class and member here keeps working in later releases. Whatever else the add-on's scripts
hold is for its own use. [Levels in a game](../guides/levels-in-a-game.md) shows how they work
together, and the editor's help has the same text.

- A `cell` is a `Vector2i` on the level's grid. `world` is a point in global coordinates, and
  `local` one in the map's own.
- A record names another by its `id`, which is its index in the level's list. -1 stands for none.
- What makes something never returns null: look at its `error`. Whatever else can fail returns a
  `LevelmillError`, or null if all went well.
- `save` gives plain data, and `restore` takes it back or fails with the code "save". Files are
  written by `LevelmillSave` and `LevelmillLevel.save_file`.
- `generate` and its kin, `pick_seed`, `call_python`, `list_recipes`, `describe` and a request's
  `wait` need `await`.
"""
_PRIVATE = "add-on's own use"
_REFERENCE = re.compile(r"\[(?:member|method|signal|param|constant|enum) ([\w.]+)\]")
_CLASS = re.compile(r"(?<![\w`\]])\[([A-Z]\w+)\](?!\()")
_EXAMPLE = re.compile(r"\[codeblock\]\n(.*?)\n\s*\[/codeblock\]", re.DOTALL)


def page(project: Path) -> str:
    """`project` must have been imported."""
    with tempfile.TemporaryDirectory() as folder:
        runtime = "res://addons/levelmill/runtime"
        run_headless("--path", project, "--doctool", folder, "--gdscript-docs", runtime)
        roots = [ElementTree.parse(path).getroot() for path in Path(folder).glob("*.xml")]
    scripts = {root.attrib["name"]: root for root in roots}
    names = sorted(name for name in scripts if re.fullmatch(r"Levelmill\w*", name))
    index = ", ".join(f"[{name}](#{name.lower()})" for name in names)
    sections = (_section(scripts[name], scripts) for name in names)
    return "\n".join([NOTICE, _INTRODUCTION, f"{index}.\n", *sections])


def _section(record: Element, scripts: dict[str, Element]) -> str:
    bases = [record.attrib["inherits"]]
    while bases[-1] in scripts:
        bases.append(scripts[bases[-1]].attrib["inherits"])
    inherited = {name for base in bases[:-1] for name, _, _ in _members(scripts[base])}
    base = next(name for name in bases if name.isidentifier())
    brief = _prose(record.findtext("brief_description", ""))
    heading = f"## {record.attrib['name']}\n"
    parts = [heading, f"Extends `{base}`. {brief}\n"]
    for index, text in enumerate(_EXAMPLE.split(record.findtext("description", ""))):
        if text.strip():
            example = f"```gdscript\n{textwrap.dedent(text)}\n```\n"
            parts.append(example if index % 2 else f"{_prose(text)}\n")
    rows = [
        f"| `{declaration}` | {_prose(text)} |".replace("|  |", "| |")
        for name, declaration, text in _members(record)
        if name not in inherited and _is_public(name, declaration, _prose(text))
    ]
    return "\n".join([*parts, *(["| member | meaning |", "|---|---|", *rows, ""] if rows else [])])


def _is_public(name: str, declaration: str, text: str) -> bool:
    # A type that is only a script's path is no public class.
    if _PRIVATE in text or ".gd" in declaration:
        return False
    if name == "_init":
        return bool(text)
    if declaration.startswith("const "):
        return bool(text) and not name.startswith("_")
    return not name.startswith("_") or text.startswith("Override")


def _members(record: Element) -> Iterator[tuple[str, str, str]]:
    for each in record.iterfind("signals/signal"):
        name = each.attrib["name"]
        yield name, f"signal {name}({_arguments(each)})", each.findtext("description", "")
    for each in record.iterfind("constants/constant"):
        name, value = each.attrib["name"], each.attrib["value"]
        # Godot takes a list of an enum's values for one of them.
        is_in_enum = each.get("enum") and value.isdigit()
        constant = f"const {name}" + ("" if "{" in value else f" = {value}")
        yield name, f"{each.get('enum')}.{name}" if is_in_enum else constant, each.text or ""
    for each in record.iterfind("members/member"):
        name = each.attrib["name"]
        yield name, f"var {name}: {_type(each)}{_default(each)}", each.text or ""
    for each in record.iterfind("methods/method"):
        name, returned = each.attrib["name"], each.find("return")
        kind = "static func" if "static" in each.get("qualifiers", "") else "func"
        result = "" if returned is None else f" -> {_type(returned)}"
        start, end = (f"{kind} {name}", result) if name != "_init" else ("new", "")
        yield name, f"{start}({_arguments(each)}){end}", each.findtext("description", "")


def _arguments(owner: Element) -> str:
    named = [
        f"{each.attrib['name']}: {_type(each)}"
        + (f" = {each.attrib['default']}" if "default" in each.attrib else "")
        for each in owner.iterfind("param")
    ]
    return ", ".join(named + ["..."] * ("vararg" in owner.get("qualifiers", "")))


def _default(member: Element) -> str:
    """Only a number or a switch that is set to something: an empty default says nothing."""
    value = member.get("default", "")
    is_plain = member.attrib["type"] in ("bool", "float", "int") and not member.get("enum")
    return f" = {value}" if is_plain and value not in ("", "false", "0", "0.0") else ""


def _type(typed: Element) -> str:
    name = typed.get("enum") or typed.attrib["type"]
    return f"Array[{name[:-2]}]" if name.endswith("[]") else name


def _prose(text: str) -> str:
    text = _EXAMPLE.sub(lambda example: f"`{example[1].strip()}`", text)
    text = re.sub(r"\[/?code\]", "`", _CLASS.sub(r"`\1`", _REFERENCE.sub(r"`\1`", text)))
    return " ".join(text.replace("[br]", " ").split()).replace("|", "\\|")
