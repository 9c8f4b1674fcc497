"""Refuses settings that no map can meet, and names the acts and rules that clash."""

from levelmill.layouts.run.acts import Act
from levelmill.layouts.run.columns import Rules
from levelmill.layouts.run.feasibility import outlook_for
from levelmill.model.errors import GenerationError, ParameterError


def refuse_the_impossible(acts: tuple[Act, ...], rules: Rules) -> None:
    if rules.least_nodes > rules.most_nodes:
        raise ParameterError(
            f"'least_nodes' is {rules.least_nodes}, above 'most_nodes', which is "
            f"{rules.most_nodes}. Raise 'most_nodes' too."
        )
    for number, act in enumerate(acts, 1):
        if reason := _plain_reason(act, rules):
            raise GenerationError(f"Act {number} {reason}")
    if not outlook_for(acts, rules).is_possible:
        raise GenerationError(_clash(acts, rules))


def _plain_reason(act: Act, rules: Rules) -> str:
    """What counting alone shows."""
    moves, most_nodes = act.moves.most, rules.most_nodes
    if act.shops.least + act.events.least > moves * most_nodes:
        return (
            f"needs {act.shops.least + act.events.least} nodes for its least 'shops' and 'events', "
            f"but has at most {moves * most_nodes}: 'moves' is {act.moves} and 'most_nodes' is "
            f"{most_nodes}. Allow more moves, or ask for fewer shops or events."
        )
    if rules.shop_in_each_act and act.shops.most < rules.least_nodes:
        return (
            f"has 'shops' {act.shops}, but 'shop_in_each_act' needs at least {rules.least_nodes}, "
            "one for each route that runs side by side ('least_nodes'). Allow more shops, or turn "
            "the rule off."
        )
    apart = (moves + 1) // 2 * most_nodes
    if rules.no_shops_in_a_row and act.shops.least > apart:
        return (
            f"has 'shops' {act.shops}, but with 'no_shops_in_a_row' and 'moves' {act.moves} it "
            f"holds at most {apart}. Allow more moves, ask for fewer shops, or turn the rule off."
        )
    return ""


def _clash(acts: tuple[Act, ...], rules: Rules) -> str:
    """Narrows the fault to the first few acts that fail together, and the rules behind it."""
    end = next(end for end in range(1, len(acts) + 1) if _fails(acts[:end], rules))
    begin = next(begin for begin in reversed(range(end)) if _fails(acts[begin:end], rules))
    blamed = acts[begin:end]
    if _fails(blamed, rules._replace(no_shops_in_a_row=False)):
        cause = "'shop_in_each_act': the shops that bar every route leave too few nodes for events"
    elif _fails(blamed, rules._replace(shop_in_each_act=False)):
        cause = "'no_shops_in_a_row': the shops of one act would touch those of the next"
    else:
        cause = "both 'shop_in_each_act' and 'no_shops_in_a_row'"
    settings = " and ".join(
        f"act {number} (moves {act.moves}, shops {act.shops}, events {act.events})"
        for number, act in enumerate(blamed, begin + 1)
    )
    return f"No map of {settings} can keep {cause}. Allow more moves, or turn a rule off."


def _fails(acts: tuple[Act, ...], rules: Rules) -> bool:
    return not outlook_for(acts, rules).is_possible
