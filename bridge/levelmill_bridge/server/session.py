"""One client's handshake, requests and cancels: bytes in, bytes out, no sockets and no threads."""

import platform
import threading
from collections.abc import Callable
from typing import Protocol

import msgspec

from levelmill.model.errors import LevelmillError, unknown_name
from levelmill.model.project import Project
from levelmill.version import __version__
from levelmill_bridge.server import protocol
from levelmill_bridge.server.protocol import ProtocolError, Request
from levelmill_bridge.server.request import Call, PendingRequest, SessionContext

_STUCK = "A generator could not be stopped, so Python had to be left in the middle of this request."


def _calls() -> dict[str, Call]:
    """The generators load after the handshake, so that the game hears soon that Python works."""
    from levelmill_bridge.server.calls import CALLS

    return CALLS


class VersionError(LevelmillError):
    code = "version"


class Executor(Protocol):
    """How a session's work is run."""

    def submit(self, request: PendingRequest) -> None:
        """Calls `request.run()`, now or later."""

    def preload(self, load: Callable[[], object]) -> None:
        """May call `load` ahead of the first request."""


class InlineExecutor:
    """Runs each request as it arrives, for where there are no threads. Progress still goes out,
    but only ending the interpreter stops a request that has begun."""

    def submit(self, request: PendingRequest) -> None:
        request.run()

    def preload(self, load: Callable[[], object]) -> None:
        load()


class Session:
    """Each request gets exactly one last reply: a result or an error. `send` takes whole frames,
    and `hang_up` is called after an error that ends the connection."""

    def __init__(
        self,
        project: Project,
        send: Callable[[bytes], None],
        executor: Executor,
        hang_up: Callable[[], None] = lambda: None,
    ) -> None:
        self._project, self._send, self._executor, self._hang_up = project, send, executor, hang_up
        self._reader: protocol.RequestReader | None = protocol.RequestReader()  # until it fails
        self._context: SessionContext | None = None  # until the handshake
        self._open: dict[int, PendingRequest] = {}
        self._is_closed = False
        self._lock = threading.Lock()

    def feed(self, data: bytes) -> bool:
        """Takes the client's bytes, split anywhere. Returns False once they can't be read."""
        try:
            for request in self._reader.feed(data) if self._reader else ():
                self._handle(request)
        except LevelmillError as error:
            self._abort(error)
        return self._reader is not None

    def feed_eof(self) -> None:
        if self._reader and self._reader.is_within_frame:
            self._abort(ProtocolError("The connection ended in the middle of a frame."))

    def close(self) -> list[int]:
        """Drops every open request, and returns the ids of those that had begun to run."""
        with self._lock:
            self._is_closed, dropped = True, self._open.copy()
        for pending in dropped.values():
            pending.end(None)
        return [request_id for request_id, pending in dropped.items() if pending.has_begun]

    def _abort(self, error: LevelmillError) -> None:
        self._reader = None
        self.close()
        self._send(protocol.error_frame(protocol.NO_REQUEST, error.code, error.message))
        self._hang_up()

    def _handle(self, request: Request) -> None:
        """A ping or a cancel is answered here, and so never waits behind queued work."""
        try:
            if request.call == "hello":
                self._send(protocol.result_frame(request.id, self._hello(request)))
                self._executor.preload(_calls)
            elif self._context is None:
                raise ProtocolError("The first request must be 'hello'.")
            elif request.call in ("ping", "cancel"):
                if request.call == "cancel":
                    self._cancel(request.args.get("request"))
                self._send(protocol.result_frame(request.id, {}))
            else:
                self._begin(request, self._context)
        except LevelmillError as error:
            self._send(protocol.error_frame(request.id, error.code, error.message))

    def _hello(self, request: Request) -> dict[str, object]:
        # A client that is not the add-on may leave its version out.
        version = request.args.get("version", __version__)
        theirs = request.args.get("protocol")
        if theirs != protocol.PROTOCOL or version != __version__:
            raise VersionError(
                f"The add-on is version {version} (protocol {theirs}), but the Python package is "
                f"{__version__} (protocol {protocol.PROTOCOL}). Run 'levelmill install' on the "
                "project, so that the add-on matches the package."
            )
        seconds = request.args.get("stage_seconds", 0)
        if not isinstance(seconds, int | float):
            raise ProtocolError("'stage_seconds' must be a number.")
        self._context = SessionContext(
            self._project, seconds, self._send, self._open.pop, self._report_stuck
        )
        python = platform.python_version()
        return {"protocol": protocol.PROTOCOL, "version": __version__, "python": python}

    def _begin(self, request: Request, context: SessionContext) -> None:
        calls = _calls()
        if request.call not in calls:
            raise ProtocolError(unknown_name("call", request.call, [*calls, "ping", "cancel"]))
        call = calls[request.call]
        try:
            args = msgspec.convert(request.args, call.args)
        except msgspec.ValidationError as error:
            raise ProtocolError(f"The args of '{request.call}' are wrong: {error}.") from None
        with self._lock:
            if request.id in self._open:
                raise ProtocolError(f"Request {request.id} is still running. Use a new id.")
            if self._is_closed:
                return
            pending = self._open[request.id] = PendingRequest(request.id, call, args, context)
        self._executor.submit(pending)

    def _cancel(self, request_id: object) -> None:
        if not isinstance(request_id, int):
            raise ProtocolError("'cancel' needs the id of a request as its arg 'request'.")
        if pending := self._open.get(request_id):
            pending.fail("cancelled", "It was cancelled.")

    def _report_stuck(self) -> None:
        """Only a new process is rid of the work, and starting one is up to the client."""
        self._send(protocol.error_frame(protocol.NO_REQUEST, "stuck", _STUCK, begun=self.close()))
        self._hang_up()
