"""Checks a set before any search: its faults, the room counts that it allows, and its loops."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from levelmill.layouts.prefabs.filling import FillSearch, size_module
from levelmill.layouts.prefabs.finishing import join_neighbours
from levelmill.layouts.prefabs.library import (
    UNLIMITED,
    Prefab,
    PrefabLibrary,
    library_for,
    min_depths,
    rules_for_try,
)
from levelmill.model import limits
from levelmill.model.errors import ContentError, nearest_name
from levelmill.model.generator import Job
from levelmill.model.pieces import END_CAP, SPAWN, Connector, Piece, PieceSet, Requirement
from levelmill.model.rng import Rng

_TRIALS = 3
_ROOMS_ACROSS = 8
_MAX_ROOMS = 200
_CANDIDATES = 16
_MIN_LOOPS_A_ROOM = 0.1
_MAX_WARNINGS = 10


class SetFinding(NamedTuple):
    level: Literal["error", "warning", "note"]  # with an error, no level can be made
    message: str


def diagnose(piece_set: PieceSet) -> list[SetFinding]:
    """Errors first, then warnings, then notes."""
    library = library_for(piece_set)
    return [*faults_of(library), *_missing_caps(library), *_fallbacks(library), _loops(library)]


@lru_cache(maxsize=16)
def faults_of(library: PrefabLibrary) -> tuple[SetFinding, ...]:
    """The errors and warnings alone, which every search reports."""
    errors = (SetFinding("error", message) for message in _errors(library))
    warnings = (*_flaws(library), *_unmated(library), *_unreachable(library))
    return (*errors, *(SetFinding("warning", message) for message in warnings))


def named(piece: Piece, connector: Connector | None = None) -> str:
    whole = f"'{piece.name}' ({piece.origin})"
    if connector is None:
        return whole
    typed = f" of type '{connector.type}'" if connector.type else ""
    where = connector.origin or f"at {connector.rect[:2]}"
    return f"the {connector.facing} connector {where} of {whole}, {connector.width} wide{typed}"


def _errors(library: PrefabLibrary) -> Iterator[str]:
    if not library.spawns:
        yield "No piece can be the spawn room: that needs a floor, and a least depth of 0."
    depths = min_depths(library)
    for quota in library.quotas:
        wanted = f"A level needs {quota.min_count} of {quota.name}"
        maximum = min(quota.max_count, sum(prefab.max_count for prefab in quota.prefabs))
        if not quota.min_count:
            continue
        if not quota.prefabs:
            names = {name for p in library.prefabs for name in (p.piece.kind, *p.piece.tags)}
            nearest = nearest_name(quota.name.strip("'"), names)
            hint = f" Did you mean '{nearest}'?" if nearest else ""
            yield f"{wanted}, but no usable piece supplies that.{hint}"
        elif maximum < quota.min_count:
            yield f"{wanted}, but most counts allow {maximum}. Raise a most_count."
        elif quota.min_count > 1 and all(prefab.piece.kind == SPAWN for prefab in quota.prefabs):
            yield f"{wanted}, but it has one spawn room."
        elif library.spawns and not any(prefab in depths for prefab in quota.prefabs):
            within = _depth_range(quota.min_depth, quota.max_depth)
            yield (
                f"{wanted}, but no chain of connectors leads from the spawn room to "
                f"{named(quota.prefabs[0].piece)}{within}.{_misfit(library, quota.prefabs[0])}"
            )


def _misfit(library: PrefabLibrary, prefab: Prefab) -> str:
    """Names its connector, unless the cause is another, such as its depth."""
    hosts = min_depths(library).keys() - library.caps
    if not prefab.ports or hosts.intersection(library.guests(prefab)):
        return ""
    return f" No room on the way mates with {named(prefab.piece, prefab.ports[0].connector)}."


def _depth_range(minimum: int, maximum: int) -> str:
    if maximum < UNLIMITED:
        return f" at a depth from {minimum} to {maximum}"
    return f" at a depth of {minimum} or more" if minimum else ""


def _flaws(library: PrefabLibrary) -> Iterator[str]:
    usable = {prefab.piece for prefab in library.prefabs}
    for piece, geometry in library.geometries.items():
        if not geometry.standing.any():
            yield f"{named(piece)} is skipped: it has no free floor inside its outline."
            continue
        for connector, is_usable in zip(piece.connectors, geometry.usable, strict=True):
            if not is_usable:
                yield (
                    f"No way leads from {named(piece, connector)}, to the piece's main floor, "
                    "so it is always sealed. It needs wall on both sides and free floor behind."
                )
        if piece not in usable:
            yield f"{named(piece)} is skipped: it has no usable connector."
        elif geometry.gaps:
            yield (
                f"{named(piece)} has floor on its outline at {geometry.gaps[0]} with no connector "
                f"there, so wall is put on it ({len(geometry.gaps)} in all)."
            )


def _unmated(library: PrefabLibrary) -> Iterator[str]:
    """The spawn room counts as a mate, since pieces are joined to it."""
    for prefab in library.prefabs:
        for bit in dict.fromkeys(port.bit for port in prefab.ports):
            ports = [port for port in prefab.ports if port.bit == bit]
            mates = {mate for port in ports for mate in library.mates(port.profile)}
            if prefab.piece.kind == END_CAP:
                mates.difference_update(library.caps)
            if not mates - ({prefab} if prefab.piece.kind == SPAWN else set()):
                wider = "" if library.rules.mating == "overlap" else " of that width"
                yield (
                    f"Nothing mates with {named(prefab.piece, ports[0].connector)}. Add a piece "
                    f"with a connector{wider} that faces the other way, or let pieces turn."
                )


def _unreachable(library: PrefabLibrary) -> Iterator[str]:
    depths = min_depths(library)
    for prefab in library.rooms:
        if prefab not in depths and prefab.piece.weight > 0 and prefab.max_count:
            within = _depth_range(prefab.min_depth, prefab.max_depth)
            yield (
                f"{named(prefab.piece)} never appears: no chain of connectors leads to it from the "
                f"spawn room{within}."
            )


def _missing_caps(library: PrefabLibrary) -> Iterator[SetFinding]:
    if not library.caps:
        yield SetFinding(
            "note", "The set has no end caps, so unused connectors are sealed with wall."
        )
        return
    examples: dict[tuple[str, str, int], str] = {}
    for prefab in library.prefabs:
        for port in prefab.ports if prefab not in library.caps else ():
            if library.mates(port.profile).keys().isdisjoint(library.caps):
                examples.setdefault(port.profile[:3], named(prefab.piece, port.connector))
    for (facing, _, _), example in examples.items():
        yield SetFinding(
            "warning", f"No end cap fits {example}, when it faces {facing}. It is sealed with wall."
        )


def _fallbacks(library: PrefabLibrary) -> Iterator[SetFinding]:
    if library.spawns and library.spawns[0].piece.kind != SPAWN:
        yield SetFinding("note", "No piece is of kind 'spawn', so the player starts in any room.")
    if not any(prefab.piece.portals for prefab in library.prefabs):
        yield SetFinding(
            "note", "No piece has a portal point, so the exit is on the farthest floor."
        )


def _loops(library: PrefabLibrary) -> SetFinding:
    module = size_module(library)
    if can_make_loops(library):
        sizes = f" Its rooms share a size module of {module} cells." if module > 2 else ""
        return SetFinding("note", f"The set can make loops.{sizes}")
    return SetFinding(
        "note",
        "The set can't make loops, or hardly any, so a citadel will be a tree. Give its rooms "
        "sizes that are multiples of one module, with connectors at the same place in each module.",
    )


def min_rooms(library: PrefabLibrary) -> tuple[int, str]:
    """A lower bound on the count that holds all required rooms, and the reason."""
    quotas, depths = library.required, min_depths(library)
    bounds = [(1, "a level has a spawn room")]
    for quota in quotas:
        depth = min((depths[prefab] for prefab in quota.prefabs if prefab in depths), default=0)
        deep = f" at a depth of {depth} or more" if depth > 1 else ""
        bounds.append(
            (depth + quota.min_count, f"it needs {quota.min_count} of {quota.name}{deep}")
        )
    counted: set[Prefab] = set()
    apart = []
    for quota in sorted(quotas, key=lambda quota: -quota.min_count):
        if counted.isdisjoint(quota.prefabs):
            counted.update(quota.prefabs)
            apart.append(quota)
    names = [f"{quota.min_count} of {quota.name}" for quota in apart]
    spawn = ["a spawn room"] if counted.isdisjoint(library.spawns) else []
    total = len(spawn) + sum(quota.min_count for quota in apart)
    bounds.append((total, f"it needs {', '.join(spawn + names)}"))
    return max(bounds, key=lambda bound: bound[0])


def max_rooms(library: PrefabLibrary) -> tuple[int, str]:
    """An upper bound on a dungeon's count, and the reason."""
    reachable = [prefab for prefab in library.rooms if prefab in min_depths(library)]
    prefabs = [p for p in reachable if p.piece.weight > 0 or p.is_required]
    doors = max(prefab.door_count for prefab in library.spawns)
    if not prefabs or not doors:
        return 1, "no other room can be joined to the spawn room"
    bounds = [(limits.ROOMS.max, "that is the limit")]
    if all(prefab.door_count < 2 for prefab in prefabs):
        bounds.append((1 + doors, "every other room has one connector, so none leads on"))
    counts = [prefab.max_count for prefab in prefabs]
    spawn = any(prefab not in prefabs for prefab in library.spawns)
    bounds.append((spawn + sum(counts), "every piece has a most count"))
    bounds += [
        (1 + quota.max_count, f"every room counts as {quota.name}, which has a most count")
        for quota in library.quotas
        if set(prefabs) <= set(quota.prefabs)
    ]
    return min(bounds, key=lambda bound: bound[0])


