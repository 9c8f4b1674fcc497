"""Accepts connections and checks their tokens. Until then a connection costs no thread and runs
nothing, and the oldest makes room for the newest, so that silent ones can't keep the game out."""

import selectors
import socket
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

from levelmill_bridge.server import protocol

_MAX_PENDING = 64
_TOKEN_TIMEOUT_SECONDS = 5
_RETRY_SECONDS = 0.05

# Takes a connection that has sent the token, and the bytes that followed it.
OnToken = Callable[[socket.socket, bytes], None]


@dataclass
class _PendingConnection:
    deadline: float
    received: bytes = b""


class Listener:
    def __init__(self, token: str, port: int) -> None:
        self._token = token
        self._socket = _listen(port)
        self.port: int = self._socket.getsockname()[1]
        self._pending: dict[socket.socket, _PendingConnection] = {}  # oldest first
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._socket, selectors.EVENT_READ)

    def run_forever(self, on_token: OnToken) -> NoReturn:
        while True:
            ready = {key.fileobj for key, _ in self._selector.select(1 if self._pending else None)}
            for peer, pending in list(self._pending.items()):
                if peer in ready:
                    self._read_token(peer, pending, on_token)
                elif time.monotonic() > pending.deadline:
                    self._release(peer).close()
            if self._socket in ready:
                self._accept()

    def _accept(self) -> None:
        if len(self._pending) >= _MAX_PENDING:
            self._release(next(iter(self._pending))).close()
        try:
            peer, _ = self._socket.accept()
        except OSError:  # out of file handles, or the peer left already
            time.sleep(_RETRY_SECONDS)
            return
        peer.setblocking(False)
        deadline = time.monotonic() + _TOKEN_TIMEOUT_SECONDS
        self._pending[peer] = _PendingConnection(deadline)
        self._selector.register(peer, selectors.EVENT_READ)

    def _read_token(
        self, peer: socket.socket, pending: _PendingConnection, on_token: OnToken
    ) -> None:
        try:
            data = peer.recv(protocol.MAX_TOKEN_BYTES)
            if not data:
                raise ConnectionError
            pending.received += data
            if (unread := protocol.check_token(pending.received, self._token)) is not None:
                on_token(self._release(peer), unread)
        except (OSError, protocol.WrongTokenError):
            self._release(peer).close()

    def _release(self, peer: socket.socket) -> socket.socket:
        del self._pending[peer]
        self._selector.unregister(peer)
        return peer


def _listen(port: int) -> socket.socket:
    listener = socket.socket()
    # What frees a port after a restart elsewhere would, on Windows, let others share it.
    if sys.platform == "win32":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind(("127.0.0.1", port))
        listener.listen(socket.SOMAXCONN)
    except (OSError, OverflowError) as error:
        listener.close()
        raise protocol.ProtocolError(f"Can't listen on port {port}: {error}.") from error
    listener.setblocking(False)
    return listener
