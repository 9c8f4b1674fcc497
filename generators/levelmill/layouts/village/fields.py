"""Fenced fields, orchards and paddocks, each with a gate and a track to a lane."""

import numpy as np

from levelmill.analysis.morphology import grown, rect_fits
from levelmill.layouts.city.canvas import Canvas, Ornament
from levelmill.layouts.village.lanes import Lanes
from levelmill.model.geometry import DIRECTIONS, Direction, Point, Rect
from levelmill.model.rng import Rng
from levelmill.terrain.paths import PATH

CROPS = {"wheat": "dirt.crops.wheat", "vegetables": "dirt.crops"}
USES = ("wheat", "vegetables", "orchard", "wheat", "paddock")
_SIZES = ((12, 9), (10, 8), (8, 9), (9, 6), (6, 8), (7, 5), (5, 6))  # with the fence
_BOUNDARIES = ("wall.fence", "wall.fence", "wall.hedge")
_WHIM, _REMOTE = 10, 30  # in cells of distance from the heart
_MIN_ORCHARD = 60


def add_field(canvas: Canvas, lanes: Lanes, use: str, heart: Point, area: Rect, rng: Rng) -> bool:
    """As large and as near to the `heart` as the land within `area` allows."""
    is_remote = ~grown(lanes.lane_at[area.slices] >= 0, 3)
    for width, height in _SIZES[rng.below(3) :]:
        ys, xs = np.nonzero(rect_fits(canvas.free[area.slices], width + 2, height + 2))
        if not len(xs):
            continue
        remote = _REMOTE * rect_fits(is_remote, width + 2, height + 2)[ys, xs]
        xs, ys = xs + area.x + 1, ys + area.y + 1
        gaps = abs(xs + width // 2 - heart[0]) + abs(ys + height // 2 - heart[1])
        best = (gaps + remote + rng.grid_below(_WHIM, len(xs))).argmin()
        field = Rect(int(xs[best]), int(ys[best]), width, height)
        if gate := _open_gate(lanes, field):
            use = use if use in CROPS or field.area >= _MIN_ORCHARD else rng.choice(list(CROPS))
            _enclose(canvas, field, gate, rng)
            _plant(canvas, field.grown(-1), gate, use, lanes.breadth, rng)
            canvas.keep_clear(field.grown(1))
            canvas.level.add_area("field", field, data={"use": use})
            return True
    return False


def _open_gate(lanes: Lanes, field: Rect) -> Rect | None:
    """On the side from which the track is shortest. Lays the track, and returns the gap."""
    tracks = []
    for side in DIRECTIONS:
        gate, start = _gate_on(field, side, lanes.breadth)
        if lanes.is_open(start) and (route := lanes.route_around(field, start)):
            tracks.append((route, gate))
    if not tracks:
        return None
    route, gate = min(tracks, key=lambda track: len(track[0]))
    lanes.block(field)
    lanes.lay_track(route, PATH)
    return gate


def _gate_on(field: Rect, side: Direction, width: int) -> tuple[Rect, Point]:
    """The gap in the fence, and the position of a square that stands before it."""
    x, y = field.x + (field.width - width) // 2, field.y + (field.height - width) // 2
    return {
        "north": (Rect(x, field.y, width, 1), (x, field.y - width)),
        "east": (Rect(field.right - 1, y, 1, width), (field.right, y)),
        "south": (Rect(x, field.bottom - 1, width, 1), (x, field.bottom)),
        "west": (Rect(field.x, y, 1, width), (field.x - width, y)),
    }[side]


def _enclose(canvas: Canvas, field: Rect, gate: Rect, rng: Rng) -> None:
    """Art with thick walls can't show a fence."""
    if canvas.wall_height == canvas.wall_width == 1:
        fence = np.zeros_like(canvas.free)
        fence[field.slices] = True
        fence[field.grown(-1).slices] = fence[gate.slices] = False
        canvas.build(fence, rng.choice(_BOUNDARIES))


def _plant(canvas: Canvas, inside: Rect, gate: Rect, use: str, lane: int, rng: Rng) -> None:
    if use in CROPS:
        canvas.pave(inside, CROPS[use])
        return
    # On a lattice that leaves a way around each.
    for x, y in inside.grown(-1).cells():
        on_lattice = (x - inside.x) % 3 == 1 and (y - inside.y) % 3 == 1
        is_wanted = on_lattice and not gate.grown(lane).holds((x, y))
        if is_wanted and (use == "orchard" or rng.chance(0.7)):
            canvas.add(Ornament("tree" if use == "orchard" else "haystack", Rect(x, y, 1, 1)))
