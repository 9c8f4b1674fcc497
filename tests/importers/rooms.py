"""Small rooms in each editor's format, and pieces as text to compare."""

import base64
import gzip
import struct
import sys
import zlib

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
HALL = ["##..#", "#...#", "....#", "#####"]
SHUT = ["#######", *["#.....#"] * 5, "#######"]
# The tiles of `painted`: floor, wall, trim, a door, a crate, a wall's face and a solid door.
LETTERS = ".#tDcfX"
HALL_TEXT = "[hall]\n##+##\n+...#\n#...+\n##+##\n"
TILE_SET = {
    "name": "tiles",
    "tilewidth": 16,
    "tileheight": 16,
    "columns": 4,
    "image": "tiles.png",
    "tiles": [{"id": 1, "properties": [{"name": "solid", "type": "bool", "value": True}]}],
}
TSX = """<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" columns="4">
 <image source="tiles.png" width="64" height="32"/>
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>"""
XML_DOORS = """<object id="1" type="connector" x="32" y="0" width="32" height="16"/>
<object id="2" class="connector" x="0" y="32" width="16" height="16"/>"""


def gids(rows):
    return [{" ": 0, ".": 1, "#": 2}[cell] for row in rows for cell in row]


def packed(numbers, compression):
    data = struct.pack(f"<{len(numbers)}I", *numbers)
    return base64.b64encode(PACKERS[compression](data)).decode()


def csv(numbers):
    return f'<data encoding="csv">\n{",".join(map(str, numbers))}\n</data>'


def tmx(data=None, objects=XML_DOORS, tile_set=TSX, more=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="5" height="4" tilewidth="16" tileheight="16">
{tile_set}
<layer name="ground" width="5" height="4">{data or csv(gids(HALL))}</layer>
<objectgroup name="marks">{objects}</objectgroup>{more}
</map>"""


def box(x, y, width=0, height=0, type="connector", name="", **properties):
    """A Tiled object, measured in cells."""
    place = {"x": x * 16, "y": y * 16, "width": width * 16, "height": height * 16}
    listed = [{"name": key, "value": value} for key, value in properties.items()]
    return {"id": 1, "name": name, "type": type, "properties": listed, **place}


def line(*points, shape="polyline", **details):
    return box(0, 0, **details) | {shape: [{"x": x * 16, "y": y * 16} for x, y in points]}


def tmj(rows=HALL, objects=None, layer=None, **more):
    size = {"width": len(rows[0]), "height": len(rows)}
    objects = [box(2, 0, 2, 1), box(0, 2, 1, 1)] if objects is None else objects
    layers = [
        {"type": "tilelayer", "name": "ground", "data": gids(rows), **size, **(layer or {})},
        {"type": "objectgroup", "name": "marks", "objects": objects},
    ]
    tile_sets = [{"firstgid": 1, **TILE_SET}]
    return (
        {"tilewidth": 16, "tileheight": 16, "layers": layers, "tilesets": tile_sets} | size | more
    )


def painted(objects=(), **layers):
    """A Tiled map of 7x7 cells, each of whose layers is rows of LETTERS."""

    def layer(name, rows):
        text = "".join(row.ljust(7) for row in rows).ljust(49)
        data = [LETTERS.find(letter) + 1 for letter in text]
        return {"type": "tilelayer", "name": name, "width": 7, "height": 7, "data": data}

    tiles = [{"id": LETTERS.index(letter), "properties": {"solid": True}} for letter in "#cfX"]
    tiles.append({"id": LETTERS.index("D"), "type": "Door", "properties": {"opens": True}})
    return tmj(
        SHUT,
        layers=[
            *(layer(*each) for each in layers.items()),
            {"type": "objectgroup", "name": "objects", "objects": list(objects)},
        ],
        tilesets=[{"firstgid": 1, **TILE_SET, "tiles": tiles}],
    )


def entity(name, x, y, width=1, height=1, pivot=(0, 0), **fields):
    return {
        "__identifier": name,
        "__pivot": pivot,
        "px": [(x + pivot[0] * width) * 16, (y + pivot[1] * height) * 16],
        "width": width * 16,
        "height": height * 16,
        "fieldInstances": _fields(fields),
    }


def ldtk_level(name="Hall", rows=HALL, entities=None, tiles=None, **fields):
    width, height = len(rows[0]), len(rows)
    grid = {"__gridSize": 16, "__cWid": width, "__cHei": height}
    if entities is None:
        entities = [entity("Connector", 2, 0, 2), entity("Connector", 0, 2, pivot=(0.5, 1))]
    if tiles is None:
        tiles = [
            {"px": [x * 16, y * 16], "src": [0, 0]} for y in range(height) for x in range(width)
        ]
    walls = {
        "intGridCsv": [int(cell == "#") for row in rows for cell in row],
        "autoLayerTiles": tiles,
        "__tilesetDefUid": 1,
        "layerDefUid": 2,
    }
    return {
        "identifier": name,
        "pxWid": width * 16,
        "pxHei": height * 16,
        "fieldInstances": _fields(fields),
        "layerInstances": [
            {"__identifier": "Things", "__type": "Entities", "entityInstances": entities, **grid},
            {"__identifier": "Walls", "__type": "IntGrid", **walls, **grid},
        ],
    }


def ldtk(*levels, picture="tiles.png", **more):
    values = [{"value": 1, "identifier": "rock"}]
    definitions = {
        "layers": [{"uid": 2, "__type": "IntGrid", "gridSize": 16, "intGridValues": values}],
        "tilesets": [{"uid": 1, "tileGridSize": 16, "__cWid": 4, "relPath": picture}],
    }
    return {"defs": definitions, "levels": list(levels), **more}


def cells(piece):
    sorts = piece.occupied.astype(int) + piece.walkable
    return ["".join(" #."[sort] for sort in row) for row in sorts]


def doors(piece):
    return sorted((door.facing, *door.rect) for door in piece.connectors)


def is_the_hall(piece):
    return cells(piece) == HALL and doors(piece) == [("north", 2, 0, 2, 1), ("west", 0, 2, 1, 1)]


def _fields(fields):
    return [{"__identifier": key, "__value": value} for key, value in fields.items()]
