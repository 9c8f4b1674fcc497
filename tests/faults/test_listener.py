"""Connections that are not the game's, to a server that the test starts."""

import contextlib
import random
import socket
import struct
import subprocess
import sys
from pathlib import Path

import msgpack
import pytest

from levelmill_bridge.server.protocol import frame

TOKEN = "the right token"
HELLO = frame({"id": 1, "call": "hello", "args": {"protocol": 1}})
SAVE = frame({"id": 2, "call": "save_recipe", "args": {"name": "left", "base": "maze"}})


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("listener")


@pytest.fixture(scope="module")
def port(folder):
    command = [sys.executable, "-P", "-m", "levelmill_bridge.server", "--project", folder]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as server:
        print(TOKEN, file=server.stdin, flush=True)
        yield int(server.stdout.readline().split()[-1])
        assert server.communicate() == ("", "")


def replies_to(port, data, count=None):
    """The first `count` replies, or else all until the server hangs up."""
    replies = []
    connection = socket.create_connection(("127.0.0.1", port), 60)
    with connection, connection.makefile("rb") as stream, contextlib.suppress(ConnectionError):
        connection.sendall(data)
        if count is None:
            with contextlib.suppress(OSError):  # it has hung up already
                connection.shutdown(socket.SHUT_WR)
        while len(replies) != count and (length := int.from_bytes(stream.read(4), "little")):
            replies.append(msgpack.unpackb(stream.read(length)))
    return replies


@pytest.mark.only_on("linux")  # it reads /proc
def test_the_server_listens_on_loopback_alone(port):
    tables = [path for name in ("tcp", "tcp6") if (path := Path("/proc/net", name)).exists()]
    rows = [line.split() for table in tables for line in table.read_text("ascii").splitlines()]
    listening = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{port:04X}")]
    assert listening == [f"0100007F:{port:04X}"]


def test_nothing_runs_without_the_token(port, folder):
    for opening in (b"", frame("wrong"), frame(TOKEN[:-1]), frame(TOKEN + " "), b"GET / HTTP/1.1"):
        assert replies_to(port, opening + HELLO + SAVE) == []
    assert list(folder.iterdir()) == []
    assert "result" in replies_to(port, frame(TOKEN) + HELLO + SAVE, 2)[1]
    assert (folder / "levelmill" / "left.toml").is_file()


def test_silent_connections_make_room_for_the_real_one(port):
    with contextlib.ExitStack() as stack:
        silent = [
            stack.enter_context(socket.create_connection(("127.0.0.1", port), 60))
            for _ in range(200)
        ]
        assert "result" in replies_to(port, frame(TOKEN) + HELLO, 1)[0]
        silent[0].setblocking(False)
        assert silent[0].recv(1) == b""


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (SAVE[:-3], "middle of a frame"),
        (struct.pack("<I", 16 * 2**20 + 1), "16 MiB"),
        (struct.pack("<I", 100_000) + b"\x91" * 100_000, "32 levels"),
        (struct.pack("<I", 500) + random.Random(1).randbytes(500), ""),
    ],
    ids=["truncated", "oversized", "nested", "random"],
)
def test_a_bad_frame_ends_only_its_connection(port, damage, cause):
    last = replies_to(port, frame(TOKEN) + HELLO + damage)[-1]
    assert last["id"] == 0 and cause in last["error"]["message"]
    assert "result" in replies_to(port, frame(TOKEN) + HELLO, 1)[0]
