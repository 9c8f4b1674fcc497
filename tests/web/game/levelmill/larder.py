from dataclasses import dataclass

from levelmill import ContentFile, Job, Level, layout
from levelmill.tables import Row, read_table


@dataclass(frozen=True, kw_only=True)
class Food(Row):
    kind: str
    weight: int = 1


@layout
def shelves(job: Job, foods: ContentFile | None = None) -> Level:
    level = Level(8, 8)
    level.add_room("larder", level.bounds)
    for food in read_table(Food, foods) if foods else ():
        level.add_object(food.kind, (food.weight, job.rng.between(1, 6)), blocks=False)
    return level
