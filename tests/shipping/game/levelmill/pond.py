import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from xml.etree import ElementTree

from levelmill import Job, Level, Rect, expose, layout

SHORE = 2


@layout(gives=["rooms"])
def pond(job: Job, side: int = 24) -> Level:
    """Needs a module that levelmill does not, and prints."""
    print("digging", file=sys.stdout)
    level = Level(side, side)
    level.add_room("shore", level.bounds)
    level.layer("ground").paint(level.bounds, "grass")
    water = Rect(SHORE, SHORE, job.rng.between(4, 12), int(Fraction(side, 2)))
    level.layer("ground").paint(water, "water")
    level.walkable[water.slices] = False
    return level


@expose
def use_the_runtime() -> dict:
    """Starts more Pythons, and parses with a library of which Godot may have another version."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        squares = list(pool.map(pow, range(3), [2] * 3))
    tag = ElementTree.fromstring("<map/>").tag
    return {"squares": squares, "tag": tag, "python": sys.executable}
