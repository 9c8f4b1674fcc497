"""Parks, and the trees, bushes and bare patches of all land that is left."""

from levelmill.layouts.city.canvas import Ornament, Site
from levelmill.layouts.city.lots import Lot
from levelmill.layouts.city.streets import Street
from levelmill.model.geometry import Rect, cells_of
from levelmill.model.rng import Rng

_PLANTS_A_CELL = 0.2  # tries, at the thickest
_PATCHES_A_CELL = 0.01


def lay_park(site: Site, lot: Lot, rng: Rng) -> None:
    area = lot.rect
    site.level.add_area("park", area)
    if lot.kind == "park":
        _lay_square(site, lot)
    else:
        _dig_pond(site, area, rng)
    for column in (area.x + 1, area.right - 2):
        for row in (area.y + 1, area.bottom - 2):
            site.plant_tree((column, row))


def _lay_square(site: Site, lot: Lot) -> None:
    """A fountain with benches behind it, and a walk to the street."""
    area, (x, y) = lot.rect, lot.rect.center
    square = Rect(x - 3, y - 2, 6, 4)
    site.pave(square, "dirt")
    top, bottom = (area.y, y) if lot.front == "north" else (y, area.bottom)
    site.pave(Rect(x - 1, top, 2, bottom - top), "dirt")
    site.add(Ornament("fountain", Rect(x - 1, y - 1, 2, 2)))
    for column in (square.x, square.right - 2):
        site.stand("bench", (column, square.y - 1), 2)
        site.stand("flower_bed", (column, square.bottom), 2)
    for column in (square.x - 1, square.right):
        site.stand("street_lamp", (column, square.y))
    site.keep_clear(square.grown(2))


def _dig_pond(site: Site, area: Rect, rng: Rng) -> None:
    x, y = area.center
    pools = Rect(x - 3, y - 1, 4, 2), Rect(x - 2, y - rng.between(0, 1), rng.between(4, 5), 3)
    for pool in pools:
        site.pave(pool.grown(1), "beach")
    for pool in pools:
        site.pave(pool, "water")
        site.level.walkable[pool.slices] = False
    site.stand("bench", (x - 1, y - 3), 2)


def lay_beach_paths(site: Site, streets: list[Street]) -> None:
    """A lane that ends near the sand runs on to it."""
    ground = site.level.layer("ground")
    for street in streets:
        x, top, bottom = street.rect.center[0], street.rect.y, street.rect.bottom
        for y, step in ((top - 1, -1), (bottom, 1)) if street.upright else ():
            while 0 < y < site.level.size[1] - 1 and site.free[y, x]:
                y += step
            path = Rect(x, y + 1, 1, top - y - 1) if step < 0 else Rect(x, bottom, 1, y - bottom)
            if ground.name_at((x, y)) == "beach":
                site.pave(path, "dirt")


def scatter_dirt(site: Site, rng: Rng) -> None:
    for x, y in cells_of(site.free & rng.grid_chance(_PATCHES_A_CELL, *site.free.shape)):
        patch = Rect(x, y, rng.between(1, 2), rng.between(1, 2))
        if site.is_free(patch.grown(2)) and patch.area == 4:
            site.pave(patch, "dirt")
            site.pave(patch._replace(x=x + rng.choice((-1, 1)), y=y + 1), "dirt")
        elif site.is_free(patch.grown(1)):
            site.pave(patch, "dirt")


def scatter_foliage(site: Site, foliage: float, rng: Rng) -> None:
    land = max(int(site.free.sum()), 1)
    chance = min(foliage * _PLANTS_A_CELL, site.allowance / land)
    for x, y in cells_of(site.free & rng.grid_chance(chance, *site.free.shape)):
        kind = rng.choice(
            ("tree", "tree", "tree", "tree", "tree", "tree", "bush", "bush", "bush", "rock")
        )
        around = Rect(x - 1, y - 1, 3, 3)
        if kind == "tree":
            site.plant_tree((x, y))
        else:
            site.stand(kind, (x, y), clearing=around if kind == "rock" else Rect(x - 1, y, 2, 1))
