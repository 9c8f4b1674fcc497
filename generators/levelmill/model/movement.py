"""How the player moves through a level.

To add a movement, subclass `Movement` here, and give it a search in analysis/proof.py. Its fields
are stored with the level.
"""

import functools
import math
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

import msgspec

from levelmill.model.errors import ParameterError, listed, shorten, unknown_name
from levelmill.model.geometry import Rect
from levelmill.model.physics import ABILITIES, INSTANT, Physics

_BODY = 0.875  # cells each way
_SPARE = 0.4  # the cells by which a jump that is given in cells clears its ledge and its gap
_PIXELS = 16  # to a cell, where nothing says


class Movement(msgspec.Struct, frozen=True):
    proof: ClassVar[str]  # its name in `Level.proof` and in a set of rooms
    # Whether the player's moves are steps between neighbouring cells. Only then do flood fills and
    # walking distances say where the player can go.
    walks: ClassVar[bool] = False


class Walking(Movement, frozen=True):
    """Top-down: steps in four directions, by a square as wide as `Level.player_width`."""

    proof = "cells"
    walks = True

    # Only in a chunk of a world: the cells at which the world's ways cross its borders. The player
    # can come by any of them, and those of one group must stay joined within the chunk.
    crossings: tuple[tuple[Rect, ...], ...] | None = None


class ByDoors(Movement, frozen=True):
    """For side-view rooms: whoever is in a room is trusted to reach all of it."""

    proof = "doors"


def _figure(description: str, least: float = 0.001, most: float = 100_000) -> msgspec.Meta:
    return msgspec.Meta(description=description, ge=least, le=most)


