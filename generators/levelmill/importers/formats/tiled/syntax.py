"""Reads any Tiled file, in XML or JSON, into the form that its JSON has."""

from contextlib import suppress
from typing import Any, TypeVar
from xml.etree.ElementTree import Element, fromstring

import msgspec

from levelmill.model import limits
from levelmill.model.errors import ContentError

T = TypeVar("T")

_LAYER_TYPES = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}
_LISTED_IN = {"tile": "tiles", "object": "objects"} | dict.fromkeys(_LAYER_TYPES, "layers")
_ONLY_CHILDREN = {("tile", "objectgroup"), ("tileset", "tileoffset")} | {
    ("template", "object"),
    ("template", "tileset"),
}
_PROPERTY_TYPES: dict[str, type] = {"int": int, "object": int, "float": float, "bool": bool}


def parse(text: str, schema: type[T]) -> T:
    """By its content, not its name: a .tmj may name an XML tile set, and the reverse."""
    if not text.startswith("<"):
        return typed(msgspec.json.decode(text), schema)
    if "<!ENTITY" in text:
        raise ContentError("It declares XML entities, which Tiled never writes. Save it in Tiled.")
    return typed(_record(fromstring(text), 0), schema)


def typed(record: object, schema: type[T]) -> T:
    return msgspec.convert(record, schema, strict=False)  # XML's numbers are text


def _record(element: Element, depth: int) -> dict[str, Any]:
    limits.NESTING.check(depth, "It")
    record: dict[str, Any] = dict(element.attrib)
    if element.tag in _LAYER_TYPES:
        record["type"] = _LAYER_TYPES[element.tag]
    if element.tag == "map":
        record |= {"layers": [], "tilesets": []}
    for child in element:
        if (element.tag, child.tag) in _ONLY_CHILDREN:
            record[child.tag] = _record(child, depth + 1)
        elif child.tag in _LISTED_IN or child.tag == "tileset":
            key = _LISTED_IN.get(child.tag, "tilesets")
            record[key] = siblings = record[key] if isinstance(record.get(key), list) else []
            siblings.append(_record(child, depth + 1))
        else:
            record |= _detail(child)
    return record


def _detail(element: Element) -> dict[str, Any]:
    match element.tag:
        case "properties":
            return {"properties": _properties(element)}
        case "image":
            return {
                "image": element.get("source", ""),
                "imagewidth": element.get("width", 0),
                "imageheight": element.get("height", 0),
                "transparentcolor": element.get("trans", ""),
            }
        case "animation":
            return {"animation": [each.attrib for each in element.findall("frame")]}
        case "polygon" | "polyline":
            pairs = (pair.partition(",") for pair in element.get("points", "").split())
            return {element.tag: [{"x": x, "y": y} for x, _, y in pairs]}
        case "data":
            chunks = [{**each.attrib, "data": _tiles(each)} for each in element.findall("chunk")]
            return {**element.attrib, "chunks": chunks, "data": _tiles(element) or None}
    return {}


def _tiles(element: Element) -> list[str] | str:
    return [each.get("gid", "0") for each in element.findall("tile")] or (
        element.text or ""
    ).strip()


def _properties(element: Element) -> dict[str, Any]:
    return {each.get("name", ""): _value(each) for each in element.findall("property")}


def _value(element: Element) -> object:
    if element.get("type") == "class":
        members = element.find("properties")
        return {} if members is None else _properties(members)
    if element.get("type") == "list":
        return [_value(each) for each in element.findall("item")]
    text = element.get("value", element.text or "")
    with suppress(msgspec.ValidationError):
        return typed(text, _PROPERTY_TYPES.get(element.get("type", ""), str))
    return text
