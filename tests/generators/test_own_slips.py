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
