"""What surrounds a building: its path, its fence and its garden."""

from levelmill.layouts.city.canvas import Canvas
from levelmill.layouts.city.footprints import Footprint
from levelmill.layouts.city.lots import Lot
from levelmill.model.geometry import Rect
from levelmill.model.rng import Rng

_BOUNDARIES = ("wall.fence", "wall.fence", "wall.hedge", "", "")
_BORDERS = (("flower_bed", 2), ("bush", 1), ("", 0))
_BY_THE_PATH = {"shop": ("crate", "barrel"), "guild": ("armor_stand",), "museum": ("statue",)}


def lay_yard(canvas: Canvas, lot: Lot, footprint: Footprint, rng: Rng) -> Rect:
    """Returns the cells where the path meets the sidewalk."""
    gate = _lay_path(canvas, lot, footprint)
    if lot.kind == "home" and (boundary := rng.choice(_BOUNDARIES)):
        _enclose(canvas, lot, gate, boundary)
    back = Rect(lot.rect.x, lot.rect.y, lot.rect.width, 1)
    has_back_yard = lot.front != "north" and footprint.bounds.y > back.y + 2
    if has_back_yard and canvas.wall_height == 1 and canvas.is_free(back.grown(1)):
        canvas.build(back, "wall.hedge")
    return gate


def plant_garden(canvas: Canvas, lot: Lot, footprint: Footprint, gate: Rect, rng: Rng) -> None:
    x, y, last = gate.x, gate.y, gate.right - 1
    if lot.kind != "home":
        for column in (x - 2, last + 2):
            canvas.stand(rng.choice(_BY_THE_PATH[lot.kind]), (column, y))
    elif lot.front in ("north", "south"):
        canvas.stand("mailbox", (rng.choice((x - 1, last + 1)), y))
    else:
        canvas.stand("mailbox", (x, y - 1))
    for wall in footprint.walls():
        plant_border(canvas, wall, rng)
    for wall in footprint.walls():
        canvas.keep_clear(Rect(wall.x, wall.y + 1, wall.width, 2))
    if lot.kind == "home":
        _use_back_yard(canvas, lot.rect, rng)


def plant_border(canvas: Canvas, wall: Rect, rng: Rng) -> None:
    """The same at both ends of a wall."""
    kind, width = rng.choice(_BORDERS)
    if kind and wall.width >= 7:
        for column in (wall.x, wall.right - width):
            canvas.stand(kind, (column, wall.y + 1), width)
    elif kind and wall.width == width + 2:
        canvas.stand(kind, (wall.x + 1, wall.y + 1), width)


def _lay_path(canvas: Canvas, lot: Lot, footprint: Footprint) -> Rect:
    """Straight to the street, or around the corner to a street at the side."""
    x, y, width, _ = footprint.step
    area = lot.rect
    if lot.front in ("north", "south"):
        end = area.y if lot.front == "north" else area.bottom - 1
        canvas.pave(Rect(x, min(y, end), width, abs(end - y) + 1), "dirt")
        return Rect(x, end, width, 1)
    end = area.x if lot.front == "west" else area.right - 1
    canvas.pave(footprint.step._replace(height=2), "dirt")
    canvas.pave(Rect(min(x, end), y + 1, abs(end - x) + 1, 1), "dirt")
    return Rect(end, y + 1, 1, 1)


def _enclose(canvas: Canvas, lot: Lot, gate: Rect, boundary: str) -> None:
    """Along the street, with room at the gate for the mailbox."""
    x, y, width, height = lot.rect
    if lot.front in ("north", "south"):
        before = Rect(x + 1, gate.y, gate.x - x - 2, 1)
        after = Rect(gate.right + 1, gate.y, x + width - gate.right - 2, 1)
    else:
        before = Rect(gate.x, y + 1, 1, gate.y - y - 2)
        after = Rect(gate.x, gate.y + 2, 1, y + height - gate.y - 3)
    for stretch in (before, after):
        is_thick = stretch.width >= canvas.wall_width and stretch.height >= canvas.wall_height
        if is_thick and stretch.area > 1:
            canvas.build(stretch, boundary)


def _use_back_yard(canvas: Canvas, lot: Rect, rng: Rng) -> None:
    use = rng.choice(("crops", "crops", "clothesline", ""))
    for _ in range(6 if use else 0):
        width, height = rng.choice(((4, 2), (3, 2), (2, 3), (2, 4))) if use == "crops" else (3, 1)
        x, y = rng.between(lot.x, lot.right - width), rng.between(lot.y, lot.bottom - height)
        if canvas.is_free(Rect(x, y, width, height).grown(1)):
            if use == "crops":
                canvas.pave(Rect(x, y, width, height), "dirt.crops")
            else:
                canvas.stand(use, (x, y), width)
            canvas.keep_clear(Rect(x, y, width, height + 1))
            return
