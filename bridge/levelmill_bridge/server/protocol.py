"""The wire format: bytes in, messages out, and no I/O. docs/reference/formats.md describes it.

A frame is a little-endian u32 length and that many bytes of msgpack. A client's first frame is
its token; until that is right, nothing is parsed and no more than a token's length is kept.
"""

import hmac
import struct
from collections.abc import Callable, Iterator
from typing import Any

import msgpack
import msgspec

from levelmill.model import limits
from levelmill.model.errors import LevelmillError
from levelmill.model.packing import unpack_plain

PROTOCOL = 1
NO_REQUEST = 0  # the id of an error that belongs to the connection
MOST_TOKEN_BYTES = 256

_LENGTH = struct.Struct("<I")


class ProtocolError(LevelmillError):
    code = "protocol"


class WrongTokenError(ProtocolError):
    """Gets no reply: a stranger learns nothing."""


class Request(msgspec.Struct):
    id: int
    call: str
    args: dict[str, Any] = {}


def frame(message: object) -> bytes:
    return _framed(msgpack.packb(message))


def result_frame(request_id: int, result: object) -> bytes:
    """A `result` of bytes is msgpack already, and goes as it is."""
    packed = result if isinstance(result, bytes) else msgpack.packb(result)
    up_to_the_result = msgpack.packb({"id": request_id, "result": None})[:-1]
    return _framed(up_to_the_result + packed)


def progress_frame(request_id: int, stage: str, done: float) -> bytes:
    return frame({"id": request_id, "progress": {"stage": stage, "done": done}})


def error_frame(request_id: int, code: str, message: str, **details: object) -> bytes:
    printable = message.encode("utf-8", "backslashreplace").decode()
    return frame({"id": request_id, "error": {"code": code, "message": printable, **details}})


def _framed(body: bytes) -> bytes:
    limits.RESULT_BYTES.check(len(body), "The reply")
    return _LENGTH.pack(len(body)) + body


class RequestReader:
    """The server's side of one connection. After it raises, the connection must be closed."""

    def __init__(self, token: str) -> None:
        self.trusted = False
        self._token: bytes = msgpack.packb(token)
        self._buffer = bytearray()

    def admit(self, data: bytes) -> bool:
        """Takes bytes, and returns whether the token has come. What follows it is kept unread."""
        self._buffer += data
        if not self.trusted and (body := self._next_body()) is not None:
            if not hmac.compare_digest(body, self._token):
                raise WrongTokenError("The token is wrong.")
            self.trusted = True
        return self.trusted

    def feed(self, data: bytes) -> Iterator[Request]:
        if self.admit(data):
            while (body := self._next_body()) is not None:
                yield _request_from(body)

    def read_all(self, receive: Callable[[], bytes]) -> Iterator[Request]:
        """Every request, until `receive` gives no more bytes."""
        yield from self.feed(b"")
        while data := receive():
            yield from self.feed(data)
        if self._buffer:
            raise ProtocolError("The connection ended in the middle of a frame.")

    def _next_body(self) -> bytes | None:
        if len(self._buffer) < _LENGTH.size:
            return None
        (length,) = _LENGTH.unpack_from(self._buffer)
        if not self.trusted and length > 2 * MOST_TOKEN_BYTES:
            raise WrongTokenError("The first frame is too long to be a token.")
        limits.REQUEST_BYTES.check(length, "The request")
        end = _LENGTH.size + length
        if len(self._buffer) < end:
            return None
        body = bytes(self._buffer[_LENGTH.size : end])
        del self._buffer[:end]
        return body


def _request_from(body: bytes) -> Request:
    try:
        return msgspec.convert(unpack_plain(body, "The request"), Request)
    except msgspec.ValidationError as error:
        raise ProtocolError(f"A request has an id, a call and args: {error}.") from None
