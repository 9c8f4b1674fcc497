"""A set of pieces, compiled once for every search that uses it."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from levelmill.layouts.prefabs.piece_geometry import Survey, survey_piece
from levelmill.layouts.prefabs.variants import Port, Profile, Shape, common_lanes, shapes_of
from levelmill.model.geometry import OPPOSITE, STEP, Point
from levelmill.model.pieces import CORRIDOR, END_CAP, SPAWN, Piece, PieceSet, Requirement

ANY = 1 << 30  # stands for a count or a depth with no upper end


@dataclass(eq=False)
class Part:
    """A usable piece, with the rules that bear on it."""

    piece: Piece
    shapes: list[Shape]
    least_depth: int
    most_depth: int
    quotas: list["Quota"] = field(default_factory=list)

    @property
    def door_count(self) -> int:
        return len(self.shapes[0].ports)

    @property
    def is_required(self) -> bool:
        return any(quota.least for quota in self.quotas)


@dataclass(frozen=True, eq=False)
class Quota:
    """How many rooms a level takes from some parts."""

    name: str  # for messages
    parts: tuple[Part, ...]
    least: int
    most: int

    @property
    def least_depth(self) -> int:
        return min((part.least_depth for part in self.parts), default=0)

    @property
    def most_depth(self) -> int:
        return max((part.most_depth for part in self.parts), default=ANY)

    @property
    def is_for_caps(self) -> bool:
        return bool(self.parts) and all(part.piece.kind == END_CAP for part in self.parts)


class Mate(NamedTuple):
    """One way to join a part to a port. The offset runs from that port to the shape's corner."""

    part: Part
    shape: Shape
    port: Port
    dx: int
    dy: int
    shift: int  # from the host's first lane to the guest's
    lanes: int


class Kit:
    def __init__(self, rules: PieceSet) -> None:
        self.rules = rules
        self.surveys: dict[Piece, Survey] = {p: survey_piece(p, rules) for p in rules.pieces}
        self.parts = [
            self._part(piece, survey)
            for piece, survey in self.surveys.items()
            if survey.standing.any() and (any(survey.usable) or piece.kind == SPAWN)
        ]
        self.quotas = self._quotas()
        for quota in self.quotas:
            for part in quota.parts:
                part.quotas.append(quota)
        self.caps = [part for part in self.parts if part.piece.kind == END_CAP]
        self.rooms = [part for part in self.parts if part.piece.kind not in (END_CAP, SPAWN)]
        self._mates: dict[Profile, dict[Part, list[Mate]]] = {}

    def mates(self, host: Profile) -> dict[Part, list[Mate]]:
        """Every way to join a part to such a port, before anything is in the way."""
        if (found := self._mates.get(host)) is None:
            ways = {part: self._ways(host, part) for part in self.parts}
            found = self._mates[host] = {part: mates for part, mates in ways.items() if mates}
        return found

    def gap(self, profile: Profile) -> Point:
        """From a port's cell to its mate's."""
        return STEP[profile.facing] if self.rules.walls == "abut" else (0, 0)

    def _ways(self, host: Profile, part: Part) -> list[Mate]:
        gap_x, gap_y = self.gap(host)
        along_x, along_y = (1, 0) if host.facing in ("north", "south") else (0, 1)
        slides = self.rules.mating == "overlap"
        ways = []
        for shape in part.shapes:
            for port in shape.ports:
                if port.profile.facing == OPPOSITE[host.facing]:
                    for shift in range(1 - port.profile.width, host.width) if slides else (0,):
                        if lanes := common_lanes(host, port.profile, shift, self.rules):
                            dx = gap_x + along_x * shift - port.x
                            dy = gap_y + along_y * shift - port.y
                            ways.append(Mate(part, shape, port, dx, dy, shift, lanes))
        return ways

    def _part(self, piece: Piece, survey: Survey) -> Part:
        ranges: list[Piece | Requirement] = [piece]
        ranges += [each for each in self.rules.required if supplies(piece, each)]
        least = max(each.least_depth for each in ranges)
        most = min(_or_any(each.most_depth) for each in ranges)
        return Part(piece, shapes_of(piece, survey), least, most)

    def _quotas(self) -> list[Quota]:
        by_tag = [
            Quota(
                f"'{each.tag}'",
                tuple(part for part in self.parts if supplies(part.piece, each)),
                each.least_count,
                _or_any(each.most_count),
            )
            for each in self.rules.required
        ]
        by_piece = [
            Quota(
                f"the piece '{piece.name}'",
                tuple(part for part in self.parts if part.piece is piece),
                piece.least_count,
                _or_any(piece.most_count),
            )
            for piece in self.rules.pieces
            if piece.least_count or piece.most_count is not None
        ]
        return by_tag + by_piece

    @cached_property
    def spawns(self) -> list[Part]:
        """Where a set has no spawn room, an ordinary one stands in."""
        allowed = [
            part
            for part in self.parts
            if part.least_depth == 0 and all(quota.most for quota in part.quotas)
        ]
        if spawns := [part for part in allowed if part.piece.kind == SPAWN]:
            return spawns
        others = [part for part in allowed if part in self.rooms]
        others = [part for part in others if not self.surveys[part.piece].is_all_connector]
        others = self._best_joined(others)
        return (
            [part for part in others if part.piece.start is not None]
            or [part for part in others if part.piece.kind != CORRIDOR]
            or others
        )

    def _best_joined(self, parts: list[Part]) -> list[Part]:
        """A room that is cut off must not stand in, or it would be a level by itself."""
        groups: dict[Part, set[Part]] = {}
        for part in parts:
            if part not in groups:
                joinable = self._joinable(part)
                groups |= dict.fromkeys([part, *joinable], joinable)
        if not parts or not any(part.is_required for part in self.parts):
            return [part for part in parts if groups[part]] or parts

        def merit(part: Part) -> tuple[int, int, bool]:
            ordinary = sum(not each.is_required for each in groups[part])
            return ordinary, len(groups[part]), not part.is_required

        best = groups[max(parts, key=merit)]
        return [part for part in parts if groups[part] is best]

    def _joinable(self, first: Part) -> set[Part]:
        """The rooms that some chain of connectors joins to it."""
        rooms, found, queue = set(self.rooms), set[Part](), [first]
        for host in queue:
            for profile in {port.profile for shape in host.shapes for port in shape.ports}:
                new = (self.mates(profile).keys() & rooms) - found
                found |= new
                queue += new
        return found


@lru_cache(maxsize=16)
def kit_for(rules: PieceSet) -> Kit:
    return Kit(rules)


def supplies(piece: Piece, requirement: Requirement) -> bool:
    return requirement.tag == piece.kind or requirement.tag in piece.tags


def _or_any(most: int | None) -> int:
    return ANY if most is None else most


@lru_cache(maxsize=16)
def least_depths(kit: Kit) -> dict[Part, int]:
    """A depth that each part can't lie nearer than. Parts that can't be reached are left out."""
    depths = dict.fromkeys(kit.spawns, 0)
    queue = list(kit.spawns)
    for host in queue:
        if host.piece.kind == END_CAP or (host.door_count < 2 and host not in kit.spawns):
            continue
        for profile in dict.fromkeys(port.profile for s in host.shapes for port in s.ports):
            for part in kit.mates(profile):
                depth = max(depths[host] + 1, part.least_depth)
                is_allowed = depth <= part.most_depth and part.piece.kind != SPAWN
                if is_allowed and depth < depths.get(part, ANY):
                    depths[part] = depth
                    queue.append(part)
    return depths
