"""A small client that starts a server as the add-on does, to check that it works."""

import contextlib
import re
import secrets
import socket
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeAlias

from levelmill import LevelmillError, __version__
from levelmill.model.packing import unpack_plain
from levelmill_bridge.server.protocol import PROTOCOL, frame

Ask: TypeAlias = Callable[[str, dict[str, object]], Any]
Command: TypeAlias = Sequence[str | Path]


@contextlib.contextmanager
def serving(command: Command, seconds: float) -> Iterator[Ask]:
    """Gives a function that sends one call and returns its result. Any failure names its cause."""
    with tempfile.TemporaryFile() as log:
        try:
            with (
                _started(command, seconds, log) as (port, token),
                socket.create_connection(("127.0.0.1", port), seconds) as connection,
            ):
                connection.sendall(frame(token))
                _ask(connection, "hello", {"protocol": PROTOCOL, "version": __version__})
                yield partial(_ask, connection)
        except (OSError, ValueError) as error:
            log.seek(0)
            lines = log.read().decode(errors="replace").strip().splitlines()
            raise LevelmillError(lines[-1] if lines else str(error)) from None


@contextlib.contextmanager
def _started(command: Command, seconds: float, log: IO[bytes]) -> Iterator[tuple[int, str]]:
    token, pipe = secrets.token_hex(16), subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log) as child:
        watchdog = threading.Timer(seconds, child.kill)
        watchdog.start()
        assert child.stdin and child.stdout
        try:
            child.stdin.write(f"{token}\n".encode())
            child.stdin.flush()
            announced = (re.match(rb"levelmill port (\d+)", line) for line in child.stdout)
            port = next(filter(None, announced), None)
            if port is None:
                raise ConnectionError("it ended before it listened.")
            # A generator that prints would block on a full pipe.
            threading.Thread(target=child.stdout.read, daemon=True).start()
            yield int(port[1]), token
        finally:
            with contextlib.suppress(OSError):
                child.stdin.close()  # which ends it
            child.wait()
            watchdog.cancel()


def _ask(connection: socket.socket, call: str, args: dict[str, object]) -> Any:
    connection.sendall(frame({"id": 1, "call": call, "args": args}))
    with connection.makefile("rb") as replies:
        while length := int.from_bytes(replies.read(4), "little"):
            reply = unpack_plain(replies.read(length), "The server's reply")
            if "error" in reply:
                raise LevelmillError(reply["error"]["message"])
            if "result" in reply:
                return reply["result"]
    raise ConnectionError("it closed the connection.")
