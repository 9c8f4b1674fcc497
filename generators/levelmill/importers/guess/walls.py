"""Guesses what is solid: the first rule that closes the rooms in and leaves them a floor."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from levelmill.analysis.morphology import shifted
from levelmill.importers.conversion.masks import frame_of, painted_cells
from levelmill.importers.conversion.tiles import cells_picked, names_of, top_tiles
from levelmill.importers.conversion.words import COLLISION, DOOR, WALL, says
from levelmill.importers.declaration.rules import PropertyRule
from levelmill.importers.declaration.sections import Section
from levelmill.importers.drawing import Drawing
from levelmill.importers.guess.trial import most_common, one_or_list, rules_of
from levelmill.importers.outline import UnusableError, between, rim_of
from levelmill.model.errors import LevelmillError
from levelmill.model.geometry import Mask, Rect

_BEHIND = re.compile(r"back|\bbg\b|deco|shadow|detail|light|\b(no|non|not)\b|paper")
_OPEN = re.compile(
    r"floor|ladder|platform|one ?way|spawn|start|player|enem|empty|\bair\b|path|road|carpet|walk"
    r"|exit|entr|bridge|stair|item|coin|spike|trap|\b(bg|background)\b"
)
_GROUND = re.compile(r"ground|grass|dirt|sand|room")  # solid from the side, and open from above
_FLOOR = re.compile("floor")
_WALKABLE = re.compile(r"^(is |can )?(walk(able)?|passable)$")
_SIDE_VIEW = re.compile(r"ladder|one ?way|platforms?\b|\bslopes?\b|parallax|\bsky\b")
_MIN_CLOSED, _MIN_OPEN = 0.5, 0.12


class _Room(NamedTuple):
    frame: Rect
    painted: Mask
    solid: Mask

    @property
    def hull(self) -> Mask:
        """With the floor that nobody painted."""
        return self.painted | between(self.painted, 0) | between(self.painted, 1)

    @property
    def rim(self) -> Mask:
        return rim_of(self.hull) & self.painted


class _Fit(NamedTuple):
    closed: float  # the share of the outline that is solid
    open: float  # the share of the room that is floor

    @property
    def is_good(self) -> bool:
        return self.closed >= _MIN_CLOSED and self.open >= _MIN_OPEN


def guess_walls(drawings: Sequence[Drawing]) -> Section:
    table = _walls(drawings)
    if _fit(drawings, table).is_good:
        return table
    tables = ({"backdrop": each} | table for each in _backdrops(drawings))
    return next((each for each in tables if _fit(drawings, each).is_good), table)


def _backdrops(drawings: Sequence[Drawing]) -> Iterator[str]:
    """The layers and tiles that fill the edges of the maps."""
    counts: Counter[str] = Counter()
    for drawing, room in _rooms(drawings, {}):
        tiles, names = top_tiles(drawing.layers, room.frame)
        on_rim = np.bincount(tiles[room.rim])
        counts.update([names[on_rim.argmax()]] * bool(on_rim.max() > 0.8 * on_rim.sum()))
        counts.update(e.name for e in drawing.layers[:1] if len(e.rows) > 0.9 * room.frame.area)
    common = (name for name, count in counts.items() if 2 * count > len(drawings))
    yield from sorted(common, key=lambda name: ":" in name)


def _walls(drawings: Sequence[Drawing]) -> Section:
    stated = _collision_rules(drawings)
    named = [*stated, *_wall_rules(drawings)]
    tables = [_solid(stated), *_int_grid_tables(drawings, stated), _solid(named)]
    tables += [_solid([rule]) for rule in named] + _floor_tables(drawings)
    tables = [table for table in tables if table]
    fits = [_fit(drawings, table) for table in tables]
    if good := [(table, fit) for table, fit in zip(tables, fits, strict=True) if fit.is_good]:
        # A later rule wins only by closing much more, as where only the furniture has physics.
        best = max(fit.closed for _, fit in good)
        return next(table for table, fit in good if fit.closed > best - 0.25)
    # Rooms that are open all round are taken at their word, unless only a few props are solid.
    usable = [(t, fit) for t, fit in zip(tables, fits, strict=True) if fit.open >= _MIN_OPEN]
    table, fit = min(usable, key=lambda each: each[1].open, default=({}, _Fit(0, 1)))
    if fit.closed > _MIN_CLOSED / 3 or fit.open < 1 - _MIN_OPEN or _is_named(table):
        return table
    return _by_layer(drawings, stated) or _by_tile(drawings, table) or table


def _is_named(table: Section) -> bool:
    return any("layer" in rule for rule in table.get("solid", ()) if isinstance(rule, dict))


def _solid(rules: Sequence[Section]) -> Section:
    return {"solid": list(rules)} if rules else {}


def _collision_rules(drawings: Sequence[Drawing]) -> list[Section]:
    """What the author's game itself would take as solid."""
    layers = [layer for each in drawings for layer in each.layers]
    traits = [one for layer in layers for one in layer.traits]
    marks = [mark for each in drawings for mark in each.marks if not each.scene]
    has_bodies = any(mark.collides for each in drawings for mark in each.marks)
    rules: list[Section] = [{"physics": True}] * (has_bodies or any(t.physics for t in traits))
    keys = most_common(
        key
        for properties in [*(each.properties for each in traits), *(m.properties for m in marks)]
        for key, value in properties.items()
        if _says_solid(key) and PropertyRule(key).is_in({key: value})
    )
    rules += [{"property": key} for key in keys]
    unwalkable = most_common(
        key
        for each in traits
        for key, value in each.properties.items()
        if says(key, _WALKABLE) and value is False
    )
    rules += [{"property": {key: False}} for key in unwalkable]
    grids = {layer.name for layer in layers if layer.is_int_grid}
    shapes = [mark for mark in marks if len(mark.points) > 1]
    names = most_common(n for layer in layers for n in layer.names if says(n, COLLISION))
    names += most_common(mark.parent for mark in shapes if _says_solid(mark.parent))
    if names := [n for n in dict.fromkeys(names) if n not in grids and not says(n, _BEHIND)]:
        rules.append({"layer": one_or_list(names)})
    classes = (mark.type or mark.name for mark in shapes if mark.parent not in names)
    if named := most_common(name for name in classes if _says_solid(name)):
        rules.append({"name": one_or_list(named)})
    return rules


