"""The server's entry point as a child process."""

import argparse
import contextlib
import faulthandler
import io
import os
import sys

import numpy  # noqa: F401  (if it is broken, the add-on must hear so while it can try another Python)

from levelmill.model.errors import LevelmillError
from levelmill.model.project import Project
from levelmill_bridge.server import protocol, tcp
from levelmill_bridge.server.lifetime import end_with

_PARENT = -1  # looked up only when no id is given, since asking crashes Python under Wine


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
            tcp.serve(Project.at(options.project), token_from(stdin.readline()), options.port)
        except LevelmillError as error:
            print(error.message, file=sys.stderr)
            return 2
        with contextlib.suppress(KeyboardInterrupt, OSError):
            while stdin.read(io.DEFAULT_BUFFER_SIZE):
                pass
    if options.end_with_parent:
        os._exit(0)  # without waiting for threads that a generator has started
    return 0


def _prepare_output() -> None:
    """A bundled server gets no options from its command line, and Windows' pipes aren't UTF-8."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    faulthandler.enable(2, all_threads=False)  # so that a crash in C code prints a traceback


def _take_stdin() -> int:
    """Moves stdin out of reach. On Windows, loading a DLL can hang while stdin is being read."""
    private = os.dup(0)
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return private


def token_from(line: bytes) -> str:
    token = line.decode("utf-8-sig", "replace").strip()
    if not 0 < len(token.encode()) <= protocol.MAX_TOKEN_BYTES:
        raise protocol.ProtocolError(
            f"The first line of stdin must be a token of 1 to {protocol.MAX_TOKEN_BYTES} bytes."
        )
    return token