def can_make_loops(library: PrefabLibrary) -> bool:
    """Fills a few small citadels, always with the same seeds."""
    if not library.spawns:
        return False
    sides = sorted(max(prefab.piece.size) for prefab in [*library.spawns, *library.rooms])
    side = min(max(_ROOMS_ACROSS * sides[len(sides) // 2], 2 * sides[-1]), limits.SIDE.max)
    area = np.ones((side, side), bool)
    rooms = loops = 0
    for trial in range(_TRIALS):
        filling = FillSearch(library, area, _CANDIDATES, Rng(trial), patience=1)
        filling.run(_MAX_ROOMS)
        join_neighbours(filling.assembly)
        rooms += len(filling.assembly.rooms)
        loops += max(len(filling.assembly.links) - len(filling.assembly.rooms), -1) + 1
    return loops > _MIN_LOOPS_A_ROOM * rooms > 0


def checked_library(piece_set: PieceSet, job: Job) -> PrefabLibrary:
    """Raises the set's errors, and passes its warnings on."""
    library = library_for(piece_set)
    if any(fault.level == "error" for fault in faults_of(library)):
        raise ContentError(with_faults(f"The set {piece_set.name} can't make a level.", library))
    for warning in _shortened([*piece_set.warnings, *(f.message for f in faults_of(library))]):
        job.warn(warning)
    return library_for(rules_for_try(piece_set, job.is_retry))


def with_faults(problem: str, library: PrefabLibrary) -> str:
    """A set's flaws are the likeliest causes of a failure, and a failure carries no warnings."""
    faults = [*(fault.message for fault in faults_of(library)), *library.rules.warnings]
    return "\n".join([problem, *_shortened(faults)])


@lru_cache(maxsize=8)
def without_min_counts(library: PrefabLibrary, kept: tuple[Requirement, ...] = ()) -> PrefabLibrary:
    required = (r if r in kept else r._replace(least_count=0) for r in library.rules.required)
    return library_for(replace(library.rules, required=tuple(required)))


def _shortened(messages: list[str]) -> list[str]:
    if (more := len(messages) - _MAX_WARNINGS) > 0:
        return [*messages[:_MAX_WARNINGS], f"`levelmill import` lists {more} more."]
    return messages
