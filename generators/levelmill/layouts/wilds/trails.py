"""Which paths open country gets: between its places, and to the land that those leave out."""

from collections.abc import Sequence

import numpy as np

from levelmill.analysis.morphology import square_fits
from levelmill.analysis.regions import label_regions
from levelmill.layouts.prefabs.standalone import Stamped
from levelmill.layouts.wilds.exits import WayOut
from levelmill.model.errors import GenerationError
from levelmill.model.geometry import Mask, Point, Rect, bounds_around
from levelmill.model.rng import Rng
from levelmill.terrain.paths import PATH, PathNetwork, spanning_tree

_LOOP_CHANCE = 0.3
_MIN_AREA = 20  # of land that is worth a path, in places for the lane's square
_LEAD_IN = 3


def join_places(
    network: PathNetwork, ways_out: Sequence[WayOut], places: Sequence[Stamped], rng: Rng
) -> None:
    """A minimum spanning tree, and a few loops."""
    stubs = [way.positions() for way in ways_out]
    stubs += [[pave_doorstep(network, place)] for place in places]
    ends = [stub[-1] for stub in stubs]
    network.lay(stubs[0], PATH)
    for way in ways_out:
        network.pave(way.paved(network.width), PATH)
    for index, parent in spanning_tree(ends):
        if not (route := network.route(ends[index], ends[parent])):
            raise GenerationError(
                f"No path can lead from {ends[index]} to {ends[parent]}, since what lies between "
                "is too wide to bridge. Ask for less water, or for more biomes that can be walked."
            )
        network.lay(stubs[index][:-1] + route, PATH)
    for x, y in ends[len(ways_out) :]:
        if rng.chance(_LOOP_CHANCE) and len(ends) > 3:
            nearest = sorted(ends, key=lambda at: abs(at[0] - x) + abs(at[1] - y))
            network.lay(network.route((x, y), nearest[2], ends_early=False), PATH)


def pave_doorstep(network: PathNetwork, place: Stamped) -> Point:
    """Returns where the path goes on from."""
    (x, y, width, height), lane = place.approach, network.router.width
    facing = place.door.facing
    x = {"west": x - lane + 1, "east": x + width - 1}.get(facing, x)
    y = {"north": y - lane + 1, "south": y + height - 1}.get(facing, y)
    way = bounds_around([place.approach, Rect(x, y, 1, 1)])
    if facing in ("north", "south"):
        network.pave(way._replace(width=min(way.width, network.width)), PATH)
    else:
        network.pave(way._replace(height=min(way.height, network.width)), PATH)
    return x, y


def reach_cut_off_land(network: PathNetwork, built: Mask) -> None:
    """Gives each clearing, terrace and far bank a path, and so a ramp or a bridge."""
    level, router = network.level, network.router
    regions, _ = label_regions(square_fits(level.walkable & ~built, router.width))
    areas = np.bincount(regions.ravel())
    areas[0] = areas[regions[router.is_goal]] = 0
    ys, xs = np.nonzero((areas >= _MIN_AREA)[regions] & (router.cost > 0))
    order = np.argsort(regions[ys, xs], kind="stable")
    labels, firsts = np.unique(regions[ys, xs][order], return_index=True)
    for label, own in zip(labels.tolist(), np.split(order, firsts)[1:], strict=True):
        columns, rows = xs[own], ys[own]
        if router.is_goal[rows, columns].any():  # an earlier path led through it
            continue
        middle = abs(columns - columns.sum(dtype=np.int64) // len(rows)) + abs(
            rows - rows.sum(dtype=np.int64) // len(rows)
        )
        start = int(columns[middle.argmin()]), int(rows[middle.argmin()])
        route = network.route(start, network.nearest(start))
        inside = [index for index, (x, y) in enumerate(route) if regions[y, x] == label]
        if route:
            first = inside[-1]
            while first > max(inside[-1] - _LEAD_IN, 0) and first - 1 in inside:
                first -= 1
            network.lay(route[first:], PATH)
