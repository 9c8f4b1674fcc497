"""A level with exactly the rooms and doors of a plan.

The room graph is decomposed into chains (chain_order.py). Each chain is placed by intersecting
configuration spaces (chains.py), and a failure is repaired locally (search.py).
"""

from collections import Counter

from levelmill.content.plans import RoomPlan
from levelmill.content.table.columns import name_of
from levelmill.layouts.graph.candidates import SourceOptions, graph_of, has_corridor, source_for
from levelmill.layouts.graph.chain_order import Chain
from levelmill.layouts.graph.errors import check_shape, explain
from levelmill.layouts.graph.partial_layout import PartialLayout
from levelmill.layouts.graph.room_graph import Facings as Facings
from levelmill.layouts.graph.room_graph import RoomGraph
from levelmill.layouts.graph.search import Search
from levelmill.layouts.prefabs.assembly import Assembly, Joint, Opening
from levelmill.layouts.prefabs.library import PrefabLibrary
from levelmill.layouts.prefabs.painting import paint_level
from levelmill.layouts.prefabs.start_and_exit import Ends
from levelmill.model import limits
from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job
from levelmill.model.level import Level
from levelmill.model.pieces import CORRIDOR, PieceSet

# Small plans are cheap to try again.
_NODES_IN_ALL_ATTEMPTS, _MIN_ATTEMPTS, _MAX_ATTEMPTS = 600, 4, 12
_HOPELESS_ATTEMPTS = 2  # enough where none gets even halfway
_PATIENCE_FOR_A_NODE, _MAX_PATIENCE = 25, 400


def fit_plan(
    plan: RoomPlan,
    piece_set: PieceSet,
    job: Job,
    *,
    free_doors: bool,
    effort: int,
    facings: Facings,
) -> Level:
    """Room n of the level is room n of the plan, and its corridors follow. No door is locked."""
    corridors = sum(has_corridor(plan, link) for link in plan.links)
    limits.ROOMS.check(len(plan.rooms) + corridors, "The plan")
    job.possible.other_room_counts = False
    check_shape(plan)
    shapes = tuple(plan.shapes.items())
    options = SourceOptions(shapes, plan.rotate, plan.mirror, piece_set, free_doors, corridors > 0)
    source = source_for(options)
    graph = graph_of(plan, source)
    graph.limit_facings(facings)
    layout = _search(graph, source.library.rules, job, effort)
    return _paint(layout, plan, source.library)


def _search(graph: RoomGraph, rules: PieceSet, job: Job, effort: int) -> PartialLayout:
    failures: Counter[Chain] = Counter()
    nodes, max_placed = len(graph.nodes), 0
    attempts = min(max(_NODES_IN_ALL_ATTEMPTS // nodes, _MIN_ATTEMPTS), _MAX_ATTEMPTS)
    for made, rng in enumerate(job.attempts(attempts * effort), 1):
        search = Search(PartialLayout(graph, rules), rng)
        if search.run(min(_PATIENCE_FOR_A_NODE * nodes, _MAX_PATIENCE)):
            return search.layout
        failures += search.failures
        max_placed = max(max_placed, search.max_placed)
        if made >= _HOPELESS_ATTEMPTS * effort and 2 * max_placed < nodes:
            break
    raise GenerationError(explain(graph, failures, max_placed))


def _paint(layout: PartialLayout, plan: RoomPlan, library: PrefabLibrary) -> Level:
    names = [room.name for room in plan.rooms]
    ends = Ends(names.index(plan.start_name), names.index(plan.exit_name()))
    assembly = _assemble(layout, library, ends.start)
    level = paint_level(assembly, assembly.bounds, ends)
    for room, planned in zip(level.rooms, plan.rooms, strict=False):
        room.name, room.kind = planned.name, name_of(planned.kind) or room.kind
        room.tags = list(dict.fromkeys([*room.tags, *map(name_of, planned.tags)]))
    for corridor in level.rooms[len(names) :]:
        corridor.kind = CORRIDOR
        corridor.data["link"] = [names[node] for node in layout.graph.neighbours[corridor.id]]
    return level


def _assemble(layout: PartialLayout, library: PrefabLibrary, start: int) -> Assembly:
    """Door n is edge n, and leads from its first room to its second."""
    assembly = Assembly(library)
    depths = layout.graph.reach([start], lambda _: True)
    for node, room in sorted(layout.placed.items()):
        room.depth = depths[node]
        assembly.rooms.append(room)
    for first, second in layout.graph.edges:
        door = layout.doors.get((first, second)) or layout.doors[second, first].reversed()
        joint = Joint(Opening(assembly.rooms[first], door.host), door.guest, door.shift, door.lanes)
        assembly.link(joint, assembly.rooms[second])
    return assembly
