"""A set's pieces compiled into prefabs, once for every search that uses it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from levelmill.layouts.prefabs.clearance import without_tight_doors
from levelmill.layouts.prefabs.piece_geometry import geometry_of
from levelmill.layouts.prefabs.stretching import (
    geometry_as_stretched,
    stretched_as,
    stretched_pieces,
)
from levelmill.layouts.prefabs.variants import (
    Port,
    Profile,
    Variant,
    common_lanes,
    orientations_of,
    rivals_of,
    variants_of,
)
from levelmill.model.geometry import OPPOSITE, STEP, Point
from levelmill.model.orientation import Orientation
from levelmill.model.pieces import CORRIDOR, END_CAP, SPAWN, Piece, PieceSet, Requirement
from levelmill.model.search import bfs

UNLIMITED = 1 << 30  # stands for a count or a depth with no upper end


@dataclass(eq=False)
class Prefab:
    """A usable piece, with its variants and the rules that apply to it."""

    piece: Piece
    variants: list[Variant]
    min_depth: int
    max_depth: int
    quotas: list["Quota"] = field(default_factory=list)

    @property
    def ports(self) -> list[Port]:
        return [port for variant in self.variants for port in variant.ports]

    @property
    def door_count(self) -> int:
        return len(self.variants[0].ports)

    @property
    def max_count(self) -> int:
        return min((quota.max_count for quota in self.quotas), default=UNLIMITED)

    @property
    def is_required(self) -> bool:
        return any(quota.min_count for quota in self.quotas)


@dataclass(frozen=True, eq=False)
class Quota:
    """How many rooms a level takes from some prefabs."""

    name: str  # for messages
    prefabs: tuple[Prefab, ...]
    min_count: int
    max_count: int

    @property
    def min_depth(self) -> int:
        return min((prefab.min_depth for prefab in self.prefabs), default=0)

    @property
    def max_depth(self) -> int:
        return max((prefab.max_depth for prefab in self.prefabs), default=UNLIMITED)

    @property
    def is_for_caps(self) -> bool:
        return bool(self.prefabs) and all(prefab.piece.kind == END_CAP for prefab in self.prefabs)


class Mate(NamedTuple):
    """One way to join a prefab to a port. The offset is from that port to the variant's corner."""

    prefab: Prefab
    variant: Variant
    port: Port
    dx: int
    dy: int
    shift: int  # from the host's first lane to the guest's
    lanes: int


class PrefabLibrary:
    def __init__(
        self, rules: PieceSet, add_doors: Callable[[Piece], Piece] = lambda piece: piece
    ) -> None:
        """`add_doors` gives a piece more connectors, once it has its final size."""
        self.rules = rules
        whole = {piece: add_doors(piece) for piece in rules.pieces}
        self.geometries = {piece: geometry_of(whole[piece], rules) for piece in rules.pieces}
        usable = {
            piece: geometry
            for piece, geometry in self.geometries.items()
            if geometry.standing.any() and (any(geometry.usable) or piece.kind == SPAWN)
        }
        if rules.is_stretched:
            variants = {
                piece: _stretched_variants(piece, ways, rules, add_doors)
                for piece, ways in stretched_pieces(usable, rules).items()
            }
        else:
            variants = {piece: variants_of(whole[piece], each) for piece, each in usable.items()}
        self.prefabs = [self._prefab(piece, each) for piece, each in variants.items()]
        self.quotas = self._quotas()
        for quota in self.quotas:
            for prefab in quota.prefabs:
                prefab.quotas.append(quota)
        self.required = [each for each in self.quotas if each.min_count and not each.is_for_caps]
        self.caps = [prefab for prefab in self.prefabs if prefab.piece.kind == END_CAP]
        self.rooms = [each for each in self.prefabs if each.piece.kind not in (END_CAP, SPAWN)]
        self.halls = [each for each in self.rooms if each.piece.kind != CORRIDOR]
        self._mates: dict[Profile, dict[Prefab, list[Mate]]] = {}

    def add(self, piece: Piece) -> Prefab:
        """For a piece that is built for one place. No search samples it."""
        prefab = self._prefab(piece, variants_of(piece, geometry_of(piece, self.rules)))
        self.prefabs.append(prefab)
        return prefab

    def mates(self, host: Profile) -> dict[Prefab, list[Mate]]:
        """Every way to join a prefab to such a port, before anything is in the way."""
        if (found := self._mates.get(host)) is None:
            ways = {prefab: self.ways_to_join(host, prefab) for prefab in self.prefabs}
            found = self._mates[host] = {prefab: mates for prefab, mates in ways.items() if mates}
        return found

    def guests(self, host: Prefab) -> list[Prefab]:
        """The prefabs that mate with any of its ports."""
        profiles = dict.fromkeys(port.profile for port in host.ports)
        return list(dict.fromkeys(guest for each in profiles for guest in self.mates(each)))

    def gap(self, profile: Profile) -> Point:
        """From a port's cell to its mate's."""
        return STEP[profile.facing] if self.rules.walls == "abut" else (0, 0)

    def ways_to_join(self, host: Profile, prefab: Prefab) -> list[Mate]:
        gap_x, gap_y = self.gap(host)
        along_x, along_y = (1, 0) if host.facing in ("north", "south") else (0, 1)
        slides = self.rules.mating == "overlap"
        ways = []
        for variant in prefab.variants:
            for port in variant.ports:
                if port.profile.facing == OPPOSITE[host.facing]:
                    for shift in range(1 - port.profile.width, host.width) if slides else (0,):
                        if lanes := common_lanes(host, port.profile, shift, self.rules):
                            dx = gap_x + along_x * shift - port.x
                            dy = gap_y + along_y * shift - port.y
                            ways.append(Mate(prefab, variant, port, dx, dy, shift, lanes))
        return ways

    def _prefab(self, piece: Piece, variants: list[Variant]) -> Prefab:
        ranges: list[Piece | Requirement] = [piece]
        ranges += [each for each in self.rules.required if supplies(piece, each)]
        minimum = max(each.least_depth for each in ranges)
        maximum = min(_or_unlimited(each.most_depth) for each in ranges)
        return Prefab(piece, variants, minimum, maximum)

    def _quotas(self) -> list[Quota]:
        by_tag = [
            Quota(
                f"'{each.tag}'",
                tuple(prefab for prefab in self.prefabs if supplies(prefab.piece, each)),
                each.least_count,
                _or_unlimited(each.most_count),
            )
            for each in self.rules.required
        ]
        by_piece = [
            Quota(
                f"the piece '{piece.name}'",
                tuple(prefab for prefab in self.prefabs if prefab.piece is piece),
                piece.least_count,
                _or_unlimited(piece.most_count),
            )
            for piece in self.rules.pieces
            if piece.least_count or piece.most_count is not None
        ]
        return by_tag + by_piece

    @cached_property
    def spawns(self) -> list[Prefab]:
        """Where a set has no spawn room, an ordinary one stands in."""
        allowed = [prefab for prefab in self.prefabs if prefab.min_depth == 0 and prefab.max_count]
        if spawns := [prefab for prefab in allowed if prefab.piece.kind == SPAWN]:
            return spawns
        others = [prefab for prefab in allowed if prefab in self.rooms]
        others = [prefab for prefab in others if not self.geometries[prefab.piece].is_all_connector]
        others = self._best_joined(others)
        return (
            [prefab for prefab in others if prefab.piece.start is not None]
            or [prefab for prefab in others if prefab.piece.kind != CORRIDOR]
            or others
        )

    def _best_joined(self, prefabs: list[Prefab]) -> list[Prefab]:
        """A room that is cut off must not stand in, or it would be a level by itself."""
        groups: dict[Prefab, set[Prefab]] = {}
        for prefab in prefabs:
            if prefab not in groups:
                joinable = self._joinable(prefab)
                groups |= dict.fromkeys([prefab, *joinable], joinable)
        if not prefabs or not any(prefab.is_required for prefab in self.prefabs):
            return [prefab for prefab in prefabs if groups[prefab]] or prefabs

        def score(prefab: Prefab) -> tuple[int, int, bool]:
            ordinary = sum(not each.is_required for each in groups[prefab])
            return ordinary, len(groups[prefab]), not prefab.is_required

        best = groups[max(prefabs, key=score)]
        return [prefab for prefab in prefabs if groups[prefab] is best]

    def _joinable(self, first: Prefab) -> set[Prefab]:
        """The rooms that some chain of connectors joins to it."""
        only_rooms = set(self.rooms).intersection
        return set(bfs(only_rooms(self.guests(first)), lambda host: only_rooms(self.guests(host))))


