"""Serves a session on each loopback connection that has sent the token."""

import contextlib
import queue
import socket

from levelmill.model.project import Project
from levelmill_bridge.server.listener import Listener
from levelmill_bridge.server.session import Session
from levelmill_bridge.server.work_queue import ThreadedExecutor, start_thread

_READ_BYTES = 1 << 18


def serve(project: Project, token: str, port: int = 0) -> None:
    """Serves on background threads until the process ends, and prints the port."""
    confined = Project(project.root, confined=True)
    listener, executor = Listener(token, port), ThreadedExecutor()

    def accept(peer: socket.socket, unread: bytes) -> None:
        start_thread(lambda: _serve_connection(peer, unread, confined, executor))

    start_thread(lambda: listener.run_forever(accept))
    print(f"levelmill port {listener.port}", flush=True)


def _serve_connection(
    peer: socket.socket, data: bytes, project: Project, executor: ThreadedExecutor
) -> None:
    # Replies go through a queue, so that a client that is slow to read holds up no worker.
    replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
    session = Session(project, replies.put, executor, hang_up=lambda: replies.put(None))
    peer.setblocking(True)
    sender = start_thread(lambda: _send_all(replies, peer))
    try:
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while session.feed(data) and (data := peer.recv(_READ_BYTES)):
            pass
        session.feed_eof()
    except OSError:
        pass
    finally:
        session.close()
        replies.put(None)
        sender.join()
        peer.close()


def _send_all(replies: "queue.SimpleQueue[bytes | None]", peer: socket.socket) -> None:
    with contextlib.suppress(OSError):
        while (reply := replies.get()) is not None:
            peer.sendall(reply)
        peer.shutdown(socket.SHUT_WR)
