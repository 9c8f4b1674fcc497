"""Places a chain of rooms, each linked to the next and to whichever neighbours are placed.

Working back from the chain's far end gives, for each room and form, every position from which
the rest can still be placed round all obstacles. Going forward through those sets then closes a
loop at the first try, unless the chain gets in its own way.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from levelmill.layouts.graph.bit_window import Places, Window, nth_bit
from levelmill.layouts.graph.doors import Spot
from levelmill.layouts.graph.partial_layout import Site
from levelmill.layouts.graph.scoring import Taste
from levelmill.layouts.graph.templates import Form, longest_side
from levelmill.model.geometry import Rect, bounds_round
from levelmill.model.rng import Rng

Options: TypeAlias = Iterable[tuple[Form, int]]

_WIDEST_DETOUR = 4  # in rooms, to either side of the chain's ends
_TRIES_OF_A_ROOM = 3


class Chain:
    def __init__(self, site: Site, nodes: Sequence[int], forms: int, rng: Rng) -> None:
        """`forms` is how many of each room's forms are looked at."""
        self._site, self._nodes, self._rng = site, nodes, rng
        self._tries = 2 * len(nodes) + 4
        pools = [site.network.nodes[node].pool for node in nodes]
        drawn = [islice(pool.drawn(site.uses, rng), forms) for pool in pools]
        # A lone room nearly always takes its first form, so no more are drawn until it needs them.
        self._forms: list[Iterable[Form]] = [*drawn] if len(nodes) == 1 else [*map(list, drawn)]
        sides = [pools[0].longest] if len(nodes) == 1 else [*map(longest_side, self._forms)]
        self._window = Window(site.cells, self._area(sides, sum(p.span for p in pools[1:]) // 2))

    def place(self) -> bool:
        """All of its rooms, or none."""
        options = [self._open_options(0)] if len(self._nodes) == 1 else self._looking_ahead()
        return bool(options) and self._place_from(0, options)

    def _area(self, sides: list[int], detour: int) -> Rect:
        network, spots = self._site.network, self._site.spots
        hosts = (other for node in self._nodes for other in network.neighbours[node])
        rects = [spots[host].rect for host in hosts if host in spots]
        if len(rects) == 1:
            return rects[0].grown(sum(sides) + 1)
        return bounds_round(rects).grown(max(sides) + 1 + min(detour, _WIDEST_DETOUR * max(sides)))

    def _open_options(self, step: int) -> Options:
        """The positions that are free, and meet all its placed neighbours."""
        hosts = self._hosts(self._nodes[step])
        for form in self._forms[step]:
            if positions := self._meeting(form, self._window.free(form), hosts):
                yield form, positions

    def _looking_ahead(self) -> list[Options]:
        window = self._window
        options: list[Options] = []
        ahead: Places | None = None
        for step in reversed(range(len(self._nodes))):
            viable = []
            offered: Places = {}
            for form, positions in self._open_options(step):
                if ahead is None:
                    entries = [positions] * len(form.runs)
                else:
                    exits = [positions & window.meeting(ahead, (run,)) for run in form.runs]
                    positions, entries = _union_and_others(exits)
                if positions:
                    viable.append((form, positions))
                    for run, others in zip(form.runs, entries, strict=True):
                        window.offer(offered, run, others)
            if not viable:
                return []
            options.append(viable)
            ahead = offered
        return options[::-1]

    def _place_from(self, step: int, options: list[Options]) -> bool:
        site, node = self._site, self._nodes[step]
        for spot in islice(self._spots(step, options[step]), _TRIES_OF_A_ROOM):
            if self._tries <= 0:
                break
            self._tries -= 1
            if site.add(node, spot, self._rng):
                if step + 1 == len(self._nodes):
                    return True
                self._window.look_again()
                if self._place_from(step + 1, options):
                    return True
                site.remove(node)
                self._window.look_again()
        return False

    def _spots(self, step: int, options: Options) -> Iterator[Spot]:
        """For each form in turn, the best of a few of its positions."""
        window, node = self._window, self._nodes[step]
        hosts = self._hosts(node) if step else []
        taste = Taste(self._site, node)
        for form, positions in options:
            if step:
                positions = self._meeting(form, positions, hosts) & window.free(form)
            if count := positions.bit_count():
                lowest = (positions & -positions).bit_length() - 1
                positions >>= lowest
                draws = dict.fromkeys(self._rng.below(count) for _ in range(taste.choosiness))
                points = [window.point(lowest + nth_bit(positions, nth)) for nth in draws]
                yield Spot(form, *taste.best(form, points))

    def _hosts(self, node: int) -> list[Places]:
        spots, around = self._site.spots, self._site.network.neighbours[node]
        return [self._window.places_of(*spots[other]) for other in around if other in spots]

    def _meeting(self, form: Form, positions: int, hosts: list[Places]) -> int:
        for places in hosts:
            positions = positions and positions & self._window.meeting(places, form.runs)
        return positions


def _union_and_others(sets: list[int]) -> tuple[int, list[int]]:
    """The union of all, and for each the union of the others: a chain leaves by another wall."""
    once = twice = 0
    for each in sets:
        twice |= once & each
        once |= each
    return once, [once ^ each | twice for each in sets] if len(sets) > 1 else sets
