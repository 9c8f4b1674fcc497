"""What can be told of a set of pieces before any search."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from levelmill.layouts.prefabs.filling import size_module
from levelmill.layouts.prefabs.kit import ANY, Kit, Part, kit_for
from levelmill.layouts.prefabs.loops import can_make_loops
from levelmill.layouts.prefabs.reach import least_depths
from levelmill.model.errors import nearest_name
from levelmill.model.pieces import END_CAP, SPAWN, Connector, Piece, PieceSet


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
