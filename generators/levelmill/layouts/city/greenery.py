"""Parks, and the trees, bushes and bare patches of all land that is left."""

from levelmill.layouts.city.canvas import Canvas, Ornament
from levelmill.layouts.city.lots import Lot
from levelmill.layouts.city.streets import Street
from levelmill.model.geometry import Rect, cells_of
from levelmill.model.rng import Rng

_PLANTS_A_CELL = 0.2  # tries, at the thickest
_PATCHES_A_CELL = 0.01


def lay_park(canvas: Canvas, lot: Lot, rng: Rng) -> None:
    area = lot.rect
    canvas.level.add_area("park", area)
    if lot.kind == "park":
        _lay_square(canvas, lot)
    else:
        _dig_pond(canvas, area, rng)
    for column in (area.x + 1, area.right - 2):
        for row in (area.y + 1, area.bottom - 2):
            canvas.plant_tree((column, row))


def _lay_square(canvas: Canvas, lot: Lot) -> None:
    """A fountain with benches behind it, and a walk to the street."""
    area, (x, y) = lot.rect, lot.rect.center
    square = Rect(x - 3, y - 2, 6, 4)
    canvas.pave(square, "dirt")
    top, bottom = (area.y, y) if lot.front == "north" else (y, area.bottom)
    canvas.pave(Rect(x - 1, top, 2, bottom - top), "dirt")
    canvas.add(Ornament("fountain", Rect(x - 1, y - 1, 2, 2)))
    for column in (square.x, square.right - 2):
        canvas.stand("bench", (column, square.y - 1), 2)
        canvas.stand("flower_bed", (column, square.bottom), 2)
    for column in (square.x - 1, square.right):
        canvas.stand("street_lamp", (column, square.y))
    canvas.keep_clear(square.grown(2))


def _dig_pond(canvas: Canvas, area: Rect, rng: Rng) -> None:
    x, y = area.center
    pools = Rect(x - 3, y - 1, 4, 2), Rect(x - 2, y - rng.between(0, 1), rng.between(4, 5), 3)
    for pool in pools:
        canvas.pave(pool.grown(1), "beach")
    for pool in pools:
        canvas.pave(pool, "water")
        canvas.level.walkable[pool.slices] = False
    canvas.stand("bench", (x - 1, y - 3), 2)


def lay_beach_paths(canvas: Canvas, streets: list[Street]) -> None:
    """A lane that ends near the sand runs on to it."""
    ground = canvas.level.layer("ground")
    for street in streets:
        x, top, bottom = street.rect.center[0], street.rect.y, street.rect.bottom
        for y, step in ((top - 1, -1), (bottom, 1)) if street.upright else ():
            while 0 < y < canvas.level.size[1] - 1 and canvas.free[y, x]:
                y += step
            path = Rect(x, y + 1, 1, top - y - 1) if step < 0 else Rect(x, bottom, 1, y - bottom)
            if ground.name_at((x, y)) == "beach":
                canvas.pave(path, "dirt")


def scatter_dirt(canvas: Canvas, rng: Rng) -> None:
    for x, y in cells_of(canvas.free & rng.grid_chance(_PATCHES_A_CELL, *canvas.free.shape)):
        patch = Rect(x, y, rng.between(1, 2), rng.between(1, 2))
        if canvas.is_free(patch.grown(2)) and patch.area == 4:
            canvas.pave(patch, "dirt")
            canvas.pave(patch._replace(x=x + rng.choice((-1, 1)), y=y + 1), "dirt")
        elif canvas.is_free(patch.grown(1)):
            canvas.pave(patch, "dirt")


def scatter_foliage(canvas: Canvas, foliage: float, rng: Rng) -> None:
    land = max(int(canvas.free.sum()), 1)
    chance = min(foliage * _PLANTS_A_CELL, canvas.allowance / land)
    for x, y in cells_of(canvas.free & rng.grid_chance(chance, *canvas.free.shape)):
        kind = rng.choice(
            ("tree", "tree", "tree", "tree", "tree", "tree", "bush", "bush", "bush", "rock")
        )
        around = Rect(x - 1, y - 1, 3, 3)
        if kind == "tree":
            canvas.plant_tree((x, y))
        else:
            canvas.stand(kind, (x, y), clearing=around if kind == "rock" else Rect(x - 1, y, 2, 1))
