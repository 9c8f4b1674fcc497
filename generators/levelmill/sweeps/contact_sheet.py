"""A sweep's first results side by side, in one picture."""

import io
import math
import textwrap
from collections.abc import Mapping

from PIL import Image, ImageDraw

from levelmill.preview.colours import EXIT, INK, PAPER, mixed
from levelmill.preview.page import MARGIN, drawable_text, font
from levelmill.preview.picture import png_of
from levelmill.sweeps.distribution import format_number
from levelmill.sweeps.measures import TIME
from levelmill.sweeps.summary import Summary
from levelmill.sweeps.trials import THUMBNAIL_PIXELS, Trial

_MAX_SHOWN = 24
_MAX_FAILURES = 6
_COLUMNS = 6
_HEADING, _CAPTION = 44, 46
_MIN_HEIGHT = 110
_DIM = mixed(PAPER, INK, 0.35)


def on_contact_sheet(summary: Summary) -> list[Trial]:
    """The trials that need a picture."""
    return [trial for trial in _shown(summary) if trial.measures]


def draw_contact_sheet(summary: Summary, pictures: Mapping[str, bytes]) -> bytes:
    trials = _shown(summary)
    images = {seed: Image.open(io.BytesIO(png)) for seed, png in pictures.items()}
    height = max([_MIN_HEIGHT, *(images[t.seed].height for t in trials if t.seed in images)])
    across, down = THUMBNAIL_PIXELS + MARGIN, height + _CAPTION + MARGIN
    columns, rows = max(3, min(_COLUMNS, len(trials))), math.ceil(len(trials) / _COLUMNS)
    sheet = Image.new("RGB", (columns * across + MARGIN, _HEADING + rows * down + MARGIN), INK)
    pen = ImageDraw.Draw(sheet)
    pen.text((MARGIN, MARGIN), _fitted(summary.headline(), 18, sheet.width), PAPER, font(18))
    for index, trial in enumerate(trials):
        x, y = MARGIN + index % _COLUMNS * across, _HEADING + 8 + index // _COLUMNS * down
        if image := images.get(trial.seed):
            sheet.paste(image, (x, y + height - image.height))
        else:
            pen.rectangle((x, y, x + THUMBNAIL_PIXELS, y + height), mixed(INK, PAPER, 0.08))
            cause_lines = textwrap.wrap(
                drawable_text(trial.cause), 36, max_lines=(height - 16) // 17
            )
            lines = cause_lines or _highlights(summary, trial)
            pen.multiline_text((x + 10, y + 10), "\n".join(lines), PAPER, font(12), spacing=5)
        is_ok = trial.outcome == "ok"
        title = f"seed {trial.seed}" + ("" if is_ok else f": {trial.outcome}")
        colour = PAPER if is_ok else mixed(EXIT, PAPER, 0.3)
        pen.text((x, y + height + 6), _fitted(title, 15, across), colour, font(15))
        figures = ", ".join(_highlights(summary, trial)[:3])
        pen.text((x, y + height + 26), _fitted(figures, 12, across), _DIM, font(12))
    return png_of(sheet)


def _shown(summary: Summary) -> list[Trial]:
    failures = [cause.examples[0] for cause in summary.failures][:_MAX_FAILURES]
    return summary.found[: _MAX_SHOWN - len(failures)] + failures


def _highlights(summary: Summary, trial: Trial) -> list[str]:
    return [
        f"{name.replace('_', ' ')} {format_number(trial.measures[name])}"
        for name, distribution in summary.measures.items()
        if distribution.varies and name != TIME and name in trial.measures
    ][:5]


def _fitted(text: str, size: int, width: int) -> str:
    line = " ".join(drawable_text(text[:200]).split())
    while font(size).getlength(line) > width - MARGIN:
        line = line[:-4] + "..."
    return line
