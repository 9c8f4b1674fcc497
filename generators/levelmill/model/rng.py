"""Random numbers that never change.

numpy promises PCG64's raw stream across versions, but not its sampling, and neither does `random`.
So all sampling is done here, with integers and exactly rounded float arithmetic alone.
"""

import hashlib
import math
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from levelmill.model.errors import ParameterError, shorten

T = TypeVar("T")
Seed: TypeAlias = int | str

_WORD = 1 << 64
_BLOCK = 64
_EXACT_FLOATS = 1 << 53


def seed_text(seed: object) -> str:
    """The one spelling of a seed, so that 7 equals "7" and an accent is the same everywhere."""
    if isinstance(seed, str):
        # Bytes that a terminal could not decode arrive as lone surrogates, which can't be stored.
        return unicodedata.normalize("NFC", seed.encode("utf-8", "backslashreplace").decode())
    if isinstance(seed, float) and seed.is_integer() and abs(seed) <= _EXACT_FLOATS:
        return str(int(seed))  # Godot's JSON turns integers into floats
    if isinstance(seed, bool) or not isinstance(seed, int | np.integer):
        raise ParameterError(f"A seed is a whole number or text, not {shorten(repr(seed))}.")
    if not -(_WORD // 2) <= int(seed) < _WORD // 2:
        raise ParameterError("The seed does not fit a signed 64-bit integer. Pass it as text.")
    return str(int(seed))


class Rng:
    """One stream of random numbers, named by a seed and a path of labels."""

    def __init__(self, seed: Seed, *, _parent: bytes = b"") -> None:
        text = seed_text(seed).encode()
        self._key = hashlib.blake2b(text, digest_size=16, key=_parent).digest()
        self._source: np.random.PCG64 | None = None
        self._words: list[int] = []
        self._uses = [0]  # shared with every stream that derives from this one

    def derive(self, *labels: Seed) -> "Rng":
        """An independent stream that depends on the labels, and not on what was drawn here."""
        child = self
        for label in labels:
            child = Rng(label, _parent=child._key)
            child._uses = self._uses
        return child

    def as_seed(self) -> str:
        """A seed for another request that belongs to this stream, such as a house's interior."""
        self._uses[0] += 1
        return str(int.from_bytes(self._key[:8], "little", signed=True))

    def count_work(self, blocks: int) -> None:
        """For a search that draws little. Retries are limited by the blocks that were drawn."""
        self._uses[0] += blocks

    def below(self, bound: int) -> int:
        """An even draw from 0 to bound - 1. The bound may be of any size."""
        if bound < 1:
            raise ValueError(f"Can't draw a number below {bound}.")
        if bound <= _WORD:  # the usual case, kept short because generators spend their time here
            fair = _WORD - _WORD % bound
            while (value := self._words.pop() if self._words else self._word()) >= fair:
                pass
            return value % bound
        extra_words = (bound - 1).bit_length() // 64
        span = _WORD << (64 * extra_words)
        fair = span - span % bound
        while True:
            value = self._word()
            for _ in range(extra_words):
                value = value << 64 | self._word()
            if value < fair:
                return value % bound

    def between(self, least: int, most: int) -> int:
        """An even draw that includes both ends."""
        return least + self.below(most - least + 1)

    def fraction(self) -> float:
        """An even draw from 0 up to, but never, 1."""
        return ((self._words.pop() if self._words else self._word()) >> 11) / _EXACT_FLOATS

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def weighted(self, options: Sequence[T], weights: Sequence[float]) -> T:
        """One option, in proportion to its weight. A weight of 0 is never drawn."""
        candidates = [pair for pair in zip(options, weights, strict=True) if pair[1] > 0]
        if not candidates:
            raise ValueError("Can't draw when no weight is above 0.")
        # The built-in sum() rounds differently since Python 3.12.
        remaining = self.fraction() * math.fsum(weight for _, weight in candidates)
        for option, weight in candidates:
            remaining -= weight
            if remaining < 0:
                return option
        return candidates[-1][0]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        result = list(options)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result

    def grid_below(self, bound: int, *shape: int) -> NDArray[np.int32]:
        """An array of draws from 0 to bound - 1, even to within bound / 2**32."""
        high_halves = self._raw(math.prod(shape)) >> np.uint64(32)
        return ((high_halves * np.uint64(bound)) >> np.uint64(32)).astype(np.int32).reshape(shape)

    def grid_chance(self, probability: float, *shape: int) -> NDArray[np.bool_]:
        """An array in which each cell is set with the given probability."""
        scale = 1 << 24
        return self.grid_below(scale, *shape) < round(probability * scale)

    def _word(self) -> int:
        if not self._words:
            self._words = self._raw(_BLOCK).tolist()
        return self._words.pop()

    def _raw(self, count: int) -> NDArray[np.uint64]:
        if self._source is None:  # late, because many streams only derive others
            self._source = np.random.PCG64(int.from_bytes(self._key, "little"))
        self._uses[0] += 1
        return self._source.random_raw(count)


def has_drawn(rng: Rng) -> bool:
    """From this very stream. What is derived from it begins afresh each time."""
    return rng._source is not None


def counted(rng: Rng) -> tuple[Rng, Callable[[], int]]:
    """The same stream afresh, and how many blocks it and those derived from it have drawn."""
    fresh = Rng(0)
    fresh._key = rng._key
    return fresh, lambda: fresh._uses[0]
