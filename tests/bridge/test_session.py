"""The protocol and a session, joined in memory."""

import struct
import subprocess
import sys

import msgpack
import pytest

import levelmill
from levelmill_bridge.server import calls, protocol
from tests.support.peer import Peer

WITHOUT_THREADS = """
import socket, sys, threading
from pathlib import Path
threading.Thread.start = socket.socket.__init__ = None
from levelmill.model.project import Project
from levelmill_bridge.server.session import InlineExecutor, Session
session = Session(Project(Path(sys.argv[1])), sys.stdout.buffer.write, InlineExecutor())
session.feed(sys.stdin.buffer.read())
"""


@pytest.fixture
def peer(tmp_path):
    (tmp_path / "game" / "levelmill").mkdir(parents=True)
    greeted = Peer(tmp_path / "game")
    assert greeted.ask("hello", protocol=1)["result"]["version"] == levelmill.__version__
    greeted.replies.clear()
    return greeted


@pytest.mark.parametrize("first", [protocol.frame("wrong"), b"GET / HTTP/1.1", bytes(4)])
def test_nothing_is_read_before_the_right_token(first):
    request = protocol.frame({"id": 1, "call": "ping"})
    with pytest.raises(protocol.WrongTokenError):
        protocol.check_token(first + request, "secret")


def test_nothing_runs_before_the_versions_agree(tmp_path):
    client = Peer(tmp_path)
    assert client.ask("hello", protocol=2)["error"]["code"] == "version"
    assert "hello" in client.ask("generate", recipe="maze")["error"]["message"]


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (struct.pack("<I", 16 * 2**20 + 1), "16 MiB"),
        (struct.pack("<I", 34) + b"\x91" * 33 + b"\0", "32 levels"),
        (struct.pack("<I", 1) + b"\xc1", "damaged"),
        (protocol.frame({"call": "ping"}), "an id"),
    ],
)
def test_a_bad_frame_is_refused_by_name(peer, frame, cause):
    assert not peer.session.feed(frame)
    assert not peer.session.feed(protocol.frame({"id": 1, "call": "ping"}))
    (reply,) = peer.replies
    assert reply["id"] == protocol.NO_REQUEST and cause in reply["error"]["message"]


def test_a_request_reports_its_stages_and_then_its_level(peer):
    level = peer.ask("generate", recipe="maze", seed=7)["result"]
    assert [reply["progress"]["stage"] for reply in peer.replies[:-1]] == ["maze", "proof"]
    assert level["hash"] == levelmill.generate("maze", 7).content_hash()


def test_a_session_serves_levels_with_no_thread_and_no_socket(tmp_path):
    requests = [
        {"id": 1, "call": "hello", "args": {"protocol": 1}},
        {"id": 2, "call": "generate", "args": {"recipe": "mase"}},
        {"id": 3, "call": "generate", "args": {"recipe": "house", "seed": 7}},
    ]
    sent = b"".join(map(protocol.frame, requests))
    stream = subprocess.check_output([sys.executable, "-c", WITHOUT_THREADS, tmp_path], input=sent)
    replies = []
    while stream:
        end = 4 + int.from_bytes(stream[:4], "little")
        replies.append(msgpack.unpackb(stream[4:end]))
        stream = stream[end:]
    hello, refusal, *stages, level = replies
    assert hello["result"]["protocol"] == 1
    assert "Did you mean 'maze'" in refusal["error"]["message"]
    assert stages[-1]["progress"]["stage"] == "proof"
    assert level["result"]["hash"] == levelmill.generate("house", 7).content_hash()


def test_the_token_may_come_in_pieces_and_keeps_what_follows_it():
    sent = protocol.frame("secret")
    assert {protocol.check_token(sent[:end], "secret") for end in range(len(sent))} == {None}
    assert protocol.check_token(sent + b"more", "secret") == b"more"


def test_a_ping_and_a_cancel_overtake_queued_work(peer):
    peer.send(1, "generate", recipe="maze")
    peer.send(2, "ping")
    peer.send(3, "cancel", request=1)
    peer.work()
    assert [reply["id"] for reply in peer.replies] == [2, 1, 3]
    assert peer.replies[1]["error"]["code"] == "cancelled"


def test_a_running_request_stops_at_its_next_stage(peer):
    peer.on_reply = lambda reply: "progress" in reply and peer.send(2, "cancel", request=1)
    peer.ask("generate", recipe="maze")
    assert [(reply["id"], *list(reply)[1:]) for reply in peer.replies] == [
        (1, "progress"),
        (1, "error"),
        (2, "result"),
    ]


def test_mistakes_get_the_nearest_name(peer):
    assert "Did you mean 'generate'" in peer.ask("genrate")["error"]["message"]
    assert "recipe" in peer.ask("generate")["error"]["message"]


def test_no_request_reads_outside_the_project(peer, tmp_path):
    (tmp_path / "outside.toml").write_text('layout = "maze"', "utf-8")
    (tmp_path / "game" / "levelmill" / "link.toml").symlink_to(tmp_path / "outside.toml")
    outside = str(tmp_path / "outside.toml")
    for args in (
        {"recipe": outside},
        {"recipe": "res://../outside.toml"},
        {"recipe": "link"},
        {"recipe": "house", "params": {"rooms_table": outside}},
        {"recipe": "tasks", "params": {"city": outside}},
    ):
        assert "outside the game's project" in peer.ask("generate", **args)["error"]["message"]


def test_a_broken_recipe_does_not_hide_the_others(peer, tmp_path):
    (tmp_path / "game" / "levelmill" / "broken.toml").write_text("layout = ", "utf-8")
    recipes = {each["name"]: each for each in peer.ask("list")["result"]["recipes"]}
    assert "not valid TOML" in recipes["broken"]["error"]["message"]
    assert recipes["maze"]["makes"] == "level"


def test_a_generator_that_exits_ends_only_its_request(peer, monkeypatch):
    def leave(args, context):
        raise SystemExit(3)

    monkeypatch.setitem(calls.CALLS, "list", calls.CALLS["list"]._replace(run=leave))
    assert "SystemExit: 3" in peer.ask("list")["error"]["message"]
    assert "result" in peer.ask("generate", recipe="maze")
