"""What can be told of a set of pieces before any search."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from levelmill.layouts.prefabs.filling import Filling, size_module
from levelmill.layouts.prefabs.finishing import join_neighbours
from levelmill.layouts.prefabs.library import ANY, Kit, Part, kit_for, least_depths
from levelmill.layouts.prefabs.pockets import rules_for_try
from levelmill.model import limits
from levelmill.model.errors import ContentError, nearest_name
from levelmill.model.generator import Job
from levelmill.model.pieces import END_CAP, SPAWN, Connector, Piece, PieceSet, Requirement
from levelmill.model.rng import Rng

_TRIALS = 3
_ROOMS_ACROSS = 8
_MOST_ROOMS = 200
_CANDIDATES = 16
_LEAST_LOOPS_A_ROOM = 0.1
_MOST_WARNINGS = 10


class Finding(NamedTuple):
    level: Literal["error", "warning", "note"]  # with an error, no level can be made
    message: str


def diagnose(piece_set: PieceSet) -> list[Finding]:
    """Errors first, then warnings, then notes."""
    kit = kit_for(piece_set)
    return [*faults_of(kit), *_missing_caps(kit), *_fallbacks(kit), _loops(kit)]


@lru_cache(maxsize=16)
def faults_of(kit: Kit) -> tuple[Finding, ...]:
    """The errors and warnings alone, which every search reports."""
    errors = (Finding("error", message) for message in _errors(kit))
    warnings = (*_flaws(kit), *_unmated(kit), *_unreachable(kit))
    return (*errors, *(Finding("warning", message) for message in warnings))


def named(piece: Piece, connector: Connector | None = None) -> str:
    whole = f"'{piece.name}' ({piece.origin})"
    if connector is None:
        return whole
    typed = f" of type '{connector.type}'" if connector.type else ""
    place = connector.origin or f"at {connector.rect[:2]}"
    return f"the {connector.facing} connector {place} of {whole}, {connector.width} wide{typed}"


def _errors(kit: Kit) -> Iterator[str]:
    if not kit.spawns:
        yield "No piece can be the spawn room: that needs a floor, and a least depth of 0."
    depths = least_depths(kit)
    for quota in kit.quotas:
        wanted = f"A level needs {quota.least} of {quota.name}"
        most = min(quota.most, sum(min(q.most for q in part.quotas) for part in quota.parts))
        if not quota.least:
            continue
        if not quota.parts:
            names = {name for part in kit.parts for name in (part.piece.kind, *part.piece.tags)}
            nearest = nearest_name(quota.name.strip("'"), names)
            hint = f" Did you mean '{nearest}'?" if nearest else ""
            yield f"{wanted}, but no usable piece supplies that.{hint}"
        elif most < quota.least:
            yield f"{wanted}, but most counts allow {most}. Raise a most_count."
        elif quota.least > 1 and all(part.piece.kind == SPAWN for part in quota.parts):
            yield f"{wanted}, but it has one spawn room."
        elif kit.spawns and not any(part in depths for part in quota.parts):
            within = _depth_range(quota.least_depth, quota.most_depth)
            yield (
                f"{wanted}, but no chain of connectors leads from the spawn room to "
                f"{named(quota.parts[0].piece)}{within}.{_misfit(kit, quota.parts[0])}"
            )


def _misfit(kit: Kit, part: Part) -> str:
    """Names its connector, unless the cause is another, such as its depth."""
    ports = [port for shape in part.shapes for port in shape.ports]
    hosts = least_depths(kit).keys() - kit.caps
    if not ports or any(hosts & kit.mates(port.profile).keys() for port in ports):
        return ""
    return f" No room on the way mates with {named(part.piece, ports[0].connector)}."


def _depth_range(least: int, most: int) -> str:
    if most < ANY:
        return f" at a depth from {least} to {most}"
    return f" at a depth of {least} or more" if least else ""


def _flaws(kit: Kit) -> Iterator[str]:
    usable = {part.piece for part in kit.parts}
    for piece, survey in kit.surveys.items():
        if not survey.standing.any():
            yield f"{named(piece)} is skipped: it has no free floor inside its outline."
            continue
        for connector, is_usable in zip(piece.connectors, survey.usable, strict=True):
            if not is_usable:
                yield (
                    f"No way leads from {named(piece, connector)}, to the piece's main floor, "
                    "so it is always sealed. It needs wall on both sides and free floor behind."
                )
        if piece not in usable:
            yield f"{named(piece)} is skipped: it has no usable connector."
        elif survey.gaps:
            yield (
                f"{named(piece)} has floor on its outline at {survey.gaps[0]} with no connector "
                f"there, so wall is put on it ({len(survey.gaps)} in all)."
            )


def _unmated(kit: Kit) -> Iterator[str]:
    """The spawn room counts as a mate, since pieces are joined to it."""
    for part in kit.parts:
        for ports in zip(*(shape.ports for shape in part.shapes), strict=True):
            mates = {mate for port in ports for mate in kit.mates(port.profile)}
            if part.piece.kind == END_CAP:
                mates.difference_update(kit.caps)
            if not mates - ({part} if part.piece.kind == SPAWN else set()):
                wider = "" if kit.rules.mating == "overlap" else " of that width"
                yield (
                    f"Nothing mates with {named(part.piece, ports[0].connector)}. Add a piece with "
                    f"a connector{wider} that faces the other way, or let pieces turn."
                )


def _unreachable(kit: Kit) -> Iterator[str]:
    depths = least_depths(kit)
    for part in kit.rooms:
        if part not in depths and part.piece.weight > 0 and all(q.most for q in part.quotas):
            within = _depth_range(part.least_depth, part.most_depth)
            yield (
                f"{named(part.piece)} never appears: no chain of connectors leads to it from the "
                f"spawn room{within}."
            )


def _missing_caps(kit: Kit) -> Iterator[Finding]:
    if not kit.caps:
        yield Finding("note", "The set has no end caps, so unused connectors are sealed with wall.")
        return
    examples: dict[tuple[str, str, int], str] = {}
    for part in kit.parts:
        for port in (port for shape in part.shapes for port in shape.ports):
            if part not in kit.caps and kit.mates(port.profile).keys().isdisjoint(kit.caps):
                examples.setdefault(port.profile[:3], named(part.piece, port.connector))
    for (facing, _, _), example in examples.items():
        yield Finding(
            "warning", f"No end cap fits {example}, when it faces {facing}. It is sealed with wall."
        )


def _fallbacks(kit: Kit) -> Iterator[Finding]:
    if kit.spawns and kit.spawns[0].piece.kind != SPAWN:
        yield Finding("note", "No piece is of kind 'spawn', so the player starts in any room.")
    if not any(part.piece.portals for part in kit.parts):
        yield Finding("note", "No piece has a portal point, so the exit is on the farthest floor.")


def _loops(kit: Kit) -> Finding:
    module = size_module(kit)
    if can_make_loops(kit):
        sizes = f" Its rooms share a size module of {module} cells." if module > 2 else ""
        return Finding("note", f"The set can make loops.{sizes}")
    return Finding(
        "note",
        "The set can't make loops, or hardly any, so a citadel will be a tree. Give its rooms "
        "sizes that are multiples of one module, with connectors at the same place in each module.",
    )


def fewest_rooms(kit: Kit) -> tuple[int, str]:
    """A count below which the required rooms can't all appear, and the reason."""
    quotas = [quota for quota in kit.quotas if quota.least and not quota.is_for_caps]
    depths = least_depths(kit)
    bounds = [(1, "a level has a spawn room")]
    for quota in quotas:
        depth = min((depths[part] for part in quota.parts if part in depths), default=0)
        deep = f" at a depth of {depth} or more" if depth > 1 else ""
        bounds.append((depth + quota.least, f"it needs {quota.least} of {quota.name}{deep}"))
    counted: set[Part] = set()
    apart = []
    for quota in sorted(quotas, key=lambda quota: -quota.least):
        if counted.isdisjoint(quota.parts):
            counted.update(quota.parts)
            apart.append(quota)
    names = [f"{quota.least} of {quota.name}" for quota in apart]
    spawn = ["a spawn room"] if counted.isdisjoint(kit.spawns) else []
    total = len(spawn) + sum(quota.least for quota in apart)
    bounds.append((total, f"it needs {', '.join(spawn + names)}"))
    return max(bounds, key=lambda bound: bound[0])


