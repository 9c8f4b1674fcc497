"""The forms that one room may take."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from levelmill.layouts.graph.forms import Form, longest_side
from levelmill.layouts.prefabs.attaching import weight_of
from levelmill.model.pieces import CORRIDOR, Piece
from levelmill.model.rng import Rng


class Pool:
    def __init__(self, pieces: list[list[Form]]) -> None:
        """`pieces` holds the forms of each piece."""
        self.pieces = pieces
        self.forms = [form for forms in pieces for form in forms]
        spans = sorted(forms[0].span for forms in pieces)
        self.span = spans[len(spans) // 2]
        self.longest = longest_side(self.forms)
        self.sorts = frozenset(run.sort for form in self.forms for run in form.runs)
        self.mates = frozenset(run.mate for form in self.forms for run in form.runs)

    def drawn(self, uses: Counter[Piece], rng: Rng) -> Iterator[Form]:
        """Every form once. Heavy pieces come sooner, and those that the level has already later."""
        left = [
            list(forms)
            for forms in self.pieces
            if (most := forms[0].piece.most_count) is None or uses[forms[0].piece] < most
        ]
        weights = [_weight(forms[0], uses) for forms in left]
        while left:
            sums = list(accumulate(weights))
            place = min(bisect_right(sums, rng.fraction() * sums[-1]), len(left) - 1)
            forms = left[place]
            yield forms.pop(rng.below(len(forms)))
            if not forms:
                del left[place], weights[place]


def _weight(form: Form, uses: Counter[Piece]) -> float:
    """Nobody minds meeting the same corridor again."""
    repeats = 0 if form.piece.kind == CORRIDOR else uses[form.piece]
    return weight_of(form.part) / (1 + repeats) ** 2
