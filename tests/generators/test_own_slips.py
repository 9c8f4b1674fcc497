"""A thing in a wall, or a misspelt attribute, is an error that names the generator."""

import random

import numpy as np
import pytest

from levelmill import LevelmillError, generate
from tests.support.scripts import PAINTED, write_script

CRATE = "level.add_object('crate', (3, 3), blocks=True)"


def made_by(folder, **steps):
    """A walled 7x7 hall with the start at (1, 1), after steps of one line each."""
    hall = PAINTED.replace("job.rng.choice(list(room.bounds.cells()))", "(1, 1)")
    hall = hall.replace(
        "    level.layer(",
        "    level.layer('ground').paint(level.bounds, 'wall')\n    level.layer(",
    )
    bodies = (f"@step()\ndef {name}(level: Level):\n    {line}\n" for name, line in steps.items())
    write_script(folder, "hall.py", "\n".join([hall, *bodies]))
    (folder / "levelmill/mine.toml").write_text(f'layout = "hall"\nsteps = {list(steps)}')
    return generate("mine", 1, project=folder)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("level.exitt = (2, 2)", "exit"),
        ("level.actor = []", "actors"),
        ("level.layer('ground').cell = 0", "cells"),
        ("level.romes", "rooms"),
        ("level.rooms[0].tag = 'boss'", "tags"),
        ("level.rooms[0].centre", "center"),
        ("level.add_actor('guard', (2, 2)).cel = (3, 3)", "cell"),
        ("level.add_object('urn', (2, 2), block=True)", "blocks"),
        ("Item('gold', valeu=3)", "value"),
    ],
)
def test_a_misspelt_attribute_names_the_step_and_the_spelling(tmp_path, line, meant):
    with pytest.raises(LevelmillError, match=f"Did you mean '{meant}'") as caught:
        made_by(tmp_path, fine="pass", slip=line)
    assert "The step 'slip'" in caught.value.message


def test_a_value_of_ones_own_is_sent_to_data(tmp_path):
    with pytest.raises(LevelmillError, match=r"step 'slip' set 'music'.*level\.data"):
        made_by(tmp_path, slip="level.music = 'drums'")


def test_the_global_random_streams_follow_the_seed_and_are_put_back(tmp_path):
    line = "import random, numpy; level.data['drawn'] = [random.random(), numpy.random.rand()]"
    state = random.getstate()
    first = made_by(tmp_path, draw=line).data["drawn"]
    assert random.getstate() == state
    random.random(), np.random.rand()
    assert generate("mine", 1, project=tmp_path).data["drawn"] == first
    assert set(generate("mine", 2, project=tmp_path).data["drawn"]).isdisjoint(first)


@pytest.mark.parametrize(
    ("before", "line", "told"),
    [
        ("pass", "level.add_actor('guard', (0, 0))", "actor 'guard' at (0, 0), in a wall"),
        ("pass", "level.add_actor('guard', (-1, 2))", "guard at (-1, 2), outside"),
        (CRATE, "level.add_actor('guard', (3, 3))", "under the blocking crate"),
        ("level.add_actor('guard', (3, 3))", CRATE, "actor 'guard' at (3, 3), under"),
        ("level.add_actor('guard', (3, 3))", "level.walkable[3, 3] = False", "actor 'guard'"),
        ("pass", "level.add_object('urn', (0, 3))", "object 'urn' at (0, 3) in a wall"),
        ("pass", "level.add_object('bed', (7, 3), size=(2, 1))", "object 'bed'"),
        ("pass", "level.start = (0, 0)", "the start at (0, 0), in a wall"),
        ("pass", "level.exit = (8, 8)", "the exit at (8, 8), in a wall"),
    ],
)
def test_a_thing_in_a_wall_names_the_step_that_left_it_there(tmp_path, before, line, told):
    with pytest.raises(LevelmillError, match="The step 'slip'") as caught:
        made_by(tmp_path, before=before, slip=line, after="pass")
    assert told in caught.value.message
    assert caught.value.file == "res://levelmill/hall.py"


def test_a_layout_is_named_too(tmp_path):
    write_script(
        tmp_path, "hall.py", PAINTED.replace("return", "level.add_actor('imp', (0, 0)); return")
    )
    with pytest.raises(LevelmillError, match="The layout 'hall' left the actor 'imp'"):
        generate("hall", project=tmp_path)


def test_a_later_step_may_carve_the_floor_under_an_actor(tmp_path):
    post, carve = "level.add_actor('guard', (0, 3))", "level.walkable[3, 0] = True"
    assert made_by(tmp_path, post=post, carve=carve).actors[0].cell == (0, 3)


def test_an_object_may_hang_on_a_wall_or_float_on_water(tmp_path):
    level = made_by(
        tmp_path,
        torch="level.add_object('torch', (0, 3), mount='wall')",
        pond="level.walkable[4, 4] = False; level.layer('ground').paint((4, 4), 'water')",
        boat="level.add_object('boat', (4, 4))",
    )
    assert [thing.kind for thing in level.objects] == ["torch", "boat"]


@pytest.mark.parametrize(("draw", "is_retried"), [("None", False), ("random.random()", True)])
def test_a_failure_is_retried_only_if_chance_had_a_part(tmp_path, capsys, draw, is_retried):
    body = (
        f"import random\n@layout()\ndef no():\n    print({draw})\n    raise GenerationError('No.')"
    )
    write_script(tmp_path, "no.py", body)
    with pytest.raises(LevelmillError, match=r"No\."):
        generate("no", project=tmp_path)
    assert (len(capsys.readouterr().out.split()) > 1) == is_retried
