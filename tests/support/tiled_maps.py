"""Writes a Tiled map with everything that Tiled can draw, in pictures of noise."""

import json

import numpy as np
from PIL import Image

CELL, WIDTH, HEIGHT = 8, 9, 7
FLIP_X, FLIP_Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
FLOOR, WALL, WATER, TREE, HOUSE, ODD, KEYED = 1, 2, 3, 10, 11, 12, 20
_PICTURES = {"atlas": (24, 16), "tree": (8, 24), "house": (24, 16), "odd": (11, 9), "sky": (20, 12)}


def write_pictures(folder):
    noise = np.random.default_rng(2)
    for name, (width, height) in _PICTURES.items():
        pixels = noise.integers(40, 256, (height, width, 4), np.uint8)
        pixels[..., 3] = 255
        pixels[0, 0, 3] = 255 if name == "atlas" else 0
        Image.fromarray(pixels).save(folder / f"{name}.png")
    keyed = noise.integers(40, 250, (8, 8, 3), np.uint8)
    keyed[2:6] = 255, 0, 255
    Image.fromarray(keyed).save(folder / "keyed.png")


def tile_layer(name, tiles, **more):
    data = [tiles.get((x, y), 0) for y in range(HEIGHT) for x in range(WIDTH)]
    size = {"width": WIDTH, "height": HEIGHT}
    return _layer("tilelayer", name, data=data, **size, **more)


def object_layer(name, *objects, **more):
    return _layer("objectgroup", name, objects=objects, **more)


def prop(gid, x, y, width, height, **more):
    return {"gid": gid, "x": x, "y": y, "width": width, "height": height, "visible": True, **more}


def write_map(path, *layers, **more):
    """Over a floor that leaves the top row bare."""
    floor = tile_layer("floor", {(x, y): FLOOR for x in range(WIDTH) for y in range(1, HEIGHT)})
    frames = [{"tileid": 4, "duration": 9_000_000}, {"tileid": 0, "duration": 250}]
    grid = {"tilewidth": CELL, "tileheight": CELL}
    pictures = [{"id": at, **_image(name)} for at, name in enumerate(("tree", "house", "odd"))]
    tile_sets = [
        {"firstgid": 1, **grid, **_image("atlas"), "tiles": [{"id": 2, "animation": frames}]},
        {"firstgid": TREE, "tilewidth": 24, "tileheight": 24, "tiles": pictures},
        {"firstgid": KEYED, **grid, "image": "keyed.png", "transparentcolor": "#ff00ff"},
    ]
    sky = _layer("imagelayer", "sky", image="sky.png", offsetx=3)
    tiled_map = {"orientation": "orthogonal", "width": WIDTH, "height": HEIGHT, **grid}
    tiled_map |= {"version": "1.8", "tilesets": tile_sets, "layers": [sky, floor, *layers], **more}
    path.write_text(json.dumps(tiled_map), "utf-8")


def write_fancy_map(path, **more):
    large = {(1, 3): HOUSE, (2, 2): HOUSE, (3, 3): TREE, (4, 4): HOUSE | FLIP_X, (3, 4): WALL}
    large |= {(0, 6): TREE | DIAGONAL | FLIP_X, (7, 2): ODD, (8, 4): TREE, (8, 5): TREE}
    shade = tile_layer("shade", {(0, 1): WALL, (5, 1): WATER}, tintcolor="#ff8040", opacity=0.5)
    write_map(
        path,
        tile_layer("large", large),
        tile_layer("row", {(4, 6): HOUSE, (5, 5): HOUSE, (5, 6): HOUSE}),
        _layer("group", "group", layers=[shade], tintcolor="#80ffff"),
        object_layer(
            "props",
            prop(TREE, 13, 40, 8, 24, name="oak"),
            prop(TREE | FLIP_Y, 10, 33, 8, 24),
            prop(WATER, 41, 27, 16, 8),
            prop(ODD | FLIP_X, 50, 20, 11, 9, rotation=90),
        ),
        tile_layer("top", {(1, 3): KEYED, (6, 6): WATER, (0, 4): WALL}),
        _layer("imagelayer", "stain", **_image("odd"), offsetx=30, offsety=9, opacity=0.5),
        **more,
    )


def write_isometric_map(path):
    """With two tile sets in one layer, whose tiles overlap."""
    large = {(2, 2): TREE, (3, 2): WALL, (3, 3): TREE, (4, 3): HOUSE, (4, 4): WALL, (6, 5): TREE}
    props = object_layer("props", prop(TREE, 12, 24, 8, 24), prop(HOUSE, 8, 20, 24, 16))
    stain = _layer("imagelayer", "stain", **_image("odd"), offsetx=40, offsety=14)
    write_map(path, tile_layer("large", large), props, stain, orientation="isometric", tileheight=4)


def _layer(kind, name, **more):
    return {"type": kind, "name": name, "visible": True, "opacity": 1, **more}


def _image(name):
    width, height = _PICTURES[name]
    return {"image": f"{name}.png", "imagewidth": width, "imageheight": height}