library_for = lru_cache(maxsize=16)(PrefabLibrary)


def _stretched_variants(
    piece: Piece,
    ways: dict[Orientation, Piece],
    rules: PieceSet,
    add_doors: Callable[[Piece], Piece],
) -> list[Variant]:
    """`ways` holds the piece as it is stretched, for each orientation that `stretched_as` gives."""
    measured = {}
    for way, stretched in ways.items():
        whole = add_doors(stretched)
        geometry = without_tight_doors(whole, geometry_as_stretched(whole, rules), rules)
        measured[way] = whole, geometry, rivals_of(whole, geometry, rules.min_wall)
    return [
        Variant(whole, geometry, Orientation(0, way.mirror != source.mirror), rivals, placed_as=way)
        for way in orientations_of(piece)
        if (source := stretched_as(way, rules)) in measured
        for whole, geometry, rivals in [measured[source]]
    ]


def supplies(piece: Piece, requirement: Requirement) -> bool:
    return requirement.tag == piece.kind or requirement.tag in piece.tags


def _or_unlimited(maximum: int | None) -> int:
    return UNLIMITED if maximum is None else maximum


@lru_cache(maxsize=16)
def min_depths(library: PrefabLibrary) -> dict[Prefab, int]:
    """A depth that each prefab can't lie nearer than. Unreachable prefabs are left out."""
    depths = dict.fromkeys(library.spawns, 0)
    queue = list(library.spawns)
    for host in queue:
        if host.piece.kind == END_CAP or (host.door_count < 2 and host not in library.spawns):
            continue
        for prefab in library.guests(host):
            depth = max(depths[host] + 1, prefab.min_depth)
            is_allowed = depth <= prefab.max_depth and prefab.piece.kind != SPAWN
            if is_allowed and depth < depths.get(prefab, UNLIMITED):
                depths[prefab] = depth
                queue.append(prefab)
    return depths


def rules_for_try(rules: PieceSet, is_retry: bool) -> PieceSet:
    """A pocket is a space of a side-view room that rock cuts off from the room's main space.

    A seed's first try takes the rooms as painted, and stands unless it uses a pocket. Later tries
    seal every pocket. So a pocket in one room changes only the levels that it would have spoilt.
    """
    return rules if is_retry or rules.movement.walks else _with_open_pockets(rules)


@lru_cache(maxsize=16)
def _with_open_pockets(rules: PieceSet) -> PieceSet:
    return replace(rules, seals_pockets=False)
