"""Samples in text, and a recipe for each thing that a designer can ask of them."""

import tomlkit

ROOMS = """\
########################
#.....######......######
#.....######..~~..######
#.............~~..######
#.....######......######
###.##########.#########
###.##########.####....#
###.##########.####.$..#
#......####............#
#..$...####.....###....#
#...............###....#
#......####.....########
########################
"""
MAZE = """\
###############
#.....#.....#.#
#.###.#.###.#.#
#.#...#...#...#
#.#.#####.###.#
#.#.....#.#...#
#.#####.#.#.###
#.....#...#...#
###############
"""
ISLANDS = """\
~~~~~~~~~~~~~~~~~~~~~~~~
~~~ssss~~~~~~~~~sss~~~~~
~~ss..ss~~~~~~~ss.sss~~~
~~s..T.ss~~~~~~s..T.ss~~
~~s.....s======s...T.s~~
~~ss..sss~~~~~~sss..ss~~
~~~ssss~~~~~~~~~~ssss~~~
~~~~~=~~~~~~~~~~~~~~~~~~
~~~ssssss~~~~~~~~~~~~~~~
~~~s..T.s~~~~~~~~~~~~~~~
~~~ssssss~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~
"""
# Each part of a hut fits only its own neighbours, and one hut has a yard with no way in.
HUTS = """\
................
.1--2....1---2..
.|rr!....|r.r!..
.3__4....|rrr!..
.........3___4..
...T............
......1-2...T...
......|r!.......
......3_4.......
................
"""
CORRIDORS = """\
########################
#1-----2####1--------2##
#|.....|####|........|##
#|.....+,,,,+........|##
#|.....|####|........|##
#3--+--4####|........|##
####,#######3----+---4##
####,############,######
####,############,######
#1--+----2#######,######
#|.......|####1--+--2###
#|.......+,,,,+.....|###
#|.......|####|.....|###
#3-------4####3-----4###
########################
"""
HALF = "\n".join(["#" * 30, *["#.....#" + "?" * 23] * 3, *["?" * 30] * 16]) + "\n"
FILES = {
    "rooms": ROOMS,
    "maze": MAZE,
    "islands": ISLANDS,
    "huts": HUTS,
    "half": HALF,
    "twins": "~~\n",
}
RECIPES = {
    "fixed": {"fixed": {"~": [[20, 10]], "floor": [[4, 4, 6, 3]], "#": [[12, 12, 3, 3]]}},
    "border": {"sample": "huts.txt", "walkable": [".", "T"], "border": ["."]},
    "ends": {"start": [27, 2], "exit": [2, 17]},
    "counts": {"counts": {"$": 7, "~": [0, 0]}},
    "fill": {"fill": "half.txt"},
    "plan": {"plan": "house", "plan_params": {"shape": "rectangle"}},
    "patterns": {"pattern_size": 3},
    "turns": {"sample": "huts.txt", "walkable": ["."], "turns": True, "mirrors": True},
    "forbidden": {"forbidden": "twins.txt"},
    "several": {"more_samples": ["huts.txt"]},
}
USUAL = {"sample": "rooms.txt", "walkable": [".", "$"], "width": 30, "height": 20}


def write_project(folder):
    content = folder / "levelmill"
    content.mkdir(exist_ok=True)
    for name, text in FILES.items():
        (content / f"{name}.txt").write_text(text, "utf-8")
    for name, params in RECIPES.items():
        recipe = {"extends": "example", "params": USUAL | params}
        (content / f"like_{name}.toml").write_text(tomlkit.dumps(recipe), "utf-8")
