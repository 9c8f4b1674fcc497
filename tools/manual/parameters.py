"""Every layout's and step's parameters, from their types."""

from levelmill.model.generator import Generator
from levelmill.recipes.builtin import LAYOUTS, STEPS
from levelmill.recipes.parameters import parameters_of
from levelmill_bridge.cli.describe import PARAMETER_HEADINGS, parameter_row
from manual import NOTICE

_INTRODUCTION = """\
# Parameters

A layout's parameter is set by its bare name, and a step's as `step.name`. Defaults are shown as
they are typed after `--set`. A [recipe](../guides/recipes-and-tables.md) may set its own;
`levelmill describe RECIPE` shows those.
"""


def page() -> str:
    parts = [NOTICE, _INTRODUCTION]
    for title, generators in (("Layouts", LAYOUTS), ("Steps", STEPS)):
        parts.append(f"{title}: {', '.join(f'[{name}](#{name})' for name in generators)}.\n")
    for generator in (*LAYOUTS.values(), *STEPS.values()):
        parts.append(_section(generator))
    return "\n".join(parts)


def _section(generator: Generator) -> str:
    facts = [generator.description, f"Version {generator.version}."]
    for verb, things in (("needs", generator.needs), ("gives", generator.gives)):
        if things:
            facts.append(f"It {verb} {', '.join(f'`{each}`' for each in sorted(things))}.")
    lines = [f"## {generator.name}", "", " ".join(facts)]
    if parameters := parameters_of(generator.params):
        lines += ["", _line(*map(str.lower, PARAMETER_HEADINGS)), "|---" * 4 + "|"]
        for name, default, allowed, meaning in map(parameter_row, parameters):
            lines.append(_line(f"`{name}`", default.replace(",", ", "), allowed, meaning))
    return "\n".join([*lines, ""])


def _line(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
