"""A run map as a picture: a band for each act, with fights coloured by faction."""

from itertools import groupby

from PIL import Image, ImageDraw

from levelmill.model.run_map import RunMap, RunNode
from levelmill.preview.colours import EXIT, GOLD, INK, PAPER, START, Colour
from levelmill.preview.labels import readable
from levelmill.preview.page import font, on_page
from levelmill.preview.run_text import run_caption

_STEP, _ROW, _HEADING, _RADIUS = 76, 76, 40, 19
_MAX_COLUMNS = 24  # a longer map goes on below
_SMOOTHING = 2  # Pillow draws jagged lines, so they are drawn larger and shrunk
_BANDS = ((235, 213, 162), (224, 196, 142))
_ROAD = (148, 96, 63)
_NODE_STYLES = {
    "start": ("S", START),
    "shop": ("$", GOLD),
    "event": ("?", (169, 216, 216)),
    "end": ("E", EXIT),
}
_FACTIONS = (
    (138, 58, 67),
    (44, 92, 69),
    (85, 80, 104),
    (133, 87, 160),
    (61, 86, 136),
    (110, 65, 52),
    (35, 26, 43),
    (176, 88, 30),
)


def draw_run(run: RunMap) -> Image.Image:
    factions = dict.fromkeys(node.combat.faction for node in run.nodes if node.combat)
    colours = {name: _FACTIONS[index % len(_FACTIONS)] for index, name in enumerate(factions)}
    columns = run.columns
    height = _HEADING + max(map(len, columns)) * _ROW
    firsts = range(0, len(columns) - 1, _MAX_COLUMNS - 1)
    size = min(len(columns), _MAX_COLUMNS) * _STEP, len(firsts) * (height + 8) - 8
    picture = Image.new("RGB", size, INK)
    for index, first in enumerate(firsts):
        strip = _strip(columns[first : first + _MAX_COLUMNS], height, colours)
        picture.paste(strip, (0, index * (height + 8)))
    key = {kind: colour for kind, (_, colour) in _NODE_STYLES.items()}
    key |= {f"{readable(name)} (strength)": colour for name, colour in colours.items()}
    return on_page(picture, run_caption(run), key)


def _strip(columns: list[list[RunNode]], height: int, factions: dict[str, Colour]) -> Image.Image:
    step, row, middle = _STEP * _SMOOTHING, _ROW * _SMOOTHING, (height + _HEADING // 2) / 2
    strip = Image.new("RGB", (len(columns) * step, height * _SMOOTHING))
    pen = ImageDraw.Draw(strip)
    left = 0
    for act, its_columns in groupby(columns, lambda column: column[0].act):
        pen.rectangle((left, 0, strip.width, strip.height), _BANDS[act % 2])
        pen.text((left + step // 8, step // 10), f"Act {act + 1}", _ROAD, font(17 * _SMOOTHING))
        left += len(list(its_columns)) * step
    spots = {
        node.id: ((x + 0.5) * step, middle * _SMOOTHING + (node.row - (len(column) - 1) / 2) * row)
        for x, column in enumerate(columns)
        for node in column
    }
    for node in (node for column in columns for node in column):
        for target in filter(spots.__contains__, node.next):
            pen.line([spots[node.id], spots[target]], _ROAD, 3 * _SMOOTHING)
        _draw_node(pen, node, spots[node.id], factions)
    return strip.reduce(_SMOOTHING)


def _draw_node(
    pen: ImageDraw.ImageDraw, node: RunNode, spot: tuple[float, float], factions: dict[str, Colour]
) -> None:
    (x, y), radius = spot, _RADIUS * _SMOOTHING
    if node.combat:
        label, fill, ink = str(node.combat.strength), factions[node.combat.faction], PAPER
    else:
        (label, fill), ink = _NODE_STYLES[node.kind], INK
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), fill, INK, 2 * _SMOOTHING)
    size = min(17 if node.combat else 22, 54 // len(label))
    pen.text(spot, label, ink, font(size * _SMOOTHING), anchor="mm")
