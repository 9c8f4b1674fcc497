"""Tells a scene that `levelmill bake` wrote from one that holds somebody's work."""

import hashlib
import re

_DIGEST = re.compile(r'(?m)^metadata/_levelmill_digest = "(\w+)"\n')
_ROOT = re.compile(r"(?m)^\[node .*\n(?:(?!metadata/recipe )\w.*\n)*metadata/recipe = .*\n")
_HEADER_UID = re.compile(r'\A\[gd_scene [^\n]*?( uid="uid://\w+")')
# What the editor changes when it saves a scene that nobody edited.
_BOOKKEEPING = re.compile(r'\A.*| uid="uid://\w+"| unique_id=\d+')
# The root's children in a scene of levelmill 0.1, which has no digest.
_FIRST_CHILDREN = re.compile(
    r'\[node name="(?:[^"]*" type="TileMapLayer'
    r'|(?:Start|Exit)" type="Marker2D|Collision" type="StaticBody2D'
    r'|(?:Rooms|Doors|Objects|Actors|Placement\d+)" type="Node2D)" parent="\."'
    r'|\[node name="[^"]*" type="Marker2D" parent="(?:Rooms|Doors|Objects|Actors)"'
    r'|\[node name="Solid\d+" type="CollisionPolygon2D" parent="Collision"'
    r'|\[node .* parent="Placement\d+'
)
_IN_ROOM = ' parent="Placement'
_SCRIPT_OR_SIGNAL = re.compile(r'(?m)^script = |^\[connection (?!.* from="Placement)')


def sealed(scene: str, earlier: bytes) -> bytes:
    """The scene with its digest, and with the id by which other scenes know the `earlier` one."""
    if uid := _HEADER_UID.match(_text_of(earlier)):
        scene = scene.replace("]", f"{uid[1]}]", 1)
    line = f'metadata/_levelmill_digest = "{_digest_of(scene)}"\n'
    return _ROOT.sub(lambda root: root[0] + line, scene, count=1).encode()


def is_baked(data: bytes) -> bool:
    """Edited or not. A level that the dock baked lies in its designer's own scene."""
    root = re.search(r"(?ms)^\[node .*?(?=^\[|\Z)", _text_of(data))
    metadata = set(re.findall(r"(?m)^metadata/(\w+) = ", root[0] if root else ""))
    return {"recipe", "seed"} <= metadata and "_levelmill_design" not in metadata


def is_edited(data: bytes) -> bool:
    scene = _text_of(data)
    if digest := _DIGEST.search(scene):
        return digest[1] != _digest_of(scene)
    # Without a digest: only the editor gives a scene an id, and a bake made few kinds of node.
    root, *nodes = re.split(r"(?m)^(?=\[node )", scene)[1:]
    is_as_made = all(map(_FIRST_CHILDREN.match, nodes)) and any(
        node.startswith('[node name="Start"') for node in nodes
    )
    has_logic = _SCRIPT_OR_SIGNAL.search("".join([root, *(n for n in nodes if _IN_ROOM not in n)]))
    return bool(_HEADER_UID.match(scene) or has_logic or not is_as_made)


def _text_of(data: bytes) -> str:
    return data.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def _digest_of(scene: str) -> str:
    return hashlib.sha256(_BOOKKEEPING.sub("", _DIGEST.sub("", scene)).encode()).hexdigest()[:32]
