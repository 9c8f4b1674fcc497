"""A sweep as one HTML page, which loads nothing and runs no script."""

import base64
import re
from collections.abc import Iterable, Mapping
from importlib import resources
from typing import TypeAlias
from xml.etree.ElementTree import Element, tostring

from levelmill.sweeps.distribution import Bar, Distribution, format_number
from levelmill.sweeps.measures import DESCRIPTIONS, TIME
from levelmill.sweeps.summary import Cause, Summary, counted
from levelmill.sweeps.trials import Trial
from levelmill.version import __version__

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_ALWAYS_CHARTED = ("rooms", "loops", "dead_ends", "route_length", "loot")
_MAX_EXTREME_MEASURES = 5
Child: TypeAlias = Element | str | None

_MAX_TICKS = 7


def extremes(summary: Summary) -> list[tuple[str, Trial]]:
    """Both ends of the first measures that vary, and of those that only a condition names."""
    varied = [name for name, values in summary.measures.items() if values.varies and name != TIME]
    ends = []
    for name in dict.fromkeys(varied[:_MAX_EXTREME_MEASURES] + [n for n in varied if "." in n]):
        values = summary.measures[name]
        ends.append(
            (
                f"Lowest {_readable(name)}: {format_number(values.minimum)}",
                values.lowest,
            )
        )
        ends.append(
            (
                f"Highest {_readable(name)}: {format_number(values.maximum)}",
                values.highest,
            )
        )
    time = summary.measures[TIME]
    ends.append((f"Slowest: {format_number(time.maximum)} ms", time.highest))
    return [(title, trial) for title, trial in ends if trial]


def report_page(summary: Summary, pictures: Mapping[str, bytes]) -> str:
    title = f"Sweep of {summary.replay.name}"
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        _tag("meta", **{"http-equiv": "Content-Security-Policy", "content": _POLICY}),
        Element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("title", title),
        _tag("style", resources.files(__package__).joinpath("report.css").read_text("utf-8")),
    )
    ends = [_extreme(name, trial, summary, pictures) for name, trial in extremes(summary)]
    body = _tag(
        "body",
        _tag("header", _tag("h1", title), _request(summary)),
        *(_tag("p.notice", text) for text in (summary.stopped, *summary.unseen_warnings()) if text),
        _totals(summary),
        _section("Failures by cause", [_cause(cause, summary) for cause in summary.failures]),
        _section("Seeds found", _found(summary)),
        _section("Warnings", [_cause(cause, summary) for cause in summary.warnings], "warnings"),
        _section("Measures", _charts(summary), "charts"),
        _section("The most extreme", ends, "cards"),
        _tag("footer", f"levelmill {__version__}. Click a command to select it."),
    )
    return "<!doctype html>\n" + tostring(
        _tag("html", head, body, lang="en"), "unicode", method="html"
    )


def _section(title: str, parts: Iterable[Child], style: str = "list") -> Child:
    content = _tag(f"div.{style}", *parts)
    return _tag("section", _tag("h2", title), content) if len(content) else None


def _request(summary: Summary) -> Element:
    terms = [f"{key} = {value}" for key, value in summary.replay.settings.items()]
    terms += [f"where {text}" for text in summary.where]
    terms += [f"require {text}" for text in summary.require]
    return _tag("p.terms", *(_tag("span", term) for term in terms or ["the recipe's own settings"]))


def _totals(summary: Summary) -> Element:
    outcomes, time = summary.outcomes, summary.measures[TIME]
    totals = [
        ("", f"{summary.seeds:,}", f"seeds in {format_number(summary.seconds)} s"),
        ("good", f"{outcomes['ok']:,}", "found" if summary.where else "ok"),
        ("bad" * bool(outcomes["failed"]), f"{outcomes['failed']:,}", "failed"),
    ]
    if summary.require or outcomes["unmet"]:
        totals.append(("bad" * bool(outcomes["unmet"]), f"{outcomes['unmet']:,}", "unmet"))
    if time.seeds:
        shares = {"median": 50, "90th percentile": 90, "99th percentile": 99, "slowest": 100}
        totals += [
            ("", f"{format_number(time.percentile(p))} ms", name) for name, p in shares.items()
        ]
    tiles = (_tag(f"div.{style}", _tag("b", value), name) for style, value, name in totals)
    return _tag("div.totals", *tiles)


