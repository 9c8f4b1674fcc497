"""The table of what stands in which room, read together with the objects and groups it names.

A user's table must name only what exists. A built-in table that meets a user's loses the rows
that no longer apply, so that any one table can be replaced alone.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, NamedTuple

from levelmill.content.groups import Group, MemberRow, alone, group_faults, group_of
from levelmill.content.households import is_for
from levelmill.content.objects import NEW_OBJECTS, ObjectKind, Place, object_rows, read_objects
from levelmill.content.rooms import NEW_ROOMS, ROOM_HEADERS, Households, known_room_kinds
from levelmill.content.table.columns import ANY, Chance, Column, Row
from levelmill.content.table.reader import advising, read_table, sample
from levelmill.model.errors import ContentError, shorten
from levelmill.model.files import ContentFile
from levelmill.model.generator import RowId
from levelmill.model.props import Props, prop_of

_OBJECT_HEADERS = ("objects", "furniture", "name", "object name", "furniture name", "prop")


@dataclass(frozen=True, kw_only=True)
class FurnitureRow(Row):
    subjects = ("furniture",)

    room: Annotated[
        tuple[str, ...], Column(ROOM_HEADERS, refers="room", also=(ANY,), scope=True, vital=True)
    ] = ()
    object: Annotated[tuple[str, ...], Column(_OBJECT_HEADERS, refers="object")]
    chance: Annotated[
        float, Column(("probability", "spawn chance", "likelihood"), chance=Chance())
    ] = 1.0
    least_count: Annotated[int, Column(("least",), least=0, most=5000)] = 0
    most_count: Annotated[int | None, Column(("most",), least=0, most=5000)] = None
    most_per: Annotated[int | None, Column(least=1)] = None
    least_area: Annotated[int, Column(least=0)] = 0
    place: Annotated[Place | None, Column(("placement", "position"))] = None
    pick: Literal["first", "any"] = "first"
    beside: Annotated[tuple[str, ...], Column(("next to", "near"), refers="object")] = ()
    not_in: Annotated[tuple[str, ...], Column(("except",), refers="room")] = ()
    households: Households = ()
    count: Annotated[int | None, Column(least=0, most=5000, shorthand=True)] = field(
        default=None, compare=False
    )
    required: Annotated[bool | None, Column(("mandatory",), shorthand=True)] = field(
        default=None, compare=False
    )

    def __post_init__(self) -> None:
        """`count` is exact, unless the row has a chance or says that it is not required."""
        is_certain = self.chance == 1 if self.required is None else self.required
        wanted = int(bool(self.required)) if self.count is None else self.count * is_certain
        object.__setattr__(self, "least_count", max(self.least_count, wanted))
        if self.most_count is None:
            object.__setattr__(self, "most_count", self.count)

    def faults(self) -> Iterator[tuple[str, str]]:
        yield from self.range_faults("count")
        if not self.object:
            yield "object", "The cell names no object."

    def applies_to(self, room: str) -> bool:
        return (not self.room or ANY in self.room or room in self.room) and room not in self.not_in

    def most_in(self, area: int) -> int:
        most = max(self.least_count, 1) if self.most_count is None else self.most_count
        return most * (-(-area // self.most_per) if self.most_per else 1)


class FurnitureFiles(NamedTuple):
    objects: ContentFile | None
    groups: ContentFile | None
    furniture: ContentFile | None


class Furniture(NamedTuple):
    objects: dict[str, ObjectKind]
    groups: dict[str, Group]  # with each object as a group of one
    rows: list[FurnitureRow]
    warnings: list[str]


def read_furniture(
    files: FurnitureFiles,
    room_kinds: Collection[str],
    props: Props,
    household: str,
    ids: Collection[RowId],
) -> Furniture:
    """`room_kinds` are those that the layout has besides the built-in ones."""
    objects = {name: _as_prop(kind, props) for name, kind in read_objects(files.objects).items()}
    warnings = list(object_rows(files.objects).warnings)
    groups = _read_groups(files, objects, warnings)
    groups |= {name: alone(kind) for name, kind in objects.items()}
    if files.furniture:
        names = {"room": known_room_kinds(room_kinds), "object": groups.keys()}
        with advising(object=NEW_OBJECTS, room=NEW_ROOMS):
            table = read_table(FurnitureRow, files.furniture, names, ids)
        rows = list(table)
        warnings += table.warnings
    else:
        rows = _built_in_rows(groups, "homes.csv" if household else "furniture.csv")
    if files.objects and not rows:
        raise ContentError(
            f"The built-in furniture table names none of the objects in {files.objects.name}. "
            "Also set 'furniture_table' to a table of which objects stand in which room."
        )
    warnings += _unused(files, objects, groups, rows)
    return Furniture(
        objects, groups, [row for row in rows if is_for(row.households, household)], warnings
    )


def _as_prop(kind: ObjectKind, props: Props) -> ObjectKind:
    prop = prop_of(props, kind.kind)
    if prop.size and kind.mount != "wall":
        width, depth = prop.size[::-1] if prop.used_from in ("east", "west") else prop.size
        kind = replace(kind, width=width, depth=depth)
    return replace(kind, usable=True) if prop.used_from else kind


def without_kinds(furniture: Furniture, kinds: Collection[str]) -> Furniture:
    """A group goes with its first member, around which the others stand, and outlives the rest."""
    groups = {}
    for name, group in furniture.groups.items():
        if group.core[0].kind.kind not in kinds:
            members = tuple(each for each in group.members if each.kind.kind not in kinds)
            groups[name] = replace(group, members=members)
    return furniture._replace(groups=groups, rows=_narrowed(furniture.rows, groups))


def _narrowed(rows: Iterable[FurnitureRow], groups: Collection[str]) -> list[FurnitureRow]:
    return [
        replace(row, object=kept)
        for row in rows
        if (kept := tuple(name for name in row.object if name in groups))
    ]


def _read_groups(
    files: FurnitureFiles, objects: Mapping[str, ObjectKind], warnings: list[str]
) -> dict[str, Group]:
    known = objects if files.groups else read_objects()
    same = {n for n, kind in known.items() if n in objects and _form(objects[n]) == _form(kind)}
    rows_of: dict[str, list[MemberRow]] = {}
    with advising(object=NEW_OBJECTS):
        file, ids = files.groups or sample("groups.csv"), object_rows(files.objects).ids
        table = read_table(MemberRow, file, {"object": known}, ids)
    warnings += table.warnings
    for row in table:
        if row.object in same or not row.optional:
            rows_of.setdefault(row.group, []).append(row)
    groups, faults = {}, []
    for name, rows in rows_of.items():
        if all(row.object in same for row in rows):
            group = group_of(rows, objects)
            own_faults = list(group_faults(group, rows))
            if name in objects:
                own_faults.append(f"{rows[0].origin}: '{name}' is an object. Rename the group.")
            if not own_faults:
                groups[name] = group
            faults += own_faults
    if files.groups and faults:
        raise ContentError("\n".join(faults))
    return groups


def _form(kind: ObjectKind) -> tuple[int, int, str]:
    return kind.width, kind.depth, kind.mount


def _built_in_rows(groups: Collection[str], table: str) -> list[FurnitureRow]:
    objects = read_objects()
    all_groups = _read_groups(FurnitureFiles(None, None, None), objects, [])
    names = {"room": known_room_kinds(), "object": [*objects, *all_groups]}
    return _narrowed(read_table(FurnitureRow, sample(table), names), groups)


def _unused(
    files: FurnitureFiles,
    objects: Collection[str],
    groups: Mapping[str, Group],
    rows: list[FurnitureRow],
) -> Iterator[str]:
    if files.furniture:
        return
    used = {name for row in rows for name in row.object}
    used |= {member.kind.kind for name in used for member in groups[name].members}
    own_groups = [name for name in groups if name not in objects]
    for file, names in ((files.objects, objects), (files.groups, own_groups)):
        if file and (unused := ", ".join(name for name in names if name not in used)):
            yield (
                f"{file.name}: the built-in furniture table never places {shorten(unused)}. "
                "Set 'furniture_table' to a table that does."
            )
