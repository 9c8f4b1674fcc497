"""One request, from its arrival to its last reply."""

import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from levelmill.model.errors import LevelmillError
from levelmill.model.project import Project
from levelmill_bridge.server import protocol

_CANCEL_GRACE_SECONDS = 1.0  # for cancelled work, before it is interrupted
_FRAMES_SHOWN = 6


class Interrupted(BaseException):
    """Not an Exception, so that a generator's own handlers let it pass."""


class CallContext(NamedTuple):
    project: Project
    progress: Callable[[str, float], None]


class Call(NamedTuple):
    args: type[msgspec.Struct]
    run: Callable[[Any, CallContext], object]
    # Slow calls queue apart from the rest, so that making the next level never stalls this one.
    slow: bool = False


class SessionContext(NamedTuple):
    """What a request needs from its session."""

    project: Project
    stage_seconds: float  # 0 for no limit
    send: Callable[[bytes], None]
    forget: Callable[[int], object]
    report_stuck: Callable[[], None]


class PendingRequest:
    def __init__(self, request_id: int, call: Call, args: object, session: SessionContext) -> None:
        self.id, self.is_slow, self.has_begun = request_id, call.slow, False
        self._call, self._args, self._session = call, args, session
        self._lock = threading.RLock()
        self._is_open = True
        self._stage = ""
        self._since: float | None = None  # when its stage began, or when it ended

    def run(self) -> None:
        with self._lock:
            if not self._is_open:
                return
            self.has_begun, self._since = True, time.monotonic()
        try:
            result = self._call.run(self._args, CallContext(self._session.project, self._progress))
            self.end(protocol.result_frame(self.id, result))
        except Interrupted:
            pass
        except LevelmillError as error:
            self.fail(error.code, error.message, **error.details())
        except BaseException:  # even sys.exit() must end this request alone
            self.fail("internal", traceback.format_exc())

    def fail(self, code: str, message: str, **details: object) -> None:
        self.end(protocol.error_frame(self.id, code, message, **details))

    def end(self, reply: bytes | None) -> None:
        """Only the first end counts."""
        with self._lock:
            if self._is_open:
                self._is_open, self._since = False, time.monotonic()
                self._session.forget(self.id)
                if reply:
                    self._session.send(reply)

    def is_overdue(self) -> bool:
        allowed = self._session.stage_seconds if self._is_open else _CANCEL_GRACE_SECONDS
        return self._since is not None and 0 < allowed < time.monotonic() - self._since

    def stop_at(self, stack: traceback.StackSummary) -> bool:
        """Ends an overdue request, and returns whether its thread may be interrupted here."""
        root = self._session.project.root
        own = [frame for frame in stack if _is_user_code(Path(frame.filename), root)]
        if not self._is_open:
            # A library that is interrupted while it loads may never load again.
            return bool(own) or not any(frame.name == "_find_and_load" for frame in stack)
        shown = "".join(traceback.format_list((own or stack)[-_FRAMES_SHOWN:])).rstrip()
        subject = f"The stage '{self._stage}'" if self._stage else "The request"
        location: dict[str, object] = {}
        if own:
            file = Path(own[-1].filename).relative_to(root).as_posix()
            location = {"file": f"res://{file}", "line": own[-1].lineno}
        self.fail(
            "timeout",
            f"{subject} was stopped after {self._session.stage_seconds:g} seconds. If it is no "
            "endless loop, raise the project setting levelmill/python/stage_seconds. "
            f"It was here:\n{shown}",
            **location,
        )
        return True

    def report_stuck(self) -> None:
        """Its thread has outlived the interruption."""
        self._session.report_stuck()

    def _progress(self, stage: str, done: float) -> None:
        with self._lock:
            if not self._is_open:
                raise Interrupted
            self._stage, self._since = stage, time.monotonic()
            self._session.send(protocol.progress_frame(self.id, stage, done))


def _is_user_code(file: Path, root: Path) -> bool:
    return file.is_relative_to(root) and "site-packages" not in file.parts
