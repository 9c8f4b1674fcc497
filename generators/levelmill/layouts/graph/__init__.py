"""A level with exactly the rooms and doors of a plan."""

from collections import Counter

from levelmill.content.plans import RoomPlan
from levelmill.content.table.columns import name_of
from levelmill.layouts.graph.candidates import Supply, has_corridor, network_of, stock_for
from levelmill.layouts.graph.chain_order import Task
from levelmill.layouts.graph.errors import check_shape, explain
from levelmill.layouts.graph.partial_layout import Site
from levelmill.layouts.graph.room_graph import Network
from levelmill.layouts.graph.search import Search
from levelmill.layouts.prefabs.assembly import Joint, Opening, Placed, Plan
from levelmill.layouts.prefabs.library import Kit
from levelmill.layouts.prefabs.occupancy import Board
from levelmill.layouts.prefabs.painting import bounds_of_plan, paint_level
from levelmill.layouts.prefabs.start_and_exit import Ends
from levelmill.model import limits
from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job
from levelmill.model.level import Level
from levelmill.model.pieces import CORRIDOR, PieceSet

# Small plans are cheap to try again.
_NODES_IN_ALL_ATTEMPTS, _FEWEST_ATTEMPTS, _MOST_ATTEMPTS = 600, 4, 12
_HOPELESS_ATTEMPTS = 2  # enough where none gets even halfway
_PATIENCE_FOR_A_NODE, _MOST_PATIENCE = 25, 400


def fit_plan(
    plan: RoomPlan, piece_set: PieceSet | None, job: Job, *, free_doors: bool, effort: int
) -> Level:
    """Room n of the level is room n of the plan, and its corridors follow. No door is locked."""
    corridors = sum(has_corridor(plan, link) for link in plan.links)
    limits.ROOMS.check(len(plan.rooms) + corridors, "The plan")
    job.possible.other_room_counts = False
    check_shape(plan)
    shapes = tuple(plan.shapes.items())
    supply = Supply(shapes, plan.rotate, plan.mirror, piece_set, free_doors, corridors > 0)
    stock = stock_for(supply)
    site = _search(network_of(plan, stock), stock.kit.rules, job, effort)
    return paint_site(site, plan, stock.kit)


def _search(network: Network, rules: PieceSet, job: Job, effort: int) -> Site:
    failures: Counter[Task] = Counter()
    nodes, most_placed = len(network.nodes), 0
    attempts = min(max(_NODES_IN_ALL_ATTEMPTS // nodes, _FEWEST_ATTEMPTS), _MOST_ATTEMPTS)
    for made, rng in enumerate(job.attempts(attempts * effort), 1):
        search = Search(Site(network, rules), rng)
        if search.run(min(_PATIENCE_FOR_A_NODE * nodes, _MOST_PATIENCE)):
            return search.site
        failures += search.failures
        most_placed = max(most_placed, search.most_placed)
        if made >= _HOPELESS_ATTEMPTS * effort and 2 * most_placed < nodes:
            break
    raise GenerationError(explain(network, failures, most_placed))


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
