"""One seed gives the same bytes by every way in, however Python orders its sets."""

import os
import socket
import struct
import subprocess
import sys

import msgpack
import pytest

from levelmill import generate, recipe_names
from levelmill.model.packing import pack

SEED = -(2**62) - 1
LEVELMILL = [sys.executable, "-m", "levelmill_bridge"]
LIBRARY = """
import sys, pathlib, levelmill
for recipe in sys.argv[2:]:
    level = levelmill.generate(recipe, int(sys.argv[1]))
    levelmill.save_level(level, f"library/{recipe}.level")
    pathlib.Path(f"library/{recipe}.json").write_bytes(level.to_json())
"""
STREWN = 'extends = "house"\n[[steps]]\nkind = "scatter"\nrooms = ["kitchen", "living_room"]'


def results_from_socket(recipes, **how):
    """Each result's bytes, cut from its reply without being unpacked."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*LEVELMILL, "serve"], **pipes, **how) as server:
        server.stdin.write(b"secret\n")
        server.stdin.flush()
        port = int(server.stdout.readline().removeprefix(b"levelmill port "))
        with socket.create_connection(("127.0.0.1", port), 60) as link, link.makefile("rb") as read:
            send(link, "secret")
            send(link, {"id": 1, "call": "hello", "args": {"protocol": 1}})
            next_result(read)
            results = {}
            for recipe in recipes:
                send(link, {"id": 2, "call": "generate", "args": {"recipe": recipe, "seed": SEED}})
                results[recipe] = next_result(read)
    assert server.returncode == 0
    return results


def send(link, message):
    body = msgpack.packb(message)
    link.sendall(struct.pack("<I", len(body)) + body)


def next_result(replies):
    while True:
        body = replies.read(*struct.unpack("<I", replies.read(4)))
        if "progress" not in (reply := msgpack.unpackb(body)):
            assert list(reply) == ["id", "result"], reply
            return body.partition(msgpack.packb("result"))[2]


@pytest.mark.parametrize("hash_seed", ["1", pytest.param("4242", marks=pytest.mark.full)])
def test_the_library_the_command_line_and_the_socket_agree(project, add_recipe, hash_seed):
    add_recipe("strewn", STREWN)
    recipes = recipe_names(project)
    how = {"cwd": project, "env": {**os.environ, "PYTHONHASHSEED": hash_seed}}
    subprocess.check_call([sys.executable, "-c", LIBRARY, str(SEED), *recipes], **how)
    from_socket = results_from_socket(recipes, **how)
    for recipe in recipes:
        outputs = ["-o", f"command/{recipe}.level", "-o", f"command/{recipe}.json"]
        subprocess.check_call([*LEVELMILL, "generate", recipe, f"--seed={SEED}", *outputs], **how)
        level = generate(recipe, SEED, project=project)
        assert from_socket[recipe] == pack(level)
        for way in ("library", "command"):
            assert (project / way / f"{recipe}.level").read_bytes() == pack(level)
            assert (project / way / f"{recipe}.json").read_bytes() == level.to_json()
