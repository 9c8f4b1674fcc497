"""Feeds one parser seeded mutations of good inputs, under caps on CPU time and memory.

    python -m tests.faults.fuzzer PARSER COUNT FOLDER

It prints how many were read and refused, and each other outcome. Such inputs stay in FOLDER.
"""

import json
import random
import re
import resource
import signal
import sys
import traceback
from collections import Counter
from pathlib import Path

from levelmill import LevelmillError, load_level, load_save
from levelmill.content.plan_files import read_plan
from levelmill.content.table.reader import SAMPLES
from levelmill.packs.reading import Pack
from levelmill.sweeps import Condition
from tests.importers import rooms
from tests.importers.conftest import Folder
from tests.support import bad_files, tiled_maps

SECONDS, BYTES = 10, 1536 * 2**20  # an input, and the whole process
WORDS = ["", "0", "-1", "0.5", "4000", "99999999999", "1e999", "nan", "null", "true", '""', '"é*"']
WORDS += ["[]", "{}", "[[1]]", "-2147483649", "1e-320", "9" * 5000, "\0", "²", "..", "(", "'"]
NUMBERS = ["0", "1", "3", "-1", "-40", "0.01", "300", "2047", "65536", "2147483647", "4e9", "1e300"]
SET = """rooms = ["b.tmj"]
    wall_height = 2
    seal_tile = [1, 0]
    outline = "auto"
    doors = [{ name = "a", width = 2 }, { letters = { L = "west" } }]
    solid = { values = [1], property = { a = 1 } }
    required = [{ tag = "a", most_count = 2 }]
    room.b.turns = [0, 90]"""


def changed_text(text, rng):
    """Mostly one value for another, which gets past the syntax to what lies behind it."""
    tokens = re.findall(r'"[A-Za-z_.]*"|[\w.]+|\W', text)
    values = [at for at, token in enumerate(tokens) if re.search(r"[\w#+]", token)]
    if rng.random() < 0.2:
        return changed_bytes(text.encode(), rng)
    numbers = [at for at in values if re.fullmatch(r"[\d.]*\d", tokens[at])]
    if numbers and rng.random() < 0.5:
        for at in rng.choices(numbers, k=rng.randint(1, 2)):
            tokens[at] = rng.choice(NUMBERS)
        return "".join(tokens).encode()
    for at in rng.choices(values, k=rng.randint(1, 3)):
        tokens[at] = rng.choice(WORDS) if rng.random() < 0.7 else tokens[rng.choice(values)]
    return "".join(tokens).encode()


def changed_bytes(data, rng):
    start = rng.randrange(len(data))
    end = start + rng.choice([1, 1, 2, 4, 30])
    span = data[start:end]
    others = [b"", span * 2, span * 3000, rng.randbytes(len(span)), b"\xff" * len(span)]
    return data[:start] + rng.choice(others) + data[end:]


def texts(name, read, *good):
    def make(rng):
        return changed_text(rng.choice(good), rng)

    return name, make, read


def read_rooms(folder, name):
    assert folder.read(name).pieces


def read_condition(folder, name):
    text = (folder.root / name).read_text("utf-8", "replace")
    try:
        assert Condition(text).holds({"loops": 2, "rooms": 0}) in (True, False)
    except LevelmillError as error:
        raise error.saying(error.message.replace("the condition", name)) from None


def archives(name, read):
    """Sound in their checksums, or nothing would get past those."""
    parts = bad_files.parts_of(bad_files.SAMPLES / "1" / name)
    kind = bad_files.KINDS[name.partition(".")[2]]

    def make(rng):
        at = rng.choice([0, rng.randrange(len(parts))])
        part = changed_bytes(parts[at][:-32], rng) if at else changed_bytes(parts[at], rng)
        whole = [*parts[:at], part + bad_files.sha256(part) if at else part, *parts[at + 1 :]]
        sound = bad_files.archive(kind, whole)
        return sound if rng.random() < 0.9 else changed_bytes(sound, rng)

    return name, make, lambda folder, name: read(folder.root / name)


def saved_level(rng):
    body = changed_bytes((bad_files.SAMPLES / "1" / "painted.level").read_bytes()[:-32], rng)
    return body + bad_files.sha256(body)


def parsers(folder):
    marks = [rooms.box(2, 0, 2, 1), rooms.line((0, 2), (0, 3)), rooms.box(1, 1, type="start")]
    marks.append(rooms.box(1, 1, 2, 1, "slot"))
    tmj = json.dumps(rooms.tmj(objects=marks, properties={"weight": 2, "turns": "all"}))
    tiled_maps.write_pictures(folder.root)
    tiled_maps.write_fancy_map(folder.root / "fancy.json")
    folder.write("b.tmj", rooms.tmj())
    cells = rooms.packed(rooms.gids(rooms.HALL), "zlib")
    packed = f'<data encoding="base64" compression="zlib">{cells}</data>'
    level = rooms.ldtk_level(tiles=[{"px": [0, 0], "src": [0, 0]}], tags=["a"])
    text = "weight = 2\nb = object barrel 1x1\n" + rooms.HALL_TEXT
    conditions = (
        "loops >= 2 and not rooms / 3 < -1.5",
        "1 < (rooms.hall + 2) * ms <= 9 or doors = 0",
    )
    plan = (SAMPLES / "keep.json").read_text("utf-8")
    return {
        "tmx": texts("a.tmx", read_rooms, rooms.tmx(), rooms.tmx(packed)),
        "tmj": texts("a.tmj", read_rooms, tmj, (folder.root / "fancy.json").read_text("utf-8")),
        "ldtk": texts("a.ldtk", read_rooms, json.dumps(rooms.ldtk(level))),
        "text": texts("a.txt", read_rooms, text, (SAMPLES / "wilds/places.txt").read_text("utf-8")),
        "set": texts("a.toml", read_rooms, SET),
        "plan": texts("a.json", lambda folder, name: read_plan(folder.file(name)), plan),
        "condition": texts("a.condition", read_condition, *conditions),
        "level": ("a.level", saved_level, lambda folder, name: load_level(folder.root / name)),
        "save": archives("game.save", load_save),
        "pack": archives("levels.levelpack", lambda path: list(Pack(path))),
    }


class OutOfTime(BaseException):
    pass


def outcome_of(read, folder, name):
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    try:
        read(folder, name)
    except LevelmillError as error:
        return "refused" if name in error.message else f"unnamed: {error.message[:200]}"
    except (Exception, OutOfTime) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "read"


def interrupt(*_):
    raise OutOfTime


def main(parser, count, root):
    resource.setrlimit(resource.RLIMIT_DATA, (BYTES, BYTES))
    signal.signal(signal.SIGPROF, interrupt)
    folder, outcomes = Folder(Path(root)), Counter()
    name, make, read = parsers(folder)[parser]
    for seed in range(int(count)):
        folder.write(name, data := make(random.Random(seed)))
        outcomes[outcome := outcome_of(read, folder, name)] += 1
        if outcome not in ("read", "refused") and outcomes[outcome] == 1:
            folder.write(f"faults/{seed}_{name}", data)
            print(seed, outcome, file=sys.stderr)
    print(json.dumps(outcomes))


if __name__ == "__main__":
    main(*sys.argv[1:])
