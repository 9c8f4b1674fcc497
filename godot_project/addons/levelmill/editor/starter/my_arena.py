"""Your own generators. Save this file, and the dock shows the change."""

from typing import Annotated

from levelmill import Job, Level, Rect, Vector2, about, expose, layout, step


@layout(gives=["rooms"], steps=["pillars", "enemies"])
def my_arena(job: Job, side: Annotated[int, about("Cells across.", 11, 99)] = 21) -> Level:
    """A square hall with pillars. Edit levelmill/my_arena.py."""
    level = Level(side + 2, side + 2)
    hall = level.add_room("hall", Rect(1, 1, side, side))
    level.layer("ground").paint(level.bounds, "wall.stone")
    level.layer("ground").paint(level.walkable, "floor.stone")
    level.start = (hall.center[0], side)
    level.exit = (job.rng.between(1, side), 1)  # draw only from job.rng, so that seeds repeat
    return level


@step
def pillars(level: Level, job: Job, count: Annotated[int, about("How many.", 0)] = 8) -> None:
    """Stands pillars where they block no way."""
    job.run_step("scatter", level, name="pillar", role="obstacle", count=count, spacing=2)


@expose
def midpoint(first: Vector2, second: Vector2) -> Vector2:
    """In GDScript: (await Levelmill.call_python("midpoint", [a, b])).value"""
    return Vector2((first.x + second.x) / 2, (first.y + second.y) / 2)
