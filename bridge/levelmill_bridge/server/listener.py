"""Where connections wait until they have shown the token. There they cost no thread and run
nothing, and the oldest makes room for the newest, so that silent ones can't keep the game out."""

import selectors
import socket
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

from levelmill_bridge.server import protocol

_MOST_WAITING = 64
_SECONDS_FOR_THE_TOKEN = 5
_SECONDS_AFTER_A_FAULT = 0.05

Admit = Callable[[socket.socket, protocol.RequestReader], None]


class _Stranger(NamedTuple):
    reader: protocol.RequestReader
    deadline: float


class Doorway:
    def __init__(self, token: str, port: int) -> None:
        self._token = token
        self._listener = _listen(port)
        self.port: int = self._listener.getsockname()[1]
        self._waiting: dict[socket.socket, _Stranger] = {}  # oldest first
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)

    def keep(self, admit: Admit) -> None:
        """Never returns. `admit` gets each connection that has shown the token."""
        while True:
            ready = {key.fileobj for key, _ in self._selector.select(1 if self._waiting else None)}
            for peer, stranger in list(self._waiting.items()):
                if peer in ready:
                    self._hear(peer, stranger.reader, admit)
                elif time.monotonic() > stranger.deadline:
                    self._release(peer).close()
            if self._listener in ready:
                self._accept()

    def _accept(self) -> None:
        if len(self._waiting) >= _MOST_WAITING:
            self._release(next(iter(self._waiting))).close()
        try:
            peer, _ = self._listener.accept()
        except OSError:  # out of file handles, or the peer left already
            time.sleep(_SECONDS_AFTER_A_FAULT)
            return
        peer.setblocking(False)
        deadline = time.monotonic() + _SECONDS_FOR_THE_TOKEN
        self._waiting[peer] = _Stranger(protocol.RequestReader(self._token), deadline)
        self._selector.register(peer, selectors.EVENT_READ)

    def _hear(self, peer: socket.socket, reader: protocol.RequestReader, admit: Admit) -> None:
        try:
            data = peer.recv(protocol.MOST_TOKEN_BYTES)
            if not data:
                raise ConnectionError
            if reader.admit(data):
                admit(self._release(peer), reader)
        except (OSError, protocol.WrongTokenError):
            self._release(peer).close()

    def _release(self, peer: socket.socket) -> socket.socket:
        del self._waiting[peer]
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