def _says_solid(name: str) -> bool:
    return (says(name, COLLISION) or says(name, WALL)) and not says(name, _BEHIND)


def _wall_rules(drawings: Sequence[Drawing]) -> list[Section]:
    """What is only called a wall."""
    layers = [layer for each in drawings for layer in each.layers]
    grids = {layer.name for layer in layers if layer.is_int_grid}
    traits = [one for layer in layers if not layer.is_int_grid for one in layer.traits]
    names = [name for layer in layers for name in layer.names if name not in grids]
    names += [mark.parent for each in drawings if each.scene for mark in each.marks]
    classes = (name for each in traits for name in names_of(each))
    rules: list[Section] = []
    for key, found in (("layer", names), ("name", classes)):
        if walls := [n for n in most_common(found) if says(n, WALL) and not says(n, _BEHIND)]:
            rules.append({key: one_or_list(walls)})
    labels = {(k, v) for e in traits for k, v in e.properties.items() if isinstance(v, str)}
    walled = sorted(each for each in labels if _says_solid(each[1]) and each[0] != "class")
    return rules + [{"property": {key: value}} for key, value in walled]


def _int_grid_tables(drawings: Sequence[Drawing], stated: list[Section]) -> Iterator[Section]:
    grids = [layer for each in drawings for layer in each.layers if layer.is_int_grid]
    for name in sorted(most_common(each.name for each in grids), key=lambda n: not _says_solid(n)):
        own = [each for each in grids if each.name == name]
        used = sorted({value for each in own for value in np.unique(each.rows[:, 2]).tolist()})
        labels = {t.tile[0]: " ".join(names_of(t)) for each in own for t in each.traits}
        label = {value: labels.get(value, "") for value in used}
        shut = [v for v in used if _says_solid(label[v]) or not _is_open(label[v])]
        rock = [v for v in shut if _says_solid(label[v]) or not says(label[v], _GROUND)]
        singles = ([value] for value in rock)
        for chosen in filter(None, dict.fromkeys(map(tuple, (shut, rock, *singles)))):
            picked = {} if list(chosen) == used else {"values": [label[v] or v for v in chosen]}
            yield _solid([{"layer": name, **picked}, *stated])


def _is_open(name: str) -> bool:
    return says(name, _OPEN) or says(name, DOOR)


def _floor_tables(drawings: Sequence[Drawing]) -> list[Section]:
    """In LDtk, people often paint the floor, and let rules draw walls around it."""
    grids = (layer.name for each in drawings for layer in each.layers if layer.is_int_grid)
    return [
        {"floor": {"layer": name}, "solid": {"physics": True}}
        for name in most_common(grids)
        if not _says_solid(name)
    ]


