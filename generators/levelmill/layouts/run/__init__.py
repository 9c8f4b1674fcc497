"""The branching map of a roguelite run."""

from levelmill.layouts.run.acts import read_acts
from levelmill.layouts.run.columns import ColumnRules
from levelmill.layouts.run.encounters import add_encounters
from levelmill.layouts.run.feasibility import check_feasible
from levelmill.layouts.run.levels import prove_levels
from levelmill.layouts.run.nodes import joined_nodes, place_events
from levelmill.layouts.run.params import RunParams
from levelmill.layouts.run.sampling import draw_columns
from levelmill.model.generator import Job, layout
from levelmill.model.run_map import RunMap


@layout(version=1)
def run(params: RunParams, job: Job) -> RunMap:
    """A branching map of fights, shops and events, in acts, from one start to one end."""
    acts = read_acts(params)
    rules = ColumnRules(
        params.least_nodes, params.most_nodes, params.shop_in_each_act, params.no_shops_in_a_row
    )
    check_feasible(acts, rules)
    rng = job.rng.derive("shape")
    nodes = joined_nodes(draw_columns(acts, rules, rng), rules, params.diagonals, rng)
    place_events(nodes, acts, rng)
    texts = add_encounters(nodes, acts, params, job)
    if params.prove_levels:
        prove_levels(nodes, job)
    return RunMap(nodes, texts)
