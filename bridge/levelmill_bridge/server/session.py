"""One client's conversation: the handshake, its requests and their cancelling. No sockets."""

import platform
import threading
from collections.abc import Callable

import msgspec

from levelmill.model.errors import LevelmillError, unknown_name
from levelmill.model.project import Project
from levelmill.version import __version__
from levelmill_bridge.server import protocol
from levelmill_bridge.server.protocol import ProtocolError, Request
from levelmill_bridge.server.request import Call, Desk, Ticket
from levelmill_bridge.server.work_queue import in_background

_STUCK = "A generator could not be stopped, so Python had to be left in the middle of this request."


def _calls() -> dict[str, Call]:
    """The generators load after the handshake, so that the game hears soon that Python works."""
    from levelmill_bridge.server.calls import CALLS

    return CALLS


class VersionError(LevelmillError):
    code = "version"


class Session:
    """Each request gets exactly one last reply: a result or an error."""

    def __init__(
        self,
        project: Project,
        send: Callable[[bytes], None],
        queue: Callable[[Call, Ticket], None],
        hang_up: Callable[[], None] = lambda: None,
    ) -> None:
        self._project, self._send, self._queue, self._hang_up = project, send, queue, hang_up
        self._desk: Desk | None = None  # until the handshake
        self._open: dict[int, Ticket] = {}
        self._is_closed = False
        self._lock = threading.Lock()

    def handle(self, request: Request) -> None:
        """Answers at once, or queues the work. It never waits, so a ping or a cancel never does."""
        try:
            if request.call == "hello":
                self._send(protocol.result_frame(request.id, self._hello(request)))
                in_background(_calls)
            elif self._desk is None:
                raise ProtocolError("The first request must be 'hello'.")
            elif request.call in ("ping", "cancel"):
                if request.call == "cancel":
                    self._cancel(request.args.get("request"))
                self._send(protocol.result_frame(request.id, {}))
            else:
                self._begin(request, self._desk)
        except LevelmillError as error:
            self._send(protocol.error_frame(request.id, error.code, error.message))

    def close(self) -> list[int]:
        """Drops every open request, and returns the ids of those that had begun to run."""
        with self._lock:
            self._is_closed, tickets = True, self._open.copy()
        for ticket in tickets.values():
            ticket.end(None)
        return [request_id for request_id, ticket in tickets.items() if ticket.has_begun]

    def _hello(self, request: Request) -> dict[str, object]:
        # A client that is not the add-on may leave its version out.
        version = request.args.get("version", __version__)
        spoken = request.args.get("protocol")
        if spoken != protocol.PROTOCOL or version != __version__:
            raise VersionError(
                f"The add-on is version {version} (protocol {spoken}), but the Python package is "
                f"{__version__} (protocol {protocol.PROTOCOL}). Run 'levelmill install' on the "
                "project, so that the add-on matches the package."
            )
        seconds = request.args.get("stage_seconds", 0)
        if not isinstance(seconds, int | float):
            raise ProtocolError("'stage_seconds' must be a number.")
        self._desk = Desk(self._project, seconds, self._send, self._open.pop, self._report_stuck)
        python = platform.python_version()
        return {"protocol": protocol.PROTOCOL, "version": __version__, "python": python}

    def _begin(self, request: Request, desk: Desk) -> None:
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
            ticket = self._open[request.id] = Ticket(request.id, call, args, desk)
        self._queue(call, ticket)

    def _cancel(self, request_id: object) -> None:
        if not isinstance(request_id, int):
            raise ProtocolError("'cancel' needs the id of a request as its arg 'request'.")
        if ticket := self._open.get(request_id):
            ticket.fail("cancelled", "It was cancelled.")

    def _report_stuck(self) -> None:
        """Only a new process is rid of the work, and starting one is up to the client."""
        self._send(protocol.error_frame(protocol.NO_REQUEST, "stuck", _STUCK, begun=self.close()))
        self._hang_up()
