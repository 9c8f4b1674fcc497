"""Plays a side-view level, as JSON has it, with a small simulation of its own.

Lengths are in eighths of a cell. The places of the body's left edge along one row are a bitmask, so
one sweep follows every way to steer. The jump is a parabola with a quarter of a cell to spare.
"""

from collections import defaultdict
from functools import cache
from itertools import count, groupby

UNIT, WIDTH, SPARE = 8, 7, 2
DEADLY = ("spike", "lava", "hazard")
IN_THE_AIR = ("coin", "cloud", "torch", "vine", "stalactite", "switch", "airlock")


def cells_named(view, beginnings):
    return {
        (x, y)
        for layer in view["layers"].values()
        for y, row in enumerate(layer["cells"])
        for x, index in enumerate(row)
        if index and layer["legend"][index].startswith(beginnings)
    }


class Player:
    """A ledge is a row's run of cells to stand in: (y, left, right)."""

    def __init__(self, view, height, length, tall=7, deadly=DEADLY, shut=()):
        self._columns, self._rows = view["size"]
        self._tall, self._apex = tall, round(height * UNIT) + SPARE
        self._ticks = round(length * UNIT) - WIDTH + 2 * SPARE
        rows = enumerate(view["walkable"])
        air = {(x, y) for y, row in rows for x, is_open in enumerate(row) if is_open} - set(shut)
        killing = cells_named(view, deadly) if deadly else set()
        for thing in view["objects"]:
            killing |= set(map(tuple, thing["data"].get("hurts", ())))
            air -= {tuple(thing["cell"])} if thing["blocks"] else set()
        self._ladders = cells_named(view, "ladder") & air
        one_way = cells_named(view, "platform") | self._ladders
        floors = {
            (x, y)
            for x, y in air - killing
            if y + 1 < self._rows and ((x, y + 1) not in air or (x, y + 1) in one_way)
        }
        self._open, self._safe = self._within(air), self._within(air - killing)
        self._free = cache(self._find_free)
        self.ledge_at, self._ledges = {}, defaultdict(list)
        ordered = enumerate(sorted(floors, key=lambda cell: cell[::-1]))
        for (y, _), run in groupby(ordered, key=lambda e: (e[1][1], e[1][0] - e[0])):
            cells = [cell for _, cell in run]
            ledge = y, cells[0][0], cells[-1][0]
            if self._over(ledge):
                self.ledge_at |= dict.fromkeys(cells, ledge)
                self._ledges[y].append((ledge, self._over(ledge)))
        self.ahead = cache(self._find_ahead)

    def reach(self, cell):
        found = [self.ledge_at[tuple(cell)]]
        for ledge in found:
            found += [each for each in self.ahead(ledge) if each not in found]
        return set(found)

    def gets(self, start, goal):
        return self.ledge_at.get(tuple(goal)) in self.reach(start)

    def _within(self, cells):
        rows = [0] * self._rows
        for x, y in cells:
            rows[y] |= (1 << UNIT) - 1 << x * UNIT
        return [row & row >> WIDTH - 1 for row in rows]

    def _find_free(self, feet, is_safe):
        bits, rows = -1, self._safe if is_safe else self._open
        for y in range((feet - self._tall) // UNIT, (feet - 1) // UNIT + 1):
            bits &= rows[y] if 0 <= y < self._rows else 0
        return bits

    def _over(self, ledge):
        y, left, right = ledge
        bits = (1 << (right + 1) * UNIT) - (1 << max(left * UNIT - WIDTH + 1, 0))
        return bits & self._free((y + 1) * UNIT, True)

    def _find_ahead(self, ledge):
        (y, left, right), bits = ledge, self._over(ledge)
        feet, half = (y + 1) * UNIT, self._ticks / 2
        found = {
            self.ledge_at.get((x, y + 1))
            for x in range(left, right + 1)
            if (x, y + 1) in self._ladders
        }
        falls = {feet: bits}  # by height: where a fall can begin, as a jump is cut short or bumps
        for tick in range(1, int(half) + 1):
            bits = self._steered(bits, feet)
            to = (y + 1) * UNIT - round(self._apex * (1 - (1 - tick / half) ** 2))
            while feet > to:
                falls[feet] = falls.get(feet, 0) | bits
                feet -= 1
                bits &= self._free(feet, True)
        falls[feet] = falls.get(feet, 0) | bits
        for top, bits in falls.items():
            found.update(self._fall(top, bits, half))
        return sorted(found - {None, ledge})

    def _fall(self, top, bits, half):
        feet = top
        for tick in count(1):
            bits = self._steered(bits, feet)
            while bits and feet < top + round(self._apex * (tick / half) ** 2):
                for ledge, over in self._ledges[feet // UNIT - 1] if feet % UNIT == 0 else ():
                    if bits & over:
                        bits &= ~over
                        yield ledge
                feet += 1
                bits &= self._free(feet, True)
            if not bits:
                return

    def _steered(self, bits, feet):
        return (bits | bits << 1 | bits >> 1) & self._free(feet, True)


def check_platformer(view, height=3, length=4, **body):
    """Everything wanted is reached, nothing strands, and half the jump does not get through."""
    player, start, goal = Player(view, height, length, **body), view["start"], view["exit"]
    reached = player.reach(start)
    assert player.ledge_at.get(tuple(goal)) in reached, "the exit is out of reach"
    safe = {player.ledge_at[tuple(goal)]}
    while more := {each for each in reached - safe if not safe.isdisjoint(player.ahead(each))}:
        safe |= more
    assert reached <= safe, f"stranded on {sorted(reached - safe)}"
    floor = {cell for cell, ledge in player.ledge_at.items() if ledge in reached}
    rooms = {view["room_at"][y][x] for x, y in floor}
    assert rooms >= {room["id"] for room in view["rooms"]}, "a room is out of reach"
    for thing in (*view["objects"], *view["actors"]):
        cell, kind = tuple(thing["cell"]), thing["kind"]
        is_wanted = thing.get("items") or thing.get("gives") or kind == "checkpoint"
        if (is_wanted or "roam" in thing) and not (kind in IN_THE_AIR or thing.get("blocks")):
            assert cell in floor, f"the {kind} at {cell} has no footing in reach"
            _, left, right = player.ledge_at[cell]
            assert right - left >= 2, f"the {kind} at {cell} is on a landing"
    return player


def needs_the_jump(view, height=3, length=4, **body):
    """Whether a much lower jump and a much shorter one each fail, even if spikes do no harm."""
    weak = ((height // 2, length), (height, max(length // 2, 1)))
    players = (Player(view, *jump, deadly=(), **body) for jump in weak)
    return [not player.gets(view["start"], view["exit"]) for player in players]
