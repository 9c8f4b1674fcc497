"""The server on a thread inside Godot. Nothing here may end the process.

A socket to the add-on stands in for a child's pipes: the token comes in, and prints go out.
"""

import io
import os
import signal
import socket
import sys
import threading
import traceback
from typing import NoReturn

from levelmill.model.project import Project
from levelmill_bridge.server import tcp
from levelmill_bridge.server.child import main, token_from


def serve_inside(console_port: int, secret: str, project: str) -> None:
    """`secret` shows the add-on that this connection is the one that it waits for."""
    _leave_the_process_to_godot()
    console = socket.create_connection(("127.0.0.1", console_port))
    console.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    console.sendall(secret.encode())
    sys.stdin = io.StringIO()
    sys.stdout = sys.stderr = io.TextIOWrapper(
        console.makefile("wb"), "utf-8", "backslashreplace", line_buffering=True
    )
    try:
        token = token_from(console.makefile("rb").readline())
        tcp.serve(Project.at(project), token)
    except Exception:
        traceback.print_exc()
        console.shutdown(socket.SHUT_RDWR)


def _leave_the_process_to_godot() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    godot, really_exit = os.getpid(), os._exit

    def exit_the_request(status: int) -> NoReturn:
        if os.getpid() != godot:  # a forked child
            really_exit(status)
        raise SystemExit(status)

    os._exit = exit_the_request


if __name__ == "__main__":
    if sys.argv[1:2] != ["--inside"]:  # the trial, in a process of its own
        sys.exit(main(sys.argv[1:]))
    try:
        serve_inside(int(sys.argv[2]), *sys.argv[3:])
    finally:
        threading.Event().wait()  # returning would shut Python down under its own threads
