"""The parameters of a run map."""

from typing import Annotated, Any

import msgspec

from levelmill.model.files import ContentFile
from levelmill.model.generator import Params, about

MAX_NODES = 6  # the planner's work triples with each further node in a column


class RunParams(Params):
    acts: Annotated[
        Any, about("How many acts, or a list of them, each with its moves, shops, events, levels.")
    ] = 3
    moves: Annotated[
        str, about("Columns in an act: 6, or 5-7, or a range for each act, as in 3-4,5-7.")
    ] = "5-6"
    shops: Annotated[str, about("Shop nodes in an act, written like 'moves'.")] = "1-2"
    events: Annotated[str, about("Event nodes in an act, written like 'moves'.")] = "3-4"
    least_nodes: Annotated[int, about("The fewest nodes that a move offers.", 1, MAX_NODES)] = 2
    most_nodes: Annotated[int, about("The most nodes that a move offers.", 1, MAX_NODES)] = 3
    diagonals: Annotated[
        float, about("The chance of each diagonal edge between two equal columns.", 0, 1)
    ] = 1.0
    shop_in_each_act: Annotated[bool, about("Every route passes a shop in each act.")] = False
    no_shops_in_a_row: Annotated[bool, about("No route passes two shops in a row.")] = True
    strength: Annotated[int, about("An army's strength in the first act.", 1, 1_000_000)] = 10
    strength_per_act: Annotated[int, about("What each later act adds.", 0, 1_000_000)] = 9
    spread: Annotated[float, about("How far an army may stray from that, as a share.", 0, 1)] = 0.2
    pay: Annotated[int, about("The reward for each point of strength.", 0, 1_000_000)] = 3
    levels: Annotated[
        tuple[str, ...], about("The recipes that combat nodes choose their levels from.")
    ] = ("depths",)
    with_floor: Annotated[
        tuple[str, ...], about("Those recipes whose parameter 'floor' rises by act.")
    ] = ("depths",)
    floors_per_act: Annotated[int, about("How far it rises, from 1 in the first act.", 0, 1000)] = 4
    with_enemies: Annotated[
        tuple[str, ...], about("Those recipes whose 'enemies.kinds' are the army's.")
    ] = ("depths",)
    level_params: Annotated[
        dict[str, dict[str, Any]], about("Further parameters for those levels, by recipe.")
    ] = msgspec.field(default_factory=dict)
    prove_levels: Annotated[
        bool, about("Make every combat node's level once, so that none can fail mid-run.")
    ] = False
    factions_table: Annotated[ContentFile | None, about("Your own table of factions.")] = None
    units_table: Annotated[ContentFile | None, about("Your own table of units.")] = None
    events_table: Annotated[ContentFile | None, about("Your own table of events.")] = None
