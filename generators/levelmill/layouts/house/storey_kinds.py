"""Shares a table's room kinds out among the storeys of a house."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from levelmill.content.rooms import CELLAR_PASSAGE, LANDING, RoomKind, read_room_kinds
from levelmill.content.table.columns import ANY
from levelmill.layouts.house.circulation import is_private
from levelmill.layouts.house.params import HouseParams
from levelmill.model import limits
from levelmill.model.errors import ContentError, unknown_name
from levelmill.model.pieces import CORRIDOR

_GROUND, _UPPER, _CELLAR = "ground", "upper", "cellar"
_NEVER = limits.ROOMS.max + 1  # as `required_from`: the kind is wanted, but not required


def above_ground(table: Sequence[RoomKind]) -> list[RoomKind]:
    return [kind for kind in table if kind.storeys != (_CELLAR,)]


def kinds_on(
    storey: int, table: Sequence[RoomKind], used: Counter[str], params: HouseParams, mixes: bool
) -> list[RoomKind]:
    """`used` counts the rooms of other storeys. If it `mixes`, any kind may fill what is left."""
    here = {_CELLAR} if storey < 0 else {_UPPER} if storey else {_GROUND}
    here |= {_UPPER} if params.storeys == 1 and not storey else set()
    indoor = [kind for kind in table if not kind.outdoor]  # nothing could stand above a garden
    if storey < 0 and not any(_CELLAR in kind.storeys for kind in indoor):
        indoor += [kind for kind in read_room_kinds() if kind.storeys == (_CELLAR,)]
    kinds = []
    for kind in indoor:
        places = _places_of(kind)
        if here & places:
            kinds.append(
                _share_of(
                    kind,
                    used[kind.kind],
                    is_due=_UPPER in here or _UPPER not in places,
                    is_eased=mixes,
                )
            )
        elif mixes and (storey < 0 or kind.storeys != (_CELLAR,)):
            kinds.append(replace(kind, least_count=0, count=None, required=False, most_count=None))
    if not storey:
        return kinds or indoor
    hall = next((kind for kind in table if kind.passage == "prefer"), table[0])
    landing = RoomKind(
        kind=LANDING if storey > 0 else CELLAR_PASSAGE,
        origin=table[0].origin,
        most_count=1,
        weight=0,
        passage="prefer",
        entrance=True,
        floor=hall.floor[-1:] if storey > 0 else ("stone",),
    )
    return [landing, *(replace(kind, entrance=False) for kind in kinds if kind.kind != CORRIDOR)]


def _places_of(kind: RoomKind) -> set[str]:
    """Where the table does not say, private rooms lie upstairs and those of visitors below."""
    known = (_GROUND, _UPPER, _CELLAR, ANY)
    for name in kind.storeys:
        if name not in known:
            raise ContentError(f"{kind.origin}, 'storeys': {unknown_name('storey', name, known)}")
    if kind.storeys:
        return set(known if ANY in kind.storeys else kind.storeys)
    if kind.entrance or kind.depth == "front" or kind.back_door or kind.passage == "prefer":
        return {_GROUND}
    return {_UPPER} if is_private(kind) or "bedroom" in kind.kind else {_GROUND, _UPPER}


def _share_of(kind: RoomKind, used: int, *, is_due: bool, is_eased: bool) -> RoomKind:
    """Counts hold for the house. What grows with it, such as bathrooms, is on each upper storey."""
    grows = bool(kind.least_count) and (kind.most_count is None or bool(kind.most_per))
    most = kind.most_count if grows or kind.most_count is None else max(kind.most_count - used, 0)
    # A storey has about half of the rooms, and the hall is one of them.
    halved = kind.required_from // 2 + (not is_private(kind))
    required_from = kind.required_from if is_eased else halved
    return replace(
        kind,
        least_count=kind.least_count if grows else max(kind.least_count - used, 0),
        most_count=most,
        required_from=required_from if is_due else _NEVER,
        count=None,
        required=False,
    )
