"""The land while it is drawn: its waters and biomes, and all that grows on it."""

import numpy as np

from levelmill.analysis.morphology import grown, shifted
from levelmill.analysis.regions import region_of
from levelmill.content.biomes import base_ground, read_biomes
from levelmill.layouts.wilds.params import CountryParams
from levelmill.layouts.wilds.waters import Waters, edge_distances
from levelmill.model import limits
from levelmill.model.generator import Job
from levelmill.model.geometry import IntGrid, Mask, Point, Rect, cells_of
from levelmill.model.level import Level
from levelmill.model.pieces import GROUND, WALLS
from levelmill.terrain.land import Land, biomes_of, land_at
from levelmill.terrain.masks import near, opened, smoothed, without_specks
from levelmill.terrain.noise import Field, noise
from levelmill.terrain.paths import rough_ground
from levelmill.terrain.routing import BLOCKED
from levelmill.terrain.tiling import WAYS, Tiling, fit_terrain, fit_walls

FOREST = "wall.forest"
# Every kind of object that the built-in country may have, besides a town's and a dungeon's.
ORNAMENTS = (
    *("campfire", "cave_mouth", "haystack", "reeds", "standing_stone", "stump", "tent", "well"),
)
_MIN_PATCH = 14
_BANK_MOISTURE = 0.12
_CLEARING_SPACING, _CLEARING_RADIUS = 13, 3
_MAX_OBJECTS = limits.OBJECTS.max // 2
_CROWN = 2  # rows that a tree hides to its north


