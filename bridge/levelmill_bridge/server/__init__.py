"""The loopback server, and the child process that hosts it."""

import argparse
import contextlib
import faulthandler
import io
import os
import queue
import socket
import sys

import numpy  # noqa: F401  (if it is broken, the add-on must hear so while it can try another Python)

from levelmill.model.errors import LevelmillError
from levelmill.model.project import Project
from levelmill_bridge.server import protocol
from levelmill_bridge.server.lifetime import end_with
from levelmill_bridge.server.listener import Doorway
from levelmill_bridge.server.request import Call
from levelmill_bridge.server.session import Session
from levelmill_bridge.server.work_queue import Lane, Work, in_background

_READ_BYTES = 1 << 18
_PARENT = -1  # looked up only when no id is given, since asking crashes Python under Wine


class Server:
    def __init__(self, project: Project, token: str, port: int = 0) -> None:
        self._project = Project(project.root, confined=True)
        self._doorway = Doorway(token, port)
        self._slow, self._quick = Lane(), Lane()

    def start(self) -> None:
        """Serves on background threads until the process ends, and prints where."""
        in_background(self._slow.keep)
        in_background(self._quick.keep)
        in_background(lambda: self._doorway.keep(self._admit))
        print(f"levelmill port {self._doorway.port}", flush=True)

    def _admit(self, peer: socket.socket, reader: protocol.RequestReader) -> None:
        in_background(lambda: self._converse(peer, reader))

    def _converse(self, peer: socket.socket, reader: protocol.RequestReader) -> None:
        # Replies go through a queue, so that a client that is slow to read holds up no worker.
        replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        session = Session(self._project, replies.put, self._queue, lambda: replies.put(None))
        peer.setblocking(True)
        sender = in_background(lambda: _send_all(replies, peer))
        try:
            peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for request in reader.read_all(lambda: peer.recv(_READ_BYTES)):
                session.handle(request)
        except OSError:
            pass
        except LevelmillError as error:
            replies.put(protocol.error_frame(protocol.NO_REQUEST, error.code, error.message))
        finally:
            session.close()
            replies.put(None)
            sender.join()
            peer.close()

    def _queue(self, call: Call, work: Work) -> None:
        (self._slow if call.slow else self._quick).put(work)


def main(argv: list[str]) -> int:
    """Reads the token from stdin, prints the port, and serves until stdin closes."""
    parser = argparse.ArgumentParser(prog="levelmill serve", description=main.__doc__)
    parser.add_argument("--project", default=None)
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--end-with-parent", type=int, nargs="?", const=_PARENT, metavar="PID")
    options = parser.parse_args(argv)
    if game := options.end_with_parent:
        end_with(os.getppid() if game == _PARENT else game)
    _prepare_output()
    with open(_take_stdin(), "rb") as stdin:
        try:
            Server(Project.at(options.project), token_from(stdin.readline()), options.port).start()
        except LevelmillError as error:
            print(error.message, file=sys.stderr)
            return 2
        with contextlib.suppress(KeyboardInterrupt, OSError):
            while stdin.read(_READ_BYTES):
                pass
    if options.end_with_parent:
        os._exit(0)  # without waiting for threads that a generator has started
    return 0


def _prepare_output() -> None:
    """A bundled server gets no options from its command line, and Windows' pipes aren't UTF-8."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    faulthandler.enable(2, all_threads=False)  # so that a crash in C code names its place


def _take_stdin() -> int:
    """Moves stdin out of reach. On Windows, loading a DLL can hang while stdin is being read."""
    private = os.dup(0)
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return private


def token_from(line: bytes) -> str:
    token = line.decode("utf-8-sig", "replace").strip()
    if not 0 < len(token.encode()) <= protocol.MOST_TOKEN_BYTES:
        raise protocol.ProtocolError(
            f"The first line of stdin must be a token of 1 to {protocol.MOST_TOKEN_BYTES} bytes."
        )
    return token


def _send_all(replies: "queue.SimpleQueue[bytes | None]", peer: socket.socket) -> None:
    with contextlib.suppress(OSError):
        while (reply := replies.get()) is not None:
            peer.sendall(reply)
        peer.shutdown(socket.SHUT_WR)
