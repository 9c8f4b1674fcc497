"""Places a chain of rooms, each linked to the next and to whichever neighbours are placed.

A backward pass gives each room's configuration space: the positions from which the rest of the
chain can still be placed around all obstacles. A forward pass through those sets then closes a
loop at the first try, unless the chain gets in its own way.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from levelmill.layouts.graph.bit_window import BitWindow, DoorMasks, nth_bit
from levelmill.layouts.graph.doors import PlacedNode
from levelmill.layouts.graph.partial_layout import PartialLayout
from levelmill.layouts.graph.scoring import PositionScorer
from levelmill.layouts.graph.templates import DoorRun, RoomTemplate, longest_side
from levelmill.model.geometry import Rect, bounds_around
from levelmill.model.rng import Rng

Options: TypeAlias = Iterable[tuple[RoomTemplate, int]]

_WIDEST_DETOUR = 4  # in rooms, to either side of the chain's ends
_TRIES_OF_A_ROOM = 3


class ChainPlacer:
    def __init__(self, layout: PartialLayout, nodes: Sequence[int], count: int, rng: Rng) -> None:
        """`count` is how many of each room's templates are looked at."""
        self._layout, self._nodes, self._rng = layout, nodes, rng
        self._tries = 2 * len(nodes) + 4
        choices = [layout.graph.nodes[node].candidates for node in nodes]
        drawn = [islice(candidates.drawn(layout.uses, rng), count) for candidates in choices]
        # A lone room nearly always takes its first template, so the rest are drawn lazily.
        self._templates: list[Iterable[RoomTemplate]] = (
            [*drawn] if len(nodes) == 1 else [*map(list, drawn)]
        )
        sides = [choices[0].longest] if len(nodes) == 1 else [*map(longest_side, self._templates)]
        self._window = BitWindow(
            layout.cells, self._area(sides, sum(p.span for p in choices[1:]) // 2)
        )

    def place(self) -> bool:
        """All of its rooms, or none."""
        options = [self._open_options(0)] if len(self._nodes) == 1 else self._backward_pass()
        return bool(options) and self._place_from(0, options)

    def _area(self, sides: list[int], detour: int) -> Rect:
        graph, placed = self._layout.graph, self._layout.placed
        hosts = (other for node in self._nodes for other in graph.neighbours[node])
        rects = [placed[host].rect for host in hosts if host in placed]
        if len(rects) == 1:
            return rects[0].grown(sum(sides) + 1)
        return bounds_around(rects).grown(max(sides) + 1 + min(detour, _WIDEST_DETOUR * max(sides)))

    def _open_options(self, step: int) -> Options:
        """The positions that are free, and meet all its placed neighbours."""
        hosts = self._hosts(self._nodes[step])
        for template in self._templates[step]:
            if positions := self._meeting(template, self._window.free(template), hosts):
                yield template, positions

    def _backward_pass(self) -> list[Options]:
        window = self._window
        options: list[Options] = []
        ahead: DoorMasks | None = None
        for step in reversed(range(len(self._nodes))):
            viable = []
            offered: DoorMasks = {}
            for template, positions in self._open_options(step):
                if ahead is None:
                    entries = [positions] * len(template.runs)
                else:
                    onward = self._runs(template, *self._nodes[step : step + 2])
                    exits = [
                        positions & window.meeting(ahead, (run,))
                        if onward is template.runs or run in onward
                        else 0
                        for run in template.runs
                    ]
                    positions, entries = _union_and_others(exits)
                if positions:
                    viable.append((template, positions))
                    for run, others in zip(template.runs, entries, strict=True):
                        window.offer(offered, run, others)
            if not viable:
                return []
            options.append(viable)
            ahead = offered
        return options[::-1]

    def _place_from(self, step: int, options: list[Options]) -> bool:
        layout, node = self._layout, self._nodes[step]
        for room in islice(self._placements(step, options[step]), _TRIES_OF_A_ROOM):
            if self._tries <= 0:
                break
            self._tries -= 1
            if layout.add(room, self._rng):
                if step + 1 == len(self._nodes):
                    return True
                self._window.refresh()
                if self._place_from(step + 1, options):
                    return True
                layout.remove(node)
                self._window.refresh()
        return False

    def _placements(self, step: int, options: Options) -> Iterator[PlacedNode]:
        """For each template in turn, the best of a few of its positions."""
        window, node = self._window, self._nodes[step]
        hosts = self._hosts(node) if step else []
        scorer = PositionScorer(self._layout, node)
        for template, positions in options:
            if step:
                positions = self._meeting(template, positions, hosts) & window.free(template)
            if count := positions.bit_count():
                lowest = (positions & -positions).bit_length() - 1
                positions >>= lowest
                draws = dict.fromkeys(self._rng.below(count) for _ in range(scorer.sample_size))
                points = [window.point(lowest + nth_bit(positions, nth)) for nth in draws]
                yield PlacedNode(node, template, *scorer.best(template, points))

    def _hosts(self, node: int) -> list[DoorMasks]:
        placed, around = self._layout.placed, self._layout.graph.neighbours[node]
        hosts = (placed[other] for other in around if other in placed)
        return [
            self._window.doors_of(self._runs(host.template, host.id, node), host.x, host.y)
            for host in hosts
        ]

    def _runs(self, template: RoomTemplate, node: int, toward: int) -> Sequence[DoorRun]:
        """Those that may hold the door between these two, which a one-sided lock limits."""
        if ways := self._layout.graph.facings.get((node, toward)):
            return [run for run in template.runs if run.port.profile.facing in ways]
        return template.runs

    def _meeting(self, template: RoomTemplate, positions: int, hosts: list[DoorMasks]) -> int:
        for doors in hosts:
            positions = positions and positions & self._window.meeting(doors, template.runs)
        return positions


def _union_and_others(sets: list[int]) -> tuple[int, list[int]]:
    """The union of all, and for each the union of the others: a chain leaves by another wall."""
    once = twice = 0
    for each in sets:
        twice |= once & each
        once |= each
    return once, [once ^ each | twice for each in sets] if len(sets) > 1 else sets