class Country:
    def __init__(
        self, level: Level, params: CountryParams, job: Job, origin: Point = (0, 0)
    ) -> None:
        """`origin` is where the level lies in the noise."""
        self.area = Rect(*origin, *level.size)
        self.level, self.params, self.job, self.rng = level, params, job, job.rng
        self.table = read_biomes(params.biomes)
        self.base = base_ground(self.table)
        self.height, self._moisture = land_at(job.rng.derive("land"), self.area, params.scale)
        self.waters = Waters(self.height, job.rng.derive("waters"))
        self.inset = edge_distances(level.size)
        self.biomes: IntGrid = np.zeros_like(level.room_at)  # each cell's row of the table
        self.flooded = np.zeros_like(level.walkable)  # water, and other ground that blocks
        self.woods = np.zeros_like(level.walkable)
        self._grain = noise(job.rng.derive("grain"), self.area, 8, 2)
        self.ground, self.walls = level.layer(GROUND), level.layer(WALLS)
        self.ground.paint(level.bounds, self.base)
        level.walkable[:] = True
        level.data["extend_edges"] = True
        job.possible.objects.update(k for row in self.table for k in row.obstacles + row.ornaments)

    def path_width(self, name: str, asked: int) -> int:
        return Tiling(self.job.terrains).path_width(name, asked, self.base, self.job)

    def settle(self, dry: Mask) -> None:
        """Paints the waters, and decides the biomes. No ground that blocks lies on `dry`."""
        waters = self.waters
        waters.tidy()
        for name, cells in (
            ("beach", waters.beach),
            ("water.sea", waters.sea),
            ("water.lake", waters.lakes),
            ("water.river", waters.streams),
        ):
            self.ground.paint(cells, name)
        self.flooded = waters.cells
        moisture = self._moisture + _BANK_MOISTURE * near(waters.lakes | waters.streams, 4)
        self.height = self._shares(self.height)
        self.biomes = biomes_of(Land(self.height, self._shares(moisture)), self.table)
        free = ~grown(self.flooded | waters.beach, 2) & ~dry
        for index, biome in enumerate(self.table):
            if not biome.walkable:
                cells = _patches(self.biomes == index, free & ~grown(self.flooded, 2))
                self.ground.paint(cells, biome.ground_name)
                self.flooded |= cells
        self.level.walkable &= ~self.flooded

    def step_costs(self) -> IntGrid:
        """Paths keep to open, level ground, and off banks, beaches and the level's edges."""
        down, across = np.gradient(self.height)
        cost = rough_ground(self.rng.derive("rough ground"), self.level.bounds)
        cost += (120 * (abs(down) + abs(across))).clip(0, 20).astype(np.int32)
        avoided = grown(~self.level.walkable & ~self.woods) | self.waters.beach
        cost += 18 * self.woods + 20 * avoided + 60 * (self.inset < 4)
        cost[self.inset == 0] = BLOCKED
        return cost

    def grow_woods(self, kept_clear: Mask, border_depth: int, border_gaps: Mask) -> None:
        """The biomes' walls, with clearings, and the border. Both keep off the shore."""
        free = self.level.walkable & ~grown(self.flooded) & ~self.waters.beach
        thickness = max(self.params.wall_height, self.params.wall_width)
        border = smoothed(self.inset < thickness + border_depth * (0.25 + self._grain))
        self._plant(opened(border & free & ~border_gaps, 2), self.params.border)
        free &= ~kept_clear
        self.plant_biomes(free)
        self._cut_clearings(free)

    def plant_biomes(self, free: Mask) -> None:
        for index, biome in enumerate(self.table):
            if biome.wall and biome.walkable:
                wanted = (self.biomes == index) & (self._grain < biome.cover)
                self._plant(_patches(wanted, free), biome.wall)

    def plant_border(self, cells: Mask) -> None:
        self._plant(cells, self.params.border)

    def fell(self, cells: Mask) -> None:
        felled = self.woods & cells
        self.walls.cells[felled], self.level.walkable[felled] = 0, True
        self.woods &= ~felled

    def finish_ground(self, wild: Mask, built: Mask) -> None:
        """Paints the biomes on `wild`, fits all to the art, and closes what is out of reach.

        The walls on `built` stay as they are.
        """
        level = self.level
        self.paint_biomes(wild)
        pockets = level.walkable & ~region_of(level.walkable, level.start) & ~built
        self.plant_border(pockets & ~grown(self.flooded) & ~self.waters.beach)
        self.trim_walls(built)
        level.walkable &= region_of(level.walkable, level.start)

    def paint_biomes(self, wild: Mask) -> None:
        level = self.level
        plain = wild & (self.ground.cells == self.ground.legend.index(self.base))
        for index, biome in enumerate(self.table):
            if biome.walkable and biome.ground_name != self.base:
                self.ground.paint(_patches(self.biomes == index, plain), biome.ground_name)
        fit_terrain(level, self.job, self.base)
        self.woods &= self.walls.cells > 0
        self.fell(self.woods & ~without_specks(self.walls.cells > 0, 5))

    def trim_walls(self, built: Mask) -> None:
        """Fells what is too thin for the art."""
        level, rows, columns = self.level, self.params.wall_height, self.params.wall_width
        # A wall along the northern edge must show its whole face within the level.
        standing = np.pad(self.walls.cells > 0, ((1, 0), (0, 0)))
        thin = (standing & ~opened(standing, columns, rows))[1:] & ~built
        self.walls.cells[thin], level.walkable[thin] = 0, True
        fit_walls(level, self.job)
        self.woods &= self.walls.cells > 0

    def add_canopy(self) -> None:
        """A forest's trees are cells, in staggered rows. None stands where it would hide a way."""
        trees = np.zeros_like(self.woods)
        trees[::2, ::2] = trees[1::2, 1::2] = True
        ways, level = self.ways(), self.level
        clearings = (area.rects[0].grown(1) for area in level.areas if area.name == "clearing")
        for rect in (*clearings, *(placement.rect for placement in level.placements)):
            ways[rect.slices] |= level.walkable[rect.slices]
        for rows in range(1, _CROWN + 1):
            trees &= ~shifted(ways, 0, -rows)
        for index, name in enumerate(self.walls.legend):
            if f"{name}.".startswith(f"{FOREST}.") and (own := self.walls.cells == index).any():
                tree = f"{FOREST}.tree{name.removeprefix(FOREST)}"
                self.level.layer("canopy").paint(own & trees, tree)

    def ways(self) -> Mask:
        is_way: Mask = np.array([name.startswith(WAYS) for name in self.ground.legend])
        return is_way[self.ground.cells]

    def strew(self, free: Mask) -> None:
        """Each biome's objects. An obstacle keeps a lane from everything, so it closes no way."""
        level, rng = self.level, self.rng.derive("objects")
        lane = max(self.params.path_width, self.params.door_width)
        passable = level.passable()
        free = free & passable & ~near(self.ways(), 2) & ~self.waters.beach
        densities = np.array([2 * row.density for row in self.table])[self.biomes]
        densities *= min(1, _MAX_OBJECTS / max(float(densities.max()) * free.size, 1))
        rolls = rng.grid_below(1 << 16, *free.shape)
        for x, y in cells_of(free & (rolls < densities * (1 << 16))):
            biome = self.table[self.biomes[y, x]]
            kinds = biome.obstacles + biome.ornaments
            if not kinds or not passable[y, x]:
                continue
            index, around = rng.below(len(kinds)), Rect(x, y, 1, 1).grown(lane)
            if index >= len(biome.obstacles):
                level.add_object(kinds[index], (x, y), mount="flat")
            elif np.count_nonzero(passable[around.slices]) == around.area:
                level.add_object(kinds[index], (x, y), blocks=True)
                passable[y, x] = False

    def _shares(self, values: Field) -> Field:
        """For each value, the share of the dry land that is lower, so a table's shares hold."""
        ranked = np.sort(values[~self.flooded])
        shares: Field = np.searchsorted(ranked, values).clip(0, len(ranked) - 1) / len(ranked)
        return shares

    def _plant(self, cells: Mask, name: str) -> None:
        self.walls.paint(cells, name)
        self.level.walkable &= ~cells
        self.woods |= cells

    def _cut_clearings(self, free: Mask) -> None:
        """Round gaps in the woods, which grow out to close around them."""
        is_deep = ~near(~self.woods, 2) & ~near(~free & ~self.woods, _CLEARING_RADIUS + 2)
        is_deep &= self.inset > _CLEARING_RADIUS + 3
        hearts = np.zeros_like(is_deep)
        for x, y in self.rng.derive("clearings").shuffled(cells_of(is_deep[::2, ::2])):
            if is_deep[2 * y, 2 * x]:
                heart = Rect(2 * x, 2 * y, 1, 1)
                hearts[heart.slices] = True
                is_deep[heart.grown(_CLEARING_SPACING).slices] = False
                self.level.add_area("clearing", heart.grown(_CLEARING_RADIUS - 1))
        ring = opened(near(hearts, _CLEARING_RADIUS + 3) & free, 2)
        for index in np.unique(self.walls.cells[hearts]).tolist():
            own = grown(hearts & (self.walls.cells == index), _CLEARING_RADIUS + 3)
            self._plant(ring & own & ~self.woods, self.walls.legend[index])
        wide = near(hearts, _CLEARING_RADIUS + 1) & (self._grain > 0.5)
        self.fell(opened(near(hearts, _CLEARING_RADIUS) | wide, 2))


def _patches(wanted: Mask, free: Mask) -> Mask:
    return without_specks(opened(smoothed(wanted) & free, 2), _MIN_PATCH)
