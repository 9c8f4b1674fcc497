"""A level with exactly the rooms and doors of a plan."""

from collections import Counter

from levelmill.content.plans import RoomPlan
from levelmill.layouts.graph.candidates import has_corridor, network_of
from levelmill.layouts.graph.chain_order import Task
from levelmill.layouts.graph.errors import explain
from levelmill.layouts.graph.network import Network
from levelmill.layouts.graph.painting import paint_site
from levelmill.layouts.graph.refusals import check_shape
from levelmill.layouts.graph.search import Search
from levelmill.layouts.graph.site import Site
from levelmill.layouts.graph.stock import Supply, stock_for
from levelmill.model import limits
from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job
from levelmill.model.level import Level
from levelmill.model.pieces import PieceSet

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
