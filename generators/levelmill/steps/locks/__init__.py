"""Locks on the main route and on treasure rooms, each with what opens it."""

from collections.abc import Sequence
from typing import Annotated

from levelmill.analysis.proof import prove
from levelmill.analysis.route import survey_route
from levelmill.analysis.spaces import Spaces
from levelmill.content.containers import reward_holder
from levelmill.content.locks import LockKind, read_lock_kinds
from levelmill.content.loot import ItemKind
from levelmill.content.table.columns import name_of
from levelmill.content.treasures import read_treasures, treasure_of
from levelmill.model.errors import ParameterError, listed, unknown_name
from levelmill.model.files import ContentFile
from levelmill.model.generator import Job, Params, about, step
from levelmill.model.level import Level
from levelmill.model.props import OneSidedLocks, Props
from levelmill.model.records import Item
from levelmill.model.rng import Rng
from levelmill.model.storeys import is_storey
from levelmill.steps.locks.applying import reward
from levelmill.steps.locks.earned import EarnedLockPlan
from levelmill.steps.locks.key_placement import hide
from levelmill.steps.locks.lock_kinds import LockAssigner
from levelmill.steps.locks.placement import LockPlan, check_counts
from levelmill.steps.locks.sites import LockSites, with_exit_behind
from levelmill.steps.locks.storeys import send_a_key_on
from levelmill.steps.place.props.doors import lock_side
from levelmill.steps.route import PlayerWidth, ensure_exit

__all__ = ["LocksParams", "locks", "one_sided_locks"]
_MAX_ITEMS = 5
_COUNTS = {"progress": "chain", "treasure": "treasure"}  # the parameter for each role


class LocksParams(Params):
    chain: Annotated[int, about("Progress locks between start and exit, exactly.", 0, 200)] = 1
    treasure: Annotated[int, about("Locked dead-end rooms with a reward, exactly.", 0, 1000)] = 1
    kinds: Annotated[tuple[str, ...], about("The lock kinds to use; empty for all.")] = ()
    table: Annotated[ContentFile | None, about("Your own table of lock kinds.")] = None
    items_table: Annotated[
        ContentFile | None, about("Your own table of items, whose most valuable are the rewards.")
    ] = None
    treasures: Annotated[
        tuple[str, ...],
        about("The items or categories that rewards hold; empty for the most valuable."),
    ] = ()
    player_width: PlayerWidth = 1
    single_doors: Annotated[
        bool, about("Lock only where one door closes the way, so that one key opens one door.")
    ] = False
    earned: Annotated[
        bool, about("Keep keys far from their doors, on a cycle with a short cut if there is one.")
    ] = False

    def __post_init__(self) -> None:
        _kinds(self)
        read_treasures(self.items_table, self.treasures)


@step(version=1, needs=["rooms", "doors"], gives=["locks", "route"])
def locks(level: Level, params: LocksParams, job: Job) -> None:
    """Locks the main route and some dead ends, and puts what opens each lock before it."""
    level.player_width = max(level.player_width, params.player_width)
    kinds, treasures = _kinds(params), read_treasures(params.items_table, params.treasures)
    kinds = _not_omitted(kinds, params, job)
    holder = reward_holder(job.omissions, "treasure") if params.treasure else ""
    check_counts(level, params.chain, params.treasure, rooms_vary=job.possible.other_room_counts)
    spaces = Spaces(level)
    ensure_exit(level, spaces, params.chain)
    if level.player_width > 1:
        prove(level)  # a narrow place is a better cause to name than a key with nowhere to lie
    sites = LockSites(spaces, lock_side(job.props, kinds), from_either_side=job.is_retry)
    if sites.side:
        sites = with_exit_behind(sites, params.chain)
    plan = (EarnedLockPlan if params.earned else LockPlan)(
        sites, params.chain, params.treasure, params.single_doors, job.rng.derive("plan")
    )
    assigner = LockAssigner(sites, plan, kinds, job.rng.derive("kinds"), job.storeys)
    for gate in plan.progress:
        assigner.lock(gate)
    rng = job.rng.derive("rewards")
    rewards = [
        reward(assigner.lock(gate), leaf.room.id, _draw_reward(treasures, gate.zone, rng), holder)
        for gate, leaf in zip(plan.treasure, plan.treasure_rooms, strict=True)
    ]
    openers = plan.finished(assigner.openers)
    if is_storey(level):
        openers = send_a_key_on(level, openers, job.rng.derive("storeys"))
    things = [*rewards, *openers]
    hide(level, things, job.rng.derive("slots"), plan.room_zones, job.props)
    survey_route(level)
    if assigner.kept_keys:
        job.warn(
            f"Lock {', '.join(map(str, assigner.kept_keys))} closes several doors, so its key is "
            "not used up. For one key to each door, set 'single_doors' in the step locks."
        )


def one_sided_locks(steps: Sequence[LocksParams], props: Props) -> OneSidedLocks | None:
    """What these steps need of a layout, if `props` gives their doors a side."""
    side = lock_side(props, [kind for params in steps for kind in _kinds(params)])
    chain, treasure = sum(each.chain for each in steps), sum(each.treasure for each in steps)
    return OneSidedLocks(side, chain, treasure) if side and (chain or treasure) else None


def _kinds(params: LocksParams) -> list[LockKind]:
    table = read_lock_kinds(params.table)
    names = [name_of(name) for name in params.kinds]
    for name in names:
        if name not in table:
            raise ParameterError(unknown_name("lock kind", name, table))
    kinds = [kind for kind in table.values() if kind.weight and (not names or kind.kind in names)]
    for role, name in _COUNTS.items():
        if getattr(params, name) and not any(role in kind.roles for kind in kinds):
            raise ParameterError(
                f"'{name}' is {getattr(params, name)}, but no lock kind in use has the role "
                f"'{role}' and a weight above 0. Add such a kind, or set it to 0."
            )
    return kinds


def _not_omitted(kinds: list[LockKind], params: LocksParams, job: Job) -> list[LockKind]:
    left = [kind for kind in kinds if job.omissions.allows(kind.opener)]
    for role, name in _COUNTS.items():
        if getattr(params, name) and not any(role in kind.roles for kind in left):
            openers = listed(kind.opener for kind in kinds if role in kind.roles)
            raise ParameterError(
                f"'omit' leaves nothing to open a lock with. Take one of {openers} off the list, "
                f"or set '{name}' to 0."
            )
    return left


def _draw_reward(treasures: list[ItemKind], zone: int, rng: Rng) -> list[Item]:
    """What a treasure room's chest holds. Later zones give more."""
    left = list(treasures)
    chosen = [left.pop(rng.below(len(left))) for _ in range(min(2 + zone, _MAX_ITEMS, len(left)))]
    return [treasure_of(kind, rng) for kind in chosen]
