"""What a sweep remembers. Every part has a bound, so that a million seeds take no more room."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from levelmill.sweeps.distribution import Distribution, format_number
from levelmill.sweeps.measures import TIME
from levelmill.sweeps.replay import Replay
from levelmill.sweeps.trials import Trial

_MAX_CAUSES = 40
_MAX_EXAMPLES = 5
_MAX_FOUND = 100
_OTHERS = "Other causes, which seeds.csv lists"
# A line's number tells causes apart; a room's or a cell's does not.
_NUMBERS = re.compile(r"(?<!line )(?<![\w.])-?\d+([.,]\d+)*")


@dataclass
class Cause:
    """The seeds whose messages differ only in their numbers."""

    text: str  # the first one's
    seeds: int = 0
    examples: list[Trial] = field(default_factory=list)


class Causes:
    def __init__(self) -> None:
        self._by_pattern: dict[str, Cause] = {}
        self._last: dict[str, Trial] = {}

    def __iter__(self) -> Iterator[Cause]:
        """The commonest first."""
        return iter(sorted(self._by_pattern.values(), key=lambda cause: -cause.seeds))

    def add(self, text: str, trial: Trial) -> None:
        pattern = _pattern_of(text, trial)
        if pattern not in self._by_pattern and len(self._by_pattern) >= _MAX_CAUSES:
            pattern = text = _OTHERS
        cause = self._by_pattern.setdefault(pattern, Cause(text))
        if self._last.get(pattern) is not trial:  # one result may give a warning for each room
            self._last[pattern] = trial
            cause.seeds += 1
            if len(cause.examples) < _MAX_EXAMPLES:
                cause.examples.append(trial)


@dataclass
class Summary:
    replay: Replay
    makes: str  # the type of the results
    where: Sequence[str] = ()
    require: Sequence[str] = ()
    measures: dict[str, Distribution] = field(default_factory=dict)  # of `ok` and `unmet` seeds
    outcomes: Counter[str] = field(default_factory=Counter)
    failures: Causes = field(default_factory=Causes)
    warnings: Causes = field(default_factory=Causes)
    found: list[Trial] = field(default_factory=list)  # the first hundred that were `ok`
    unseen: list[str] = field(default_factory=list)  # measures that conditions name and none had
    seconds: float = 0
    stopped: str = ""  # why it ended before its last seed, unless it had found enough

    @property
    def seeds(self) -> int:
        return self.outcomes.total()

    @property
    def failed(self) -> int:
        """Seeds that gave no result, or one that broke a requirement."""
        return self.outcomes["failed"] + self.outcomes["unmet"]

    def add(self, trial: Trial) -> None:
        self.outcomes[trial.outcome] += 1
        self.unseen = [name for name in self.unseen if name not in trial.measures]
        if trial.outcome == "skipped":
            return
        if trial.outcome != "ok":
            self.failures.add(trial.cause, trial)
        elif len(self.found) < _MAX_FOUND:
            self.found.append(trial)
        for warning in trial.warnings:
            self.warnings.add(warning, trial)
        if trial.measures:
            for name, distribution in self.measures.items():
                distribution.add(trial.measures.get(name, 0), trial)

    def headline(self) -> str:
        parts = [f"{self.outcomes['ok']:,} {'found' if self.where else 'ok'}"]
        words = {"skipped": "filtered out", "failed": "failed", "unmet": "broke a requirement"}
        parts += [f"{n:,} {word}" for key, word in words.items() if (n := self.outcomes[key])]
        return f"{self.replay.name}, {counted(self.seeds, 'seed')}: {', '.join(parts)}."

    def unseen_warnings(self) -> list[str]:
        """A misspelt kind counts as 0, which may meet a condition for the wrong reason."""
        if self.seeds == self.outcomes["failed"]:
            return []
        return [f"No result had any '{name}'. Is it spelt right?" for name in self.unseen]

    def __str__(self) -> str:
        lines = [self.headline(), self.stopped, *self.unseen_warnings()]
        if (time := self.measures[TIME]).seeds:
            shares = [
                f"{share}% within {format_number(time.percentile(share))}" for share in (50, 99)
            ]
            lines.append(
                f"Time in ms: {', '.join(shares)}, the slowest {format_number(time.maximum)}."
            )
        for cause in self.failures:
            first = cause.examples[0]
            lines.append(f"\n{counted(cause.seeds, 'seed')}: {cause.text}")
            lines += [f"    {line}" for line in first.details.splitlines()]
            lines.append(f"    {self.replay.command(first.seed)}")
        return "\n".join(filter(None, lines))


def _pattern_of(text: str, trial: Trial) -> str:
    if text != trial.cause or trial.code not in ("check", "condition", "crash"):
        return _NUMBERS.sub("#", text)
    # One assertion is one cause, whatever values it shows.
    return text.partition(": ")[0] if trial.code == "check" else text


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