def _cause(cause: Cause, summary: Summary) -> Element:
    share = f"{counted(cause.seeds, 'seed')} ({format_number(100 * cause.seeds / summary.seeds)}%)"
    first, more = cause.examples[0], cause.seeds - len(cause.examples)
    return _tag(
        "article",
        _tag("h3", share, _tag("small", first.code) if first.cause == cause.text else None),
        _tag("p.message", cause.text),
        _tag("pre", first.details) if "\n" in first.details else None,
        *(_command(trial, summary, trial.code == "condition") for trial in cause.examples),
        _tag("p.aside", f"and {more:,} more; seeds.csv has a row for each") if more else None,
    )


def _command(trial: Trial, summary: Summary, with_values: bool = False) -> Element:
    line = _tag("p", _code(summary.replay.command(trial.seed)))
    return _tag("div.commands", line, _tag("p.aside", trial.details) if with_values else None)


def _found(summary: Summary) -> list[Child]:
    if not (summary.where and summary.found):
        return []
    more = summary.outcomes["ok"] - len(summary.found)
    seeds = _tag("p.terms", *(_tag("span", trial.seed) for trial in summary.found))
    return [seeds, _tag("p.aside", f"and {more:,} more in seeds.csv") if more else None]


def _charts(summary: Summary) -> list[Child]:
    distributions = {name: values for name, values in summary.measures.items() if values.seeds}
    same = {n: s for n, s in distributions.items() if not s.varies and n not in _ALWAYS_CHARTED}
    listed = ", ".join(
        f"{_readable(name)} {format_number(each.maximum)}" for name, each in same.items()
    )
    described = {TIME: "Milliseconds to make and prove one", **DESCRIPTIONS.get(summary.makes, {})}
    return [
        *(_chart(n, s, described.get(n, "")) for n, s in distributions.items() if n not in same),
        _tag("p.aside", f"The same in every result: {listed}.") if same else None,
    ]


def _chart(name: str, values: Distribution, description: str) -> Element:
    figures = (
        f"{format_number(values.minimum)} to {format_number(values.maximum)}, "
        f"median {format_number(values.percentile(50))}, mean {format_number(values.mean)}"
    )
    return _tag(
        "article",
        _tag("h3", name, _tag("small", description)),
        _histogram(values),
        _tag(
            "p.aside",
            figures if values.varies else f"always {format_number(values.maximum)}",
        ),
    )


def _extreme(title: str, trial: Trial, summary: Summary, pictures: Mapping[str, bytes]) -> Element:
    source = "data:image/png;base64," + base64.b64encode(pictures.get(trial.seed, b"")).decode()
    picture = _tag("div.picture", _tag("img", src=source, alt=f"Seed {trial.seed}"))
    return _tag(
        "article",
        picture if trial.seed in pictures else None,
        _tag("h3", title, _tag("small", f"seed {trial.seed}")),
        _command(trial, summary),
    )


def _readable(name: str) -> str:
    return name if "." in name else name.replace("_", " ")


def _tag(name: str, *children: Child, **attributes: str) -> Element:
    """`name` may end in a class, as in `p.note`. A child that is None is left out."""
    name, _, style = name.partition(".")
    element = Element(name, attributes | ({"class": style} if style else {}))
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif child and len(element):
            element[-1].tail = (element[-1].tail or "") + child
        elif child:
            element.text = (element.text or "") + child
    return element


def _code(command: str) -> Element:
    """Each option is kept whole, or a line would break between its dashes and its name."""
    parts = re.split(r"(--\w+)", command)
    return _tag("code", *(_tag("span", part) if part[:2] == "--" else part for part in parts))


def _histogram(values: Distribution) -> Element:
    bars = values.bars()
    tallest = max(bar.seeds for bar in bars)
    every = -(-len(bars) // _MAX_TICKS)
    columns = [
        _tag(
            "div",
            _tag("i", style=f"height:{max(100 * bar.seeds / tallest, 1.5 * bool(bar.seeds)):.1f}%"),
            _tag("span", format_number(bar.low)) if index % every == 0 else None,
            title=f"{_range_of(bar, values)}: {counted(bar.seeds, 'seed')}",
        )
        for index, bar in enumerate(bars)
    ]
    is_exact = values.is_whole and bars[0].high - bars[0].low == 1
    scale = _tag("b", counted(tallest, "seed"))
    return _tag("div.bars exact" if is_exact else "div.bars", *columns, scale)


def _range_of(bar: Bar, values: Distribution) -> str:
    last = bar.high - 1 if values.is_whole else bar.high
    return (
        format_number(bar.low)
        if last == bar.low
        else f"{format_number(bar.low)} to {format_number(last)}"
    )
