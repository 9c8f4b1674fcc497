"""The figures of a side-view body, and the heights and times that follow from them."""

import math

from msgspec import Struct

DOUBLE_JUMP, DASH, WALL_JUMP = ABILITIES = "double_jump", "dash", "wall_jump"
INSTANT = 1e6  # an acceleration, or a limit of speed, that is never felt


class Physics(Struct, frozen=True, kw_only=True, cache_hash=True):
    """In cells and seconds. The side-view guide gives the step that they belong to."""

    ticks: int  # a second
    pixel: float
    width: float
    height: float
    gravity: float
    jump_speed: float
    jump_cut: float
    run_speed: float
    acceleration: float
    air_acceleration: float
    max_fall_speed: float
    coyote_time: float
    climb_speed: float
    spring_speed: float
    double_jump_speed: float
    double_jump_boost: float
    wall_jump_speed: float
    dash_speed: float
    dash_ticks: int
    drop_through: bool
    abilities: tuple[str, ...]

    def rise(self, speed: float) -> float:
        """How high a launch at this speed goes. Gravity acts before each tick's motion."""
        loss = self.gravity / self.ticks
        rising = math.floor(speed / loss)
        return (speed - loss * (rising + 1) / 2) * rising / self.ticks

    def rise_time(self, height: float) -> float:
        return math.sqrt(2 * max(height, 0.0) / self.gravity)

    def fall_time(self, depth: float) -> float:
        """From rest."""
        gaining = self.max_fall_speed * self.max_fall_speed / (2 * self.gravity)
        if depth <= gaining:
            return self.rise_time(depth)
        return (depth + gaining) / self.max_fall_speed

    def widest_gap(self, rise: float = 0.0) -> float:
        """That one running jump crosses, to a landing so much higher."""
        apex = self.rise(self.jump_speed)
        return self.run_speed * (self.rise_time(apex) + self.fall_time(apex - rise)) + self.width
