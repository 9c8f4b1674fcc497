"""The village's lanes, each with a name, and the land that they leave free."""

from collections.abc import Sequence

import numpy as np

from levelmill.analysis.morphology import grown
from levelmill.layouts.city.canvas import Canvas
from levelmill.layouts.city.streets import STREET_NAMES
from levelmill.layouts.wilds.country import Country
from levelmill.model.errors import GenerationError
from levelmill.model.geometry import Point, Rect, is_set
from levelmill.terrain.paths import BRIDGE, PATH, PathNetwork

LANE = "road.lane"


class Lanes:
    def __init__(self, country: Country, canvas: Canvas) -> None:
        level, self._canvas = country.level, canvas
        self.width = country.path_width(LANE, country.params.path_width)
        self.breadth = max(country.params.door_width, self.width)  # of which `width` is painted
        barriers = {BRIDGE: country.flooded}
        cost = country.step_costs() * ~country.waters.sea
        self.network = PathNetwork(level, cost, barriers, self.breadth, self.width)
        self.router = self.network.router
        self.lane_at = np.full(level.walkable.shape, -1, np.int32)  # an index into `names`
        self.is_bridge = country.flooded
        self._is_dry = ~self.router.crossing
        self.track_width = min(country.path_width(PATH, 1), self.breadth)
        self.names: list[str] = []
        self._unused = country.rng.derive("names").shuffled(STREET_NAMES)
        canvas.free = ~grown(country.flooded) & ~country.waters.beach & (country.inset > 1)

    def join(self, stub: Sequence[Point], goal: Point, *, ends_early: bool = True) -> None:
        """A lane along `stub`, and from its end to the goal."""
        if not (route := self.network.route(stub[-1], goal, ends_early=ends_early)):
            raise GenerationError(
                f"No lane can lead from {stub[-1]} to {goal}. Make the level larger, or use more "
                "biomes that can be walked."
            )
        self.lay([*stub[:-1], *route])

    def lay(self, route: Sequence[Point], name: str = "") -> None:
        self.network.lay(route, LANE)
        for x, y in route:
            self._canvas.keep_clear(self.router.square_at((x, y)))
            window = self.lane_at[Rect(x, y, self.width, self.width).slices]
            window[window < 0] = len(self.names)
        lap, index = divmod(len(self.names), len(self._unused))
        self.names.append(name or f"{self._unused[index]} Lane" + f" {lap + 1}" * bool(lap))

    def lay_track(self, route: Sequence[Point], name: str) -> None:
        """A narrow one, which no house faces."""
        self.network.lay(route, name, self.track_width)
        for position in route:
            self._canvas.keep_clear(self.router.square_at(position))
            self.router.is_goal[position[::-1]] = False
        self.router.is_goal[route[-1][::-1]] = True

    def is_open(self, position: Point) -> bool:
        return is_set(self._is_dry, position) and bool(self.router.cost[position[::-1]])

    def block(self, rect: Rect) -> None:
        """No later lane runs over it."""
        self.router.cost[self.router.positions_over(rect)] = 0

    def route_around(self, rect: Rect, start: Point) -> list[Point]:
        """To the nearest lane, as if `rect` were blocked."""
        window = self.router.positions_over(rect)
        before = self.router.cost[window].copy()
        self.block(rect)
        route = self.network.route(start, self.network.nearest(start))
        self.router.cost[window] = before
        return route
