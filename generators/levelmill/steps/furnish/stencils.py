"""A group turned to face one way, as the cells that it asks of a room.

A stencil's position is the cell above and left of its box, so that no offset is negative.
"""

from collections.abc import Iterable
from functools import cached_property

from levelmill.content.groups import Group, Member, alone
from levelmill.model.geometry import DIRECTIONS, STEP, Direction, Point, Rect, moved
from levelmill.model.props import Prop, Props, prop_of
from levelmill.steps.furnish.bitgrid import bits_of, set_bits, spread

_MIRRORED: dict[Direction, Direction] = {"east": "west", "west": "east"}


class Cells:
    """Some of a stencil's cells, in the two forms that are used."""

    __slots__ = ("bits", "offsets")

    def __init__(self, bits: int) -> None:
        self.bits, self.offsets = bits, tuple(set_bits(bits))


class Stencil:
    def __init__(self, group: Group, facing: Direction, mirrored: bool = False) -> None:
        self.group, self.facing, self._mirrored, self._box = group, facing, mirrored, group.box
        box = self._turned(self._box)
        self.width, self.height = box.width, box.height
        self.members = [self._placed(member) for member in group.core]
        standing, hung, flat = (
            [member for member in self.members if member.kind.mount == mount]
            for mount in ("floor", "wall", "flat")
        )
        self.box = Cells(bits_of(box.cells()))
        self.objects = [(m.kind, _cell_of(m), m.rect[2:], m.facing) for m in self.members]
        self.cells_by_kind = [(m.kind.kind, bits_of(m.cells())) for m in self.members]
        self.standing, self.flat, self.below_hung = map(_under, (standing, flat, hung))
        self.solid = _under(member for member in standing if member.kind.is_solid)
        self.tall = _under(member for member in standing if member.kind.tall)
        self.below_windows = _under(member for member in hung if member.kind.outer_wall)
        fronts = bits_of(c for m in self.members if m.kind.needs_front for c in m.front())
        between = self.box.bits if len(self.members) > 1 else 0
        self.clear = Cells((fronts | between) & ~self.standing.bits)
        self.ring = Cells(spread(self.standing.bits | self.flat.bits) & ~self.standing.bits)
        x, y, width, _ = self._box
        self.back, self.left, self.right = (
            Cells(bits_of(self._turned(rect).cells()))
            for rect in (Rect(x, y - 1, width, 1), Rect(x - 1, y, 1, 1), Rect(x + width, y, 1, 1))
        )
        self.sides = Cells(self.left.bits | self.right.bits)
        self.has_art = True  # false if `props` has none for a member turned this way
        self.is_hung = bool(hung) and not standing and not flat
        self.is_flat = bool(flat) and not standing and not hung

    @cached_property
    def extras(self) -> list[tuple[float, "Stencil", Point]]:
        """Each optional member's chance, its stencil, and its position from this one's."""
        members = [self._placed(member) for member in self.group.members]
        return [
            (m.chance, Stencil(alone(m.kind), m.facing), (m.rect.x - 1, m.rect.y - 1))
            for m in members
            if m.chance is not None
        ]

    def _placed(self, member: Member) -> Member:
        facing = _MIRRORED.get(member.facing, member.facing) if self._mirrored else member.facing
        turns = DIRECTIONS.index(self.facing) - DIRECTIONS.index("south")
        facing = DIRECTIONS[(DIRECTIONS.index(facing) + turns) % 4]
        return Member(member.kind, self._turned(member.rect), facing, member.chance)

    def _turned(self, rect: Rect) -> Rect:
        left, top = rect.x - self._box.x, rect.y - self._box.y
        right, bottom = self._box.right - rect.right, self._box.bottom - rect.bottom
        if self._mirrored:
            left, right = right, left
        corners = {
            "south": (left, top),
            "north": (right, bottom),
            "east": (top, right),
            "west": (bottom, left),
        }
        x, y = corners[self.facing]
        size = (rect.height, rect.width) if STEP[self.facing][0] else (rect.width, rect.height)
        return Rect(x + 1, y + 1, *size)


class Furnishing:
    """A group with all of its stencils, each made when it is first wanted."""

    def __init__(self, group: Group, props: Props) -> None:
        self.group, self.name = group, group.name
        self.kinds = [member.kind.kind for member in group.core]
        self.is_single = len(group.members) == 1
        self.is_ornament = not any(member.kind.needs_front for member in group.core)
        self.is_deep = group.box.height > 2  # it stands out into the room, and is walked around
        self.bulk = sum(member.rect.area for member in group.core if member.kind.is_solid)
        self._stencils: dict[tuple[Direction, bool], Stencil] = {}
        if any(prop_of(props, kind) != Prop() for kind in self.kinds):
            self._rule_out_turns(props)

    def _rule_out_turns(self, props: Props) -> None:
        """Where no turn suits every member, all are allowed, and `fit_props` turns the members."""
        stencils = {self.stencil(facing, flip) for facing in DIRECTIONS for flip in (False, True)}
        suited = {each for each in stencils if all(_suits(m, props) for m in each.members)}
        for stencil in stencils - suited if suited else ():
            stencil.has_art = False

    def stencil(self, facing: Direction, mirrored: bool = False) -> Stencil:
        key = facing, mirrored and not self.is_single
        if key not in self._stencils:
            self._stencils[key] = Stencil(self.group, *key)
        return self._stencils[key]


def _suits(member: Member, props: Props) -> bool:
    prop = prop_of(props, member.kind.kind)
    has_size = member.kind.mount == "wall" or prop.size in (None, member.rect[2:])
    return has_size and prop.used_from in (None, member.facing)


def _cell_of(member: Member) -> Point:
    """A hung object's cells are the wall's own."""
    return moved(member.rect[:2], member.facing, -1 if member.kind.mount == "wall" else 0)


def _under(members: Iterable[Member]) -> Cells:
    return Cells(bits_of(cell for member in members for cell in member.rect.cells()))
