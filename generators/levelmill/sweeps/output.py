"""A sweep's files. Rows are written as they come, so that they outlive even a killed sweep."""

import csv
import re
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self

from levelmill.model.errors import ContentError
from levelmill.model.files import write_atomically
from levelmill.model.overwriting import OutputKind, check_output
from levelmill.preview.picture import PICTURE
from levelmill.sweeps.batches import finish
from levelmill.sweeps.report import extremes, report_page
from levelmill.sweeps.summary import Summary
from levelmill.sweeps.trials import Draw, SweepRequest, Trial, thumbnail

REPORT, TABLE, CONTACT_SHEET = "report.html", "seeds.csv", "contact_sheet.png"

_EXACT_NUMBER = re.compile(r"0|-?[1-9]\d{0,14}", re.ASCII)  # a spreadsheet keeps 15 digits
_NOT_READ_AS_TEXT = re.compile(r"\s*[=+\-@＝＋－＠.\d]|[\t\r]")

# A table that a spreadsheet saved again has lost these quotes, and may hold the user's notes.
_OWN_HEADINGS = re.compile(rb'\xef\xbb\xbf"seed","outcome",[^\n]*"code","cause","replay"\r?\n')
_OWN_PAGE = re.compile(rb"<!doctype html>\s.*<title>Sweep of .*<footer>levelmill ", re.DOTALL)
_KINDS = {
    REPORT: OutputKind("a report", lambda data: bool(_OWN_PAGE.match(data))),
    TABLE: OutputKind("a table of seeds", lambda data: bool(_OWN_HEADINGS.match(data))),
    CONTACT_SHEET: PICTURE,
}


class OutputFolder:
    def __init__(self, path: Path, summary: Summary) -> None:
        for name, kind in _KINDS.items():
            check_output(path / name, kind)
        self._path, self._summary = path, summary
        self._pictures: dict[str, bytes] = {}  # PNGs by seed
        self._open = ExitStack()
        self._table: Any = None  # opened late, so that a mistake leaves the last sweep's files

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def add(self, trial: Trial) -> None:
        self._begin()
        if trial.outcome == "skipped":
            return
        seed = int(trial.seed) if _EXACT_NUMBER.fullmatch(trial.seed) else _as_text(trial.seed)
        absent = 0 if trial.measures else ""
        values = [trial.measures.get(name, absent) for name in self._summary.measures]
        texts = trial.code, _as_text(trial.cause), self._summary.replay.command(trial.seed)
        self._table.writerow([seed, trial.outcome, *values, *texts])

    def draw(self, request: SweepRequest, draw: Draw, executor: Executor) -> None:
        """Makes the few results that are shown again, which is cheaper than drawing them all."""
        from levelmill.sweeps.contact_sheet import on_contact_sheet  # a browser has no Pillow

        shown = [trial for _, trial in extremes(self._summary)] + on_contact_sheet(self._summary)
        futures = {}
        try:
            with suppress(BrokenExecutor):
                for seed in dict.fromkeys(trial.seed for trial in shown):
                    futures[seed] = executor.submit(thumbnail, request, seed, draw)
            for future in futures.values():
                finish(future)
        finally:
            for seed, future in futures.items():
                # Some results, such as task boards, have no picture.
                if not future.cancel() and future.done() and not future.exception():
                    self._pictures[seed] = future.result()

    def finish(self) -> None:
        from levelmill.sweeps.contact_sheet import draw_contact_sheet

        self._begin()
        page = report_page(self._summary, self._pictures)
        write_atomically(self._path / REPORT, page.encode(errors="backslashreplace"))
        sheet = draw_contact_sheet(self._summary, self._pictures)
        write_atomically(self._path / CONTACT_SHEET, sheet)

    def _begin(self) -> None:
        if self._table:
            return
        if self._path.is_file():
            raise ContentError(f"A sweep writes into a folder, but {self._path} is a file.")
        try:
            self._path.mkdir(parents=True, exist_ok=True)
            # Excel needs the byte order mark to read UTF-8.
            file = (self._path / TABLE).open("w", 1, "utf-8-sig", "backslashreplace", newline="")
            self._table = csv.writer(self._open.enter_context(file), quoting=csv.QUOTE_NONNUMERIC)
            for stale in (REPORT, CONTACT_SHEET):
                (self._path / stale).unlink(missing_ok=True)
            # In a game, Godot would import the table as translations.
            if not any(each.name != TABLE for each in self._path.iterdir()):
                (self._path / ".gdignore").touch()
        except OSError as error:
            hint = " Is it open in a spreadsheet?" * isinstance(error, PermissionError)
            raise ContentError(f"Can't write {error.filename}: {error.strerror}.{hint}") from error
        self._table.writerow(
            ["seed", "outcome", *self._summary.measures, "code", "cause", "replay"]
        )


def _as_text(text: str) -> str:
    """The apostrophe keeps a spreadsheet from reading a formula, a date or a rounded number."""
    return f"'{text}" if _NOT_READ_AS_TEXT.match(text) else text