def _by_layer(drawings: Sequence[Drawing], stated: list[Section]) -> Section:
    """The layers that close the rooms in, whatever they are called."""

    def table_of(layers: list[str]) -> Section:
        return _solid([*stated, {"layer": one_or_list(layers)}])

    names = most_common(layer.name for each in drawings for layer in each.layers)
    names = [name for name in names if not says(name, _FLOOR)]
    alone = {name: _fit(drawings, table_of([name])) for name in names}
    chosen, best = list[str](), _Fit(0, 1)
    for name in sorted(names, key=lambda name: -alone[name].closed):
        fit = _fit(drawings, table_of([*chosen, name])) if chosen else alone[name]
        if fit.open >= _MIN_OPEN and fit.closed > best.closed + 0.1:
            chosen, best = [*chosen, name], fit
    return table_of(chosen) if best.is_good else {}


def _by_tile(drawings: Sequence[Drawing], stated: Section) -> Section:
    """The tiles that lie mostly on the outline, and those that lie mostly under such a one."""
    rooms = []
    for drawing, room in _rooms(drawings, {}):
        rooms += [(room.rim, *top_tiles([layer], room.frame)) for layer in drawing.layers]
    uses = Counter(names[tile] for _, grid, names in rooms for tile in grid[grid > 0].tolist())

    def mostly_on(masks: Sequence[Mask], share: float) -> list[str]:
        counts: Counter[str] = Counter()
        for mask, (_, grid, names) in zip(masks, rooms, strict=True):
            counts.update(names[tile] for tile in grid[mask & (grid > 0)].tolist())
        return [name for name, count in counts.items() if count >= share * uses[name]]

    walls = mostly_on([rim for rim, _, _ in rooms], 0.6)
    tops = (
        np.isin(grid, [index for index, name in enumerate(names) if name in walls])
        for _, grid, names in rooms
    )
    faces = mostly_on([shifted(top, 0, -1) for top in tops], 0.9)
    # A rare tile under the wall may as well be a crack in the floor.
    walls += [name for name in faces if uses[name] > 2 * len(drawings)]
    table = stated | {"tiles": {"solid": sorted(set(walls))}}
    return table if _fit(drawings, table).is_good else {}


def _rooms(drawings: Sequence[Drawing], table: Section) -> Iterator[tuple[Drawing, _Room]]:
    rules = rules_of(table)
    for drawing in drawings:
        with suppress(UnusableError, LevelmillError):  # the import itself reports these
            frame, painted, solid = painted_cells(drawing, rules, frame_of(drawing, [], False))
            if rules.floor:
                solid = ~cells_picked(drawing, rules.floor, frame)
            if painted.any():
                yield drawing, _Room(frame, painted, solid)


def _fit(drawings: Sequence[Drawing], table: Section) -> _Fit:
    """That of the median room, since a folder may hold other maps too."""
    fits = [
        (room.solid[room.rim].mean(), 1 - room.solid[room.hull].mean())
        for _, room in _rooms(drawings, table)
    ]
    return _Fit(*np.median(fits, axis=0).tolist()) if fits else _Fit(0, 0)


def is_side_view(drawings: Sequence[Drawing], table: Section) -> bool:
    """Rooms seen from the side have air that nobody paints, and ledges to stand on."""
    layers = [layer for each in drawings for layer in each.layers]
    traits = [one for layer in layers for one in layer.traits]
    names = {layer.name for layer in layers} | {name for each in traits for name in names_of(each)}
    if any(each.physics and each.collision == "one_way" for each in traits):
        return True
    air = floor = ledges = pillars = upper = lower = 0
    for _, room in _rooms(drawings, table):
        open_cells, half = room.hull & ~room.solid, len(room.solid) // 2
        air += int((open_cells & ~room.painted).sum())
        floor += int((open_cells & room.painted).sum())
        ledges += _thin_cells(room.solid, open_cells)
        pillars += _thin_cells(room.solid.T, open_cells.T)
        upper += int(room.solid[:half].sum())
        lower += int(room.solid[::-1][:half].sum())
    signs = (
        air > floor,
        ledges > 2 * pillars + len(drawings),
        lower > 1.03 * upper,
        any(says(name, _SIDE_VIEW) for name in names),
    )
    return sum(signs) - any(says(name, _FLOOR) for name in names) > 1


def _thin_cells(solid: Mask, open_cells: Mask) -> int:
    """The solid cells with open ones both just above and a little below."""
    below = shifted(open_cells, 0, 1) | shifted(open_cells, 0, 2)
    return int((solid & shifted(open_cells, 0, -1) & below).sum())
