"""msgpack, for the socket and for saved levels. Unpacking builds plain data and runs no code."""

import hashlib
from typing import Any

import msgpack

from levelmill.model import limits
from levelmill.model.errors import ContentError, LimitError, shorten
from levelmill.model.msgpack_limits import check_counts
from levelmill.model.result import FORMAT, Result

_CHECKSUM_BYTES = 32


def pack(result: Result) -> bytes:
    """The bytes of a saved level, which are also those that the socket carries.

    The last value is the SHA-256 of every byte before it, so a reader can trust the rest.
    """
    packed: bytes = msgpack.packb({**result.to_wire(), "checksum": bytes(_CHECKSUM_BYTES)})
    limits.RESULT_BYTES.check(len(packed), "The result")
    return _sealed(packed)


def unpack_plain(packed: bytes, subject: str) -> Any:
    check_counts([packed], subject)
    try:
        value = msgpack.unpackb(packed, ext_hook=_refuse_extension)
    except msgpack.StackError:
        raise LimitError(
            f"{subject} is over the limit of {limits.NESTING.max} {limits.NESTING.counts}."
        ) from None
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise ContentError(f"{subject} is damaged: it is not whole msgpack.") from error
    limits.NESTING.check(_depth_of(value), subject)
    return value


def unpack_wire(packed: bytes, subject: str) -> dict[str, Any]:
    """What `pack` was given. Nothing is decoded until the checksum is known to be right."""
    limits.RESULT_BYTES.check(len(packed), subject)
    if packed[-_CHECKSUM_BYTES:] != hashlib.sha256(memoryview(packed)[:-_CHECKSUM_BYTES]).digest():
        if b"format" not in packed[:12]:
            raise ContentError(f"{subject} is not a saved level, or is damaged.")
        raise damaged(subject, "its content does not match its checksum")
    wire = unpack_plain(packed, subject)
    if not isinstance(wire, dict) or type(wire.get("format")) is not int or wire["format"] < 1:
        raise damaged(subject, "it has no format")
    if wire["format"] > FORMAT:
        raise newer(subject, wire["format"], FORMAT)
    return wire


def damaged(subject: object, cause: object) -> ContentError:
    return ContentError(f"{subject} is damaged: {shorten(str(cause), 300)}.")


def newer(subject: object, found: int, known: int) -> ContentError:
    return ContentError(
        f"{subject} has format {found}, and this levelmill reads up to {known}. "
        "Update levelmill to open it."
    )


def _sealed(packed: bytes) -> bytes:
    body = packed[:-_CHECKSUM_BYTES]
    return body + hashlib.sha256(body).digest()


def _refuse_extension(code: int, _data: bytes) -> None:
    raise ValueError(f"msgpack extension {code} is not plain data")


def _depth_of(value: object) -> int:
    depth, values = 0, [value]
    while containers := [each for each in values if isinstance(each, dict | list)]:
        depth += 1
        values = [
            child
            for container in containers
            for child in (container.values() if isinstance(container, dict) else container)
        ]
    return depth
