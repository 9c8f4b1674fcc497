"""Height, moisture and biomes, as functions of the seed and a cell's absolute coordinates."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from levelmill.content.biomes import Biome
from levelmill.model.geometry import IntGrid, Rect
from levelmill.model.rng import Rng
from levelmill.terrain.noise import Field, noise


class Land(NamedTuple):
    """Both run from 0 up to 1."""

    height: Field
    moisture: Field


def land_at(rng: Rng, area: Rect, scale: int) -> Land:
    height = noise(rng.derive("height"), area, scale)
    return Land(height, noise(rng.derive("moisture"), area, scale))


def biomes_of(land: Land, table: Sequence[Biome]) -> IntGrid:
    """Each cell's index in the table: the first row that suits it, or else the last."""
    height, moisture = land
    rows = np.full(height.shape, len(table) - 1, np.int32)
    for index, biome in reversed(list(enumerate(table))):
        suits = (biome.least_height <= height) & (height < biome.most_height)
        rows[suits & (biome.least_moisture <= moisture) & (moisture < biome.most_moisture)] = index
    return rows