class SideView(Movement, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A platformer's: running, jumping, falling and climbing.

    Give `jump_height` and `jump_length`, or a game's own figures. With those, these two are
    measured. Speeds and the body are in pixels if there is a `tile_size`, and else in cells.
    """

    proof = "side_view"

    jump_height: Annotated[float, _figure("The highest ledge in reach, in cells.", 0, 64)] = 3.0
    jump_length: Annotated[float, _figure("The widest gap on the flat, in cells.", 0, 128)] = 4.0
    margin: Annotated[float, _figure("The cells that a needed jump has to spare.", 0, 64)] = 0.1
    abilities: Annotated[
        tuple[Literal["double_jump", "dash", "wall_jump"], ...],
        msgspec.Meta(description="What the player can do from the start."),
    ] = ()
    drop_through: Annotated[
        bool, msgspec.Meta(description="Whether the player can drop through one-way platforms.")
    ] = False
    spring_height: Annotated[float, _figure("In cells; else twice the jump.", 0, 256)] | None = None
    dash_length: Annotated[float, _figure("In cells.", 0.1, 64)] = 3.0
    tile_size: Annotated[float, _figure("Pixels to a cell.", 1, 4096)] | None = None
    body: (
        Annotated[tuple[float, float], msgspec.Meta(description="The box's width and height.")]
        | None
    ) = None
    gravity: Annotated[float, _figure("Speed gained in a second of falling.")] | None = None
    jump_speed: Annotated[float, _figure("Upward, without its minus sign.")] | None = None
    run_speed: Annotated[float, _figure("The top speed sideways.")] | None = None
    acceleration: Annotated[float, _figure("And braking; else instant.", 0.001, 1e7)] | None = None
    air_acceleration: Annotated[float, _figure("Else as on the floor.", 0, 1e7)] | None = None
    max_fall_speed: Annotated[float, _figure("Else there is no limit.")] | None = None
    jump_cut: (
        Annotated[float, _figure("What letting go multiplies a rising speed by.", 0, 1)] | None
    ) = None
    gravity_first: Annotated[
        bool,
        msgspec.Meta(
            description="Whether gravity is added before the jump, as Godot's template does."
        ),
    ] = False
    ticks: Annotated[int, _figure("Physics ticks a second.", 20, 480)] = 60
    coyote_time: Annotated[float, _figure("Seconds to jump in, past an edge.", 0, 1)] = 0.0
    climb_speed: Annotated[float, _figure("On ladders.")] | None = None
    spring_speed: Annotated[float, _figure("In place of spring_height.")] | None = None
    double_jump_speed: Annotated[float, _figure("Else the jump's.")] | None = None
    double_jump_boost: Annotated[
        float, _figure("What the second jump multiplies the sideways speed by.", 1, 10)
    ] = 1.0
    wall_jump_speed: Annotated[float, _figure("Upward; else the jump's.")] | None = None
    dash_speed: Annotated[float, _figure("Else three times the run.")] | None = None

    @classmethod
    def from_pixels(
        cls, *, tile_size: float, gravity: float, jump_speed: float, run_speed: float, **more: Any
    ) -> Self:
        """From a game's own figures, in pixels and seconds. `more` has any other fields."""
        return cls(
            tile_size=tile_size, gravity=gravity, jump_speed=jump_speed, run_speed=run_speed, **more
        )

    def __post_init__(self) -> None:
        for name, (kind, default) in _side_view_fields().items():
            if (value := getattr(self, name)) is not default:
                msgspec.structs.force_setattr(self, name, _converted(name, value, kind))
        own = {"gravity": self.gravity, "jump_speed": self.jump_speed, "run_speed": self.run_speed}
        missing = [name for name, value in own.items() if value is None]
        if 0 < len(missing) < len(own):
            raise ParameterError(f"A game's own figures need {listed(missing)} too.")
        physics = self.physics
        height, length = physics.rise(physics.jump_speed), physics.widest_gap()
        if not missing:
            if not (height <= 64 and length <= 128 and physics.rise_time(height) <= 5):
                raise ParameterError(
                    f"These figures give a jump {height:.0f} cells high and {length:.0f} long. "
                    "Give 'tile_size', and speeds in pixels a second."
                )
            msgspec.structs.force_setattr(self, "jump_height", round(height, 2))
            msgspec.structs.force_setattr(self, "jump_length", round(length, 2))

    @property
    def physics(self) -> Physics:
        unit = self.tile_size or 1.0

        def cells(figure: float | None, otherwise: float) -> float:
            return otherwise if figure is None else figure / unit

        width, height = (side / unit for side in self.body or (_BODY * unit, _BODY * unit))
        if not all(0.1 <= side <= 16 for side in (width, height)):
            raise ParameterError(
                f"The 'body' is {width:g} by {height:g} cells, but each side must be from 0.1 to "
                "16. If it is in pixels, give 'tile_size'."
            )
        if self.gravity and self.jump_speed and self.run_speed:
            gravity, jump, run = self.gravity / unit, self.jump_speed / unit, self.run_speed / unit
        else:
            gravity, jump, run = self._solved(width)
        # Gravity that comes before the jump misses the jump's first tick.
        head_start = gravity / self.ticks if self.gravity and self.gravity_first else 0.0
        spring = math.sqrt(2) * jump
        if self.spring_height is not None:
            lift = math.sqrt(2 * gravity * (self.spring_height + _SPARE))
            spring = lift + gravity / self.ticks / 2
        acceleration = cells(self.acceleration, INSTANT)
        dash_ticks = max(round(self.dash_length / cells(self.dash_speed, 3 * run) * self.ticks), 1)
        return Physics(
            ticks=self.ticks,
            pixel=1 / (self.tile_size or _PIXELS),
            width=width,
            height=height,
            gravity=gravity,
            jump_speed=jump + head_start,
            jump_cut=(1.0 if self.gravity else 0.25) if self.jump_cut is None else self.jump_cut,
            run_speed=run,
            acceleration=acceleration,
            air_acceleration=cells(self.air_acceleration, acceleration),
            max_fall_speed=cells(self.max_fall_speed, INSTANT if self.gravity else 1.25 * jump),
            coyote_time=self.coyote_time,
            climb_speed=cells(self.climb_speed, 4.0),
            spring_speed=cells(self.spring_speed, spring) + head_start,
            double_jump_speed=cells(self.double_jump_speed, jump) + head_start,
            double_jump_boost=self.double_jump_boost,
            wall_jump_speed=cells(self.wall_jump_speed, jump) + head_start,
            dash_speed=self.dash_length / dash_ticks * self.ticks,
            dash_ticks=dash_ticks,
            drop_through=self.drop_through,
            abilities=tuple(each for each in ABILITIES if each in self.abilities),
        )

    def _solved(self, width: float) -> tuple[float, float, float]:
        """The gravity, jump speed and run speed that give this height and length."""
        travel = self.jump_length + _SPARE - width
        if travel < 0.4:
            raise ParameterError(
                f"'jump_length' is {self.jump_length:g}, but must be at least the body's width."
            )
        # A long jump takes longer, so that no tick's motion blurs a whole cell of difference.
        rising = math.ceil(max((12 + 2 * self.jump_height) * self.ticks / 60, 4 * travel))
        loss = 2 * (self.jump_height + _SPARE) / (rising * (rising - 0.5)) * self.ticks
        # With the quarter, it lands in the middle of a tick, where rounding decides nothing.
        return loss * self.ticks, loss * (rising + 0.25), travel / (2 * rising - 0.5) * self.ticks


@functools.cache
def _side_view_fields() -> dict[str, tuple[Any, Any]]:
    return {each.name: (each.type, each.default) for each in msgspec.structs.fields(SideView)}


def _converted(name: str, value: Any, kind: Any) -> Any:
    try:
        return msgspec.convert(value.tolist() if hasattr(value, "tolist") else value, kind)
    except msgspec.ValidationError as error:
        named = value if name == "abilities" and isinstance(value, list | tuple) else ()
        if unknown := [each for each in named if each not in ABILITIES]:
            raise ParameterError(unknown_name("ability", str(unknown[0]), ABILITIES)) from None
        raise ParameterError(f"'{name}' can't be {shorten(repr(value))}. {error}.") from None


def side_view_of(table: Mapping[str, Any]) -> SideView:
    """From a table of its fields, as a recipe, a set of rooms or Godot gives it."""
    known = _side_view_fields()
    if faults := [unknown_name("figure", str(key), known) for key in table if key not in known]:
        raise ParameterError(" ".join(faults))
    return SideView(**table)


def crossings_of(movement: Movement) -> tuple[tuple[Rect, ...], ...] | None:
    return movement.crossings if isinstance(movement, Walking) else None


def movement_named(proof: str, settings: Mapping[str, Any] | None = None) -> Movement:
    known = {each.proof: each for each in Movement.__subclasses__()}
    if proof not in known:
        raise ParameterError(unknown_name("proof", str(proof), known))
    return msgspec.convert(settings or {}, known[proof])
