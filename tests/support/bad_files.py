"""Saved levels, saves and packs that are wrong, written from docs/reference/formats.md alone."""

import copy
import hashlib
import random
import struct
import zlib

import msgpack

from tests.support.godot import ROOT

SAMPLES = ROOT / "tests" / "samples" / "formats"
MIB = 1024 * 1024
KINDS = {"save": b"SAVE", "levelpack": b"PACK"}
JUNK = [None, True, -2, 0, 3000, 2**40, 1.5, "", "$Color", b"x", [], [0], [[]], {}, {"$x": 1}]
_GONE = object()


def sha256(content):
    return hashlib.sha256(content).digest()


def sealed(wire):
    """A packed result. Bytes are taken as the msgpack of its `data`."""
    if isinstance(wire, bytes):
        body = b"\x83\xa6format\x01\xa4data" + wire + b"\xa8checksum\xc4\x20"
    else:
        body = msgpack.packb({**wire, "checksum": bytes(32)})[:-32]
    return body + sha256(body)


def archive(kind, parts, version=1):
    """A part is its content, or its stored bytes and the size that they claim."""
    parts = [
        part if isinstance(part, tuple) else (zlib.compress(part, 1), len(part)) for part in parts
    ]
    table = b"".join(struct.pack("<II", len(s), size) + sha256(s) for s, size in parts)
    head = b"\x89LVM\r\n\x1a\n" + kind + struct.pack("<II", version, len(table))
    return head + sha256(head + table) + table + b"".join(stored for stored, _ in parts)


def parts_of(path):
    content = path.read_bytes()
    at = 52 + struct.unpack_from("<I", content, 16)[0]
    parts = []
    for stored, _, _ in struct.iter_unpack("<II32s", content[52:at]):
        parts.append(zlib.decompress(content[at : at + stored]))
        at += stored
    return parts


def refused_files(count):
    """(extension, content, a pattern for the message), with `count` of each random sort."""
    rng = random.Random(1)
    bomb = zlib.compress(bytes(80 * MIB), 1)
    hoards = {
        "32 levels of nesting": b"\x91" * 100_000 + b"\0",
        "16,000,000 values": b"\xdd\x10\0\0\0" + bytes(3 * MIB),
        "is damaged": b"\xdd\0\x10\0\0\xc6\xff\xff\xff\xff",
    }
    for name in ("painted.level", "game.save", "levels.levelpack"):
        good, extension = (SAMPLES / "1" / name).read_bytes(), name.partition(".")[2]
        for length in [*range(0, 60, 7), *rng.sample(range(len(good)), count), len(good) - 1]:
            yield extension, good[:length], "is damaged"
        for at in [*range(0, 60, 3), *rng.sample(range(len(good)), count)]:
            flipped = good[at] ^ 1 << rng.randrange(8)
            yield extension, good[:at] + bytes([flipped]) + good[at + 1 :], "is damaged"
        for _ in range(count):
            yield extension, good[: rng.choice([0, 12, 20])] + rng.randbytes(200), "is damaged"
        yield extension, good + b"\n", "is damaged"
        yield extension, good.replace(b"\n", b"\r\n"), "is damaged"
    yield "level", sealed({"format": 2, "type": "later"}), "format 2.*Update levelmill"
    yield "level", sealed(b"\xd4\x01\x00"), "is damaged"
    yield "level", sealed(b"\xdd\0\x20\0\0" + b"\x80" * 2 * MIB), "2,000,000 lists and maps"
    for cause, hoard in hoards.items():
        yield "level", sealed(hoard), cause
    for extension, kind in KINDS.items():
        yield extension, archive(kind, [b"later"], 2), "format 2.*Update levelmill"
        yield extension, archive(kind, []), "is damaged"
        yield extension, archive(kind, [b"\x07"]), "is damaged"
        yield extension, archive(kind, [(bomb, 1000)]), "does not inflate to its stated size"
        yield extension, archive(kind, [(b"no zlib", 5)]), "does not inflate to its stated size"
        yield extension, archive(kind, [(zlib.compress(b"\x80"), 9)]), "does not inflate"
        yield extension, archive(kind, [(bomb, 256 * MIB + 1)]), "256 MiB"
        for cause, hoard in hoards.items():
            yield extension, archive(kind, [b"\x81\xa4data" + hoard]), cause
    yield "save", archive(b"SAVE", [(bomb, 80 * MIB)] * 4), "256 MiB"
    yield (
        "save",
        archive(b"SAVE", [b"\xdd\0\x80\0\0\xc1" + bytes(2 * MIB)] * 2),
        "16,000,000 values",
    )
    yield "save", archive(b"SAVE", [(b"x", 1)] * 100_001), "100,000 parts"
    yield "save", (SAMPLES / "1" / "levels.levelpack").read_bytes(), "is not a save"


def misshapen_files(tries):
    """(extension, content): sound in their checksums, with one value wrong or gone."""
    rng = random.Random(1)
    save_index, *in_save = parts_of(SAMPLES / "1" / "game.save")
    pack_index, *in_pack = parts_of(SAMPLES / "1" / "levels.levelpack")
    results = [(SAMPLES / "1" / "painted.level").read_bytes(), *in_save, *in_pack]
    seen = set()
    for wire in map(msgpack.unpackb, sorted(results, key=len)):
        for changed in _changed(wire, wire["type"], seen, rng, tries):
            index = {"data": {"$result": {"part": 1}}}
            if wire["type"] == "level":
                yield "level", sealed(changed)
            else:
                yield "save", archive(b"SAVE", [msgpack.packb(index), sealed(changed)])
    for extension, index, parts in (
        ("save", save_index, in_save),
        ("levelpack", pack_index, in_pack),
    ):
        stored = [(zlib.compress(part), len(part)) for part in parts]
        for changed in _changed(msgpack.unpackb(index), extension, seen, rng, tries):
            yield extension, archive(KINDS[extension], [msgpack.packb(changed), *stored])


def _changed(whole, name, seen, rng, tries):
    for path in list(_paths_in(whole, ())):
        sort = (name, *(key if isinstance(key, str) else 0 for key in path))
        if sort not in seen and rng.random() < tries:
            for junk in rng.sample([*JUNK, _GONE], max(1, int(tries))):
                yield _with(whole, path, junk)
        seen.add(sort)


def _with(value, path, junk):
    changed = copy.copy(value)
    if len(path) > 1 or junk is not _GONE:
        changed[path[0]] = _with(value[path[0]], path[1:], junk) if len(path) > 1 else junk
    else:
        del changed[path[0]]
    return changed


def _paths_in(value, path):
    """What a generator may fill with anything is changed only as a whole."""
    is_free = len(path) > 1 and path[-1] in ("data", "defaults", "texts", "parts")
    if isinstance(value, dict | list) and not is_free and path[-1:] != ("params",):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key)
            yield from _paths_in(inner, (*path, key))
