"""Our own rooms, each drawn for its place in the level and to the measure of the jump."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from levelmill.analysis.jump_range import jump_range
from levelmill.layouts.platformer import set_pieces
from levelmill.layouts.platformer.course import Course, Stop
from levelmill.layouts.platformer.fitting import Node
from levelmill.layouts.platformer.set_pieces import CAVE, FORT, SURFACE, SetPiece
from levelmill.layouts.platformer.sketch import BRANCH, ENTRANCE, EXIT, Sketch
from levelmill.layouts.prefabs.assembly import Opening, PartialAssembly
from levelmill.layouts.prefabs.library import Mate, Prefab, PrefabLibrary
from levelmill.layouts.prefabs.occupancy import Occupancy
from levelmill.layouts.prefabs.variants import Variant
from levelmill.model import limits
from levelmill.model.geometry import Point, Rect
from levelmill.model.movement import SideView
from levelmill.model.physics import WALL_JUMP
from levelmill.model.pieces import SPAWN, Piece, PieceSet
from levelmill.model.rng import Rng

KINDS = (SPAWN, "challenge", "rest", "fork", "gate", "goal", "passage", "treasure")
_KIND_OF = {"start": SPAWN, "reward": "treasure"}
_RULES = PieceSet("of built-in side-view rooms", (), proof="doors")
_DRAWS = 5  # rooms for one door
_REMEMBERED = 6  # set pieces that are not soon drawn again
_JOURNEYS = {
    "across": (
        (SURFACE, SURFACE, CAVE, CAVE, SURFACE),
        (SURFACE, SURFACE, CAVE, FORT, FORT),
        (SURFACE, FORT, FORT, SURFACE, SURFACE),
        (SURFACE, CAVE, SURFACE, SURFACE, FORT),
        (CAVE, CAVE, SURFACE, SURFACE, SURFACE),
        (SURFACE, SURFACE, SURFACE, CAVE, CAVE),
    ),
    "up": ((CAVE, CAVE, FORT, FORT, SURFACE), (FORT, CAVE, CAVE, CAVE, SURFACE)),
    "down": ((SURFACE, CAVE, CAVE, FORT, FORT), (SURFACE, FORT, FORT, CAVE, CAVE)),
}


class Style(NamedTuple):
    setting: str  # or "mixed"
    features: Collection[str]
    door_width: int


def usual_size(movement: SideView) -> Point:
    """How far a room takes the route: along, and up or down."""
    jump = jump_range(movement)
    return 10 + 3 * jump.length + 4 * jump.min_landing, 6 + 2 * jump.apex


def _is_tower(node: Node) -> bool:
    return node.room.prefab.piece.name == "tower"


class BuiltRooms:
    keeps_promises = True

    def __init__(self, movement: SideView, course: Course, style: Style, rng: Rng) -> None:
        side = limits.SIDE.max
        self.assembly = PartialAssembly(PrefabLibrary(_RULES), Occupancy(side, side))
        self.pits: dict[Piece, list[Rect]] = {}
        self._movement, self._course, self._features, self._rng = (
            movement,
            course,
            style.features,
            rng,
        )
        self._jump, self._door_width = jump_range(movement), style.door_width
        is_mixed = style.setting == "mixed"
        self._journey = rng.choice(_JOURNEYS[course.way]) if is_mixed else (style.setting,)

    def starts(self, stop: Stop) -> Iterator[tuple[Prefab, Variant]]:
        for _ in range(_DRAWS):
            prefab = self._drawn(stop, None, 0)
            yield prefab, prefab.variants[0]

    def exits(self, node: Node, is_aside: bool) -> Sequence[Opening]:
        role = BRANCH if is_aside else EXIT
        return [
            at for at in self.assembly.openings([node.room]) if at.port.connector.origin == role
        ]

    def guests(self, opening: Opening, host: Node, stop: Stop) -> Iterator[Mate]:
        for _ in range(_DRAWS):
            prefab = self._drawn(stop, host, opening.room.y + opening.port.y)
            mates = self.assembly.library.ways_to_join(opening.port.profile, prefab)
            yield from (mate for mate in mates if mate.port.connector.origin == ENTRANCE)

    def misfit(self, node: Node) -> float | None:
        return 0

    def _drawn(self, stop: Stop, host: Node | None, y: int) -> Prefab:
        """`y` is the row of its entrance."""
        rng, setting = self._rng, self._setting(stop, host)
        # What was gained is put to use. A wall jump has no measure.
        uses = stop.abilities - {WALL_JUMP} if stop.role == "challenge" else frozenset()
        jump = jump_range(self._movement, uses) if uses and not stop.forks else self._jump
        s = Sketch(jump, self._features, stop.difficulty, self._trend(stop, host, y), rng)
        s.door_height = max(s.door_height, self._door_width)
        s.hazard = "lava" if setting == FORT and "lava" in self._features else "spikes"
        is_plain = stop.role in ("challenge", "rest")
        is_steep = self._course.way != "across" and s.trend
        if is_plain and (
            stop.turns
            or (
                is_steep
                and (stop.forks or rng.chance(0.3 * (host is not None and not _is_tower(host))))
            )
        ):
            name, setting = "tower", CAVE if setting == SURFACE else setting
            s.trend = 1 if self._course.way == "up" else -1
            set_pieces.tower(s, self._tower_height(stop, y), turns=stop.turns, forks=stop.forks)
        else:
            name = self._draw_along(s, stop, host, setting)
        kind = "fork" if stop.forks else _KIND_OF.get(stop.role, stop.role)
        piece, self.pits[piece] = s.finish(name, kind if host else SPAWN, (setting,))
        return self.assembly.library.add(piece)

    def _draw_along(self, s: Sketch, stop: Stop, host: Node | None, setting: str) -> str:
        porch = s.jump.min_landing + 2
        if host is None:
            s.shut_entrance()
            s.start = 3, 0
            s.ground(4)
        s.ground(porch)
        if stop.role == "gate":
            before = jump_range(self._movement, stop.abilities)
            after = jump_range(self._movement, stop.abilities | {stop.ability})
            set_pieces.gate(s, stop.ability, before, after)
            name = f"{stop.ability}_gate"
        else:
            if stop.role == "reward":
                s.step(s.trend * s.ledge(), porch)
            draw: Callable[[Sketch], None]
            if stop.role == "goal":
                draw = set_pieces.summit
            elif stop.forks:
                is_roofed = setting != SURFACE and self._rng.chance(0.6)
                draw = set_pieces.loft if is_roofed else set_pieces.well
            else:
                draw = self._choose(s, stop, host, setting).draw
            draw(s)
            name = draw.__name__
        if stop.role not in ("goal", "reward"):
            s.ground(porch - 1)
            s.door(EXIT, s.x, s.y, "east")
        return name

    def _choose(self, s: Sketch, stop: Stop, host: Node | None, setting: str) -> SetPiece:
        by_role = {
            "start": set_pieces.RESTS,
            "rest": set_pieces.RESTS,
            "reward": set_pieces.TREASURES,
        }
        usable = [
            each
            for each in by_role.get(stop.role, set_pieces.CHALLENGES)
            if setting in each.settings
            and s.trend in each.trends
            and s.difficulty >= each.min_difficulty
            and (not each.feature or each.feature in self._features)
            and not (stop.role == "passage" and each.feature == "drops")
        ]
        recent = [room.prefab.piece.name for room in self.assembly.rooms[-_REMEMBERED:]]
        weights = [each.weight * (0.03 if each.draw.__name__ in recent else 1) for each in usable]
        return self._rng.weighted(usable, weights)

    def _setting(self, stop: Stop, host: Node | None) -> str:
        """A gate is roofed, so that no way leads over it."""
        if host and stop.role in ("passage", "reward"):
            return FORT if FORT in host.room.prefab.piece.tags else CAVE
        journey = self._journey
        setting = journey[min(int(stop.progress * len(journey)), len(journey) - 1)]
        return FORT if setting == SURFACE and stop.role == "gate" else setting

    def _trend(self, stop: Stop, host: Node | None, y: int) -> int:
        course, rng = self._course, self._rng
        if host and stop.role in ("passage", "reward"):  # away from the route
            return 1 if host.on_route.room.prefab.piece.name == "loft" else -1
        if course.way != "across":
            is_level = not (stop.forks or rng.chance(0.75 * course.steepness))
            return 0 if is_level else 1 if course.way == "up" else -1
        turn = host
        while turn and not _is_tower(turn):
            turn = turn.parent
        below = y - (turn.room.rect.bottom if turn else course.origin[1]) if host else 0
        if abs(below) > self._jump.apex + 3:
            return 1 if below > 0 else -1
        return rng.choice((0, 0, 0, 0, 1, -1))

    def _tower_height(self, stop: Stop, y: int) -> int:
        """One that turns the route leaves room for the rooms that pass over or under others."""
        jump = self._jump
        height = 2 * jump.apex + 2 * jump.body_height + self._rng.between(4, 8)
        if stop.turns and self._course.way == "across":
            return self.assembly.bounds.bottom - y + height + 2 * jump.apex
        return height
