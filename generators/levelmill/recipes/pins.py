"""What a designer has rolled again and pinned, as data. `rerolling` puts it into effect."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec.structs import replace

from levelmill.model.errors import ParameterError, unknown_name
from levelmill.model.rng import seed_text

_Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
Rolls: TypeAlias = dict[str, _Count]  # by step id; 0 is the seed's own roll


class RoomPin(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Keeps what the room held with these rolls, and with the pins listed before it."""

    room: _Count
    rolls: Rolls = {}
    # Ends the room's pin, which stays listed because later pins were made while it held.
    release: bool = False
    # The pin changes nothing in the level. Without it, as in pins stored by 0.1.0, steps that were
    # never rolled may choose again in the other rooms.
    stable: bool = False


class Pins(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    seed: int | str | None = None  # the seed that they belong to; None for any
    floor: _Count | None = None  # likewise
    rolls: Rolls = {}
    rooms: tuple[RoomPin, ...] = ()
    at: dict[str, Any] = {}  # as `floor`, for the parameters in the layout's `keyed_by`

    def __bool__(self) -> bool:
        return bool(self.rooms) or any(self.rolls.values())

    @property
    def pinned_rooms(self) -> list[int]:
        released = {pin.room: pin.release for pin in self.rooms}
        return [room for room, is_released in released.items() if not is_released]

    def rolled(self, *step_ids: str) -> "Pins":
        """With each of these steps rolled once more."""
        further = {step_id: self.rolls.get(step_id, 0) + 1 for step_id in step_ids}
        return replace(self, rolls=self.rolls | further)

    def with_room(self, room: int) -> "Pins":
        """With the room kept as it is now."""
        if room in self.pinned_rooms:
            return self
        return replace(self, rooms=(*self.rooms, RoomPin(room, self.rolls, stable=True)))

    def without_room(self, room: int) -> "Pins":
        if room not in self.pinned_rooms:
            return self
        released = replace(self, rooms=(*self.rooms, RoomPin(room, release=True)))
        return released if released.pinned_rooms else replace(self, rooms=())

    def belong_to(self, seed: str, keys: Mapping[str, Any]) -> bool:
        """`keys` has a request's values for its recipe's `keyed_by`."""
        own = self.at if self.floor is None else {"floor": self.floor, **self.at}
        return self.seed in (None, seed) and all(keys.get(n, v) == v for n, v in own.items())

    def located(self, keys: Mapping[str, Any]) -> "Pins":
        """Tied to these values of `keyed_by`, wherever they were for any."""
        at = {**keys, **self.at}
        floor = at.pop("floor", None)
        return replace(self, floor=floor if self.floor is None else self.floor, at=at)

    def to_dict(self) -> dict[str, Any]:
        """With every key but an empty `at`, so that a client need not know the defaults."""
        rooms = [msgspec.structs.asdict(pin) for pin in self.rooms]
        fields = {**msgspec.structs.asdict(self), "rooms": rooms}
        return {key: value for key, value in fields.items() if value or key != "at"}


PinsLike: TypeAlias = Pins | Mapping[str, Any]


def checked_pins(given: object, step_ids: Sequence[str]) -> Pins:
    try:
        plain = msgspec.to_builtins(given) if isinstance(given, Pins) else given
        pins = msgspec.convert(plain, Pins, strict=False)
    except msgspec.ValidationError as error:
        raise ParameterError(
            f"The 'pins' are wrong: {error}. They have a seed, rolls such as {{ furnish = 1 }}, "
            "and rooms such as [{ room = 3, rolls = {} }]."
        ) from None
    for rolls in (pins.rolls, *(pin.rolls for pin in pins.rooms)):
        for step_id in rolls:
            if step_id not in step_ids:
                raise ParameterError(f"In the pins: {unknown_name('step', step_id, step_ids)}")
    return pins if pins.seed is None else replace(pins, seed=seed_text(pins.seed))
