"""How hard a side-view level is. A difficulty runs from 0 to 1."""

from collections.abc import Iterator

from levelmill.analysis.difficulty import difficulty_of
from levelmill.model.level import Level

JUMP_MEASURES = {
    "jumps": "In a side view, the jumps of the easiest route",
    "difficulty": "The mean of each room's hardest jump on that route",
    "hardest_jump": "The hardest jump on it",
    "difficulty_rise": "How much harder its second half is than its first",
}


def jump_measures(level: Level) -> Iterator[tuple[str, float]]:
    measured = difficulty_of(level, level.route)._asdict() if level.route else {}
    return ((name, measured.get(name, 0)) for name in JUMP_MEASURES)