def most_rooms(kit: Kit) -> tuple[int, str]:
    """A count that no dungeon can pass, and the reason."""
    parts = [
        part
        for part in kit.rooms
        if part in least_depths(kit)
        and (part.piece.weight > 0 or any(quota.least for quota in part.quotas))
    ]
    doors = max(part.door_count for part in kit.spawns)
    if not parts or not doors:
        return 1, "no other room can be joined to the spawn room"
    bounds = [(limits.ROOMS.most, "that is the limit")]
    if all(part.door_count < 2 for part in parts):
        bounds.append((1 + doors, "every other room has one connector, so none leads on"))
    counts = [min((quota.most for quota in part.quotas), default=ANY) for part in parts]
    spawn = any(part not in parts for part in kit.spawns)
    bounds.append((spawn + sum(counts), "every piece has a most count"))
    bounds += [
        (1 + quota.most, f"every room counts as {quota.name}, which has a most count")
        for quota in kit.quotas
        if set(parts) <= set(quota.parts)
    ]
    return min(bounds, key=lambda bound: bound[0])


def can_make_loops(kit: Kit) -> bool:
    """Fills a few small citadels, always with the same seeds."""
    if not kit.spawns:
        return False
    sides = sorted(max(part.piece.size) for part in [*kit.spawns, *kit.rooms])
    side = min(max(_ROOMS_ACROSS * sides[len(sides) // 2], 2 * sides[-1]), limits.SIDE.most)
    area = np.ones((side, side), bool)
    rooms = loops = 0
    for trial in range(_TRIALS):
        filling = Filling(kit, area, _CANDIDATES, Rng(trial), patience=1)
        filling.run(_MOST_ROOMS)
        join_neighbours(filling.plan)
        rooms += len(filling.plan.rooms)
        loops += max(len(filling.plan.links) - len(filling.plan.rooms), -1) + 1
    return loops > _LEAST_LOOPS_A_ROOM * rooms > 0


def checked_kit(piece_set: PieceSet, job: Job) -> Kit:
    """Raises the set's errors, and passes its warnings on."""
    kit = kit_for(piece_set)
    if any(fault.level == "error" for fault in faults_of(kit)):
        raise ContentError(with_faults(f"The set {piece_set.name} can't make a level.", kit))
    for warning in _shortened([*piece_set.warnings, *(f.message for f in faults_of(kit))]):
        job.warn(warning)
    return kit_for(rules_for_try(piece_set, job.is_retry))


def with_faults(problem: str, kit: Kit) -> str:
    """A set's flaws are the likeliest causes of a failure, and a failure carries no warnings."""
    faults = [*(fault.message for fault in faults_of(kit)), *kit.rules.warnings]
    return "\n".join([problem, *_shortened(faults)])


@lru_cache(maxsize=8)
def without_least_counts(kit: Kit, kept: tuple[Requirement, ...] = ()) -> Kit:
    required = (r if r in kept else r._replace(least_count=0) for r in kit.rules.required)
    return kit_for(replace(kit.rules, required=tuple(required)))


def _shortened(messages: list[str]) -> list[str]:
    if (more := len(messages) - _MOST_WARNINGS) > 0:
        return [*messages[:_MOST_WARNINGS], f"`levelmill import` lists {more} more."]
    return messages
