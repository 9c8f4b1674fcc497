"""The wire format: bytes in, messages out, and no I/O. docs/reference/formats.md describes it.

A frame is a little-endian u32 length and that many bytes of msgpack. On a socket, the first
frame is a token; until that is right, nothing is parsed and no more than a token's length is kept.
"""

import hmac
import struct
from collections.abc import Iterator
from typing import Any

import msgpack
import msgspec

from levelmill.model import limits
from levelmill.model.errors import LevelmillError
from levelmill.model.packing import unpack_plain

PROTOCOL = 1
NO_REQUEST = 0  # the id of an error that belongs to the connection
MAX_TOKEN_BYTES = 256

_LENGTH = struct.Struct("<I")


class ProtocolError(LevelmillError):
    code = "protocol"


class WrongTokenError(ProtocolError):
    """Gets no reply: the sender learns nothing."""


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


def check_token(received: bytes, token: str) -> bytes | None:
    """The bytes that follow the token's frame, or None until all of that has come."""
    if len(received) < _LENGTH.size:
        return None
    (length,) = _LENGTH.unpack_from(received)
    if length > 2 * MAX_TOKEN_BYTES:
        raise WrongTokenError("The first frame is too long to be a token.")
    end = _LENGTH.size + length
    if len(received) < end:
        return None
    if not hmac.compare_digest(received[_LENGTH.size : end], msgpack.packb(token)):
        raise WrongTokenError("The token is wrong.")
    return received[end:]


class RequestReader:
    """Splits a stream of bytes into requests. After it raises, the connection must be closed."""

    def __init__(self) -> None:
        self._buffer = bytearray()

    @property
    def is_within_frame(self) -> bool:
        return bool(self._buffer)

    def feed(self, data: bytes) -> Iterator[Request]:
        self._buffer += data
        while len(self._buffer) >= _LENGTH.size:
            (length,) = _LENGTH.unpack_from(self._buffer)
            limits.REQUEST_BYTES.check(length, "The request")
            end = _LENGTH.size + length
            if len(self._buffer) < end:
                return
            body = bytes(self._buffer[_LENGTH.size : end])
            del self._buffer[:end]
            yield _request_from(body)


def _request_from(body: bytes) -> Request:
    try:
        return msgspec.convert(unpack_plain(body, "The request"), Request)
    except msgspec.ValidationError as error:
        raise ProtocolError(f"A request has an id, a call and args: {error}.") from None
