"""Measures what docs/reference/performance.md reports: `python -m benchmarks [PART]...`."""

import argparse
import os
import sys

from benchmarks.graphs import plans_of_rooms
from benchmarks.in_godot import in_godot
from benchmarks.making import budgets, from_an_example, growth
from benchmarks.processes import processes
from benchmarks.report import print_table
from benchmarks.streaming import large_levels, travel
from benchmarks.web import in_pyodide
from levelmill import LevelmillError

PARTS = {
    "making": ("Making a level", budgets),
    "growth": ("Ten times the size", growth),
    "example": ("From an example", from_an_example),
    "plans": ("Plans of rooms", plans_of_rooms),
    "processes": ("The server and sweeps", processes),
    "godot": ("In Godot", in_godot),
    "travel": ("Travel through a world", travel),
    "large": ("Huge levels", large_levels),
    "web": ("In a browser", in_pyodide),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part '{min(unknown)}'; there are {', '.join(PARTS)}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled too
    for title, measure in (PARTS[part] for part in parts):
        print_table(title, measure())


if __name__ == "__main__":
    try:
        main()
    except LevelmillError as error:
        sys.exit(error.message)
