"""A room's connectors, and the trim that is no way out although nothing makes it solid."""

import numpy as np

from levelmill.analysis.regions import label_regions
from levelmill.importers.conversion.door_marks import added_doors, door_marks
from levelmill.importers.conversion.doors import (
    WIDEST_DOORWAY,
    connector_at,
    gap_connectors,
    runs_on,
)
from levelmill.importers.conversion.marks import PickedMark, is_below
from levelmill.importers.conversion.masks import RoomMasks, freed_cells
from levelmill.importers.conversion.tiles import top_tiles
from levelmill.importers.declaration.rules import GapRule, ImportRules
from levelmill.importers.drawing import Drawing
from levelmill.importers.outline import beside, covers, jambs_of, joined_to, rim_of
from levelmill.model.geometry import DIRECTIONS, Mask, bounds_around
from levelmill.model.pieces import Connector, PieceSet

OFF_OUTLINE = "is left out: it is not on the room's outline."


def connectors_and_floor(
    drawing: Drawing, rules: ImportRules, masks: RoomMasks, blank: PieceSet, notes: list[str]
) -> tuple[tuple[Connector, ...], Mask]:
    """Trim becomes solid, so that it is neither taken for a door nor walled over."""
    frame, occupied, walkable = masks
    gap_rules = [each for each in rules.doors if isinstance(each, GapRule)]
    cut_off = unlike_floor = np.zeros_like(walkable)
    if blank.movement.walks:
        freed = freed_cells(drawing, rules, frame)
        cut_off, unlike_floor = (each & ~freed for each in _trim(drawing, masks, bool(gap_rules)))
    floor = walkable & ~cut_off
    found = []
    for door in door_marks(drawing, rules, frame, occupied, floor):
        if connector := connector_at(door, occupied, floor, blank.wall_height):
            found.append(connector._replace(nodes=_nodes_of(door, drawing)))
        else:
            notes.append(f"The door {door.origin} {OFF_OUTLINE}")
    for rule in gap_rules:
        found += gap_connectors(drawing, rule, occupied, floor, notes)
    removed = [(x - frame.x, y - frame.y) for x, y in rules.corrections.remove_doors]
    marked = found.copy()
    found = [each for each in found if not any(map(each.rect.holds, removed))]
    for door in added_doors(rules, frame):
        if connector := connector_at(door, occupied, floor, blank.wall_height):
            found = _with_added(found, connector)
            marked.append(connector)
        else:
            notes.append(f"The door {door.origin} {OFF_OUTLINE}")
    trim = cut_off | unlike_floor
    for rect, facing, *_ in marked:
        # In a wall that has no collision at all, a door is as shut as the wall beside it.
        if not all(covers(unlike_floor & ~cut_off, jamb) for jamb in jambs_of(rect, facing)):
            trim[rect.slices] = False
    # Sorted, so that the order in which an editor saved them changes no level.
    distinct = {(each.rect, each.facing, each.type): each for each in reversed(found)}
    connectors = tuple(distinct[key] for key in sorted(distinct))
    return connectors, walkable & ~trim


def _nodes_of(door: PickedMark, drawing: Drawing) -> tuple[str, ...]:
    """A node that is more than a mark, such as a door that opens."""
    if not (drawing.scene and door.rule and door.mark.name):
        return ()
    has_parts = any(is_below(mark, [door.origin]) for mark in drawing.marks)
    return (door.origin,) if has_parts or "Sprite" in door.mark.type else ()


def are_joined(first: Connector, second: Connector) -> bool:
    """Whether they lie in one stretch of wall, with no cell between them."""
    ends = first.rect, *jambs_of(first.rect, first.facing)
    return first.facing == second.facing and any(map(second.rect.overlaps, ends))


def merged(connectors: list[Connector]) -> Connector:
    rect = bounds_around([each.rect for each in connectors])
    nodes = tuple(node for each in connectors for node in each.nodes)
    return connectors[0]._replace(rect=rect, nodes=nodes)


def _with_added(found: list[Connector], added: Connector) -> list[Connector]:
    """A cell beside a door widens it."""
    joined = [each for each in found if are_joined(added, each)]
    return [*(each for each in found if each not in joined), merged([*joined, added])]


def _trim(drawing: Drawing, masks: RoomMasks, has_gaps: bool) -> tuple[Mask, Mask]:
    """Of the open cells on the outline: those that wall cuts off, and those not drawn as floor."""
    frame, occupied, walkable = masks
    exposed = walkable & rim_of(occupied)
    inner = walkable & ~exposed
    if not exposed.any() or not inner.any():
        return np.zeros_like(exposed), np.zeros_like(exposed)
    regions, _ = label_regions(inner)
    # A margin around the walls may be larger than the floor, but is never as deep.
    depths = np.bincount(regions[inner], 1 + inner.sum() * ~beside(exposed)[inner])
    main = regions == depths.argmax()
    tiles, _ = top_tiles(drawing.layers, frame)
    like_floor = np.isin(tiles, tiles[main])
    solid, gaps = occupied & ~walkable, np.zeros_like(exposed)
    for side in DIRECTIONS:
        for run in runs_on(side, occupied, exposed):
            if run.area <= WIDEST_DOORWAY and all(covers(solid, j) for j in jambs_of(run, side)):
                gaps[run.slices] |= (like_floor | beside(inner))[run.slices].any()
    reached = joined_to(main, inner | (exposed & (like_floor | beside(main))))
    cut_off = exposed & ~reached & ~gaps & beside(solid)
    return cut_off, exposed & ~like_floor & ~(gaps & has_gaps)
