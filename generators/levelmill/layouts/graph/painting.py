"""Turns a finished site into a level, whose rooms carry what the plan says of them."""

from levelmill.content.plans import RoomPlan
from levelmill.content.table.columns import name_of
from levelmill.layouts.graph.site import Site
from levelmill.layouts.prefabs.assembly import Joint, Opening, Placed, Plan
from levelmill.layouts.prefabs.kit import Kit
from levelmill.layouts.prefabs.occupancy import Board
from levelmill.layouts.prefabs.painting import bounds_of_plan, paint_level
from levelmill.layouts.prefabs.start_and_exit import Ends
from levelmill.model.level import Level
from levelmill.model.pieces import CORRIDOR


def paint_site(site: Site, plan: RoomPlan, kit: Kit) -> Level:
    names = [room.name for room in plan.rooms]
    ends = Ends(names.index(plan.start_name), names.index(plan.exit_name()))
    fitted = _fitted(site, kit, ends.start)
    level = paint_level(fitted, bounds_of_plan(fitted), ends)
    for room, planned in zip(level.rooms, plan.rooms, strict=False):
        room.name, room.kind = planned.name, name_of(planned.kind) or room.kind
        room.tags = list(dict.fromkeys([*room.tags, *map(name_of, planned.tags)]))
    for corridor in level.rooms[len(names) :]:
        corridor.kind = CORRIDOR
        corridor.data["link"] = [names[node] for node in site.network.neighbours[corridor.id]]
    return level


def _fitted(site: Site, kit: Kit, start: int) -> Plan:
    """Door n is edge n, and leads from its first room to its second."""
    fitted = Plan(kit, Board(0, 0))
    depths = site.network.reach([start], lambda _: True)
    for node, (form, x, y) in sorted(site.spots.items()):
        fitted.rooms.append(Placed(node, form.part, form.shape, x, y, depths[node]))
    for first, second in site.network.edges:
        door = site.doors.get((first, second)) or site.doors[second, first].from_the_guest()
        joint = Joint(Opening(fitted.rooms[first], door.host), door.guest, door.shift, door.lanes)
        fitted.link(joint, fitted.rooms[second])
    return fitted
