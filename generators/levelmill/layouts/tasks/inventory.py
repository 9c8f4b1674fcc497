"""What a city's buildings hold, found by making their interiors."""

from typing import NamedTuple

from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job
from levelmill.model.level import Level
from levelmill.model.tasks import Find, Source, Task, finds_in


class Good(NamedTuple):
    find: Find
    source: Source
    locked: bool


class Stock:
    def __init__(self, city: Level, job: Job) -> None:
        if not city.buildings:
            raise GenerationError(
                f"Recipe '{city.recipe}' has no buildings to fetch things from. "
                "Set 'city' to a recipe with the city layout."
            )
        self.goods: list[Good] = []
        self.opened = 0
        self.containers = 0
        self._free: list[Good] = []
        self._generate = job.generate
        self._buildings = job.rng.derive("buildings").shuffled(city.buildings)

    def look_into(self, count: int) -> bool:
        """Opens this many more buildings, and returns whether any was left."""
        buildings = self._buildings[self.opened : self.opened + count]
        for building in buildings:
            inside = self._generate(building.interior)
            self.containers += sum("capacity" in thing.data for thing in inside.objects)
            for (thing, place), find in finds_in(inside).items():
                locked = bool(inside.objects[thing].data.get("locked"))
                self.goods.append(Good(find, Source(building.id, thing, place), locked))
                self._free.append(self.goods[-1])
        self.opened += len(buildings)
        return bool(buildings)

    def free_finds(self) -> list[Find]:
        """The items that no task has been promised."""
        return [good.find for good in self._free]

    def set_aside(self, task: Task) -> list[Good]:
        places = sorted(task.pick(self.free_finds()), reverse=True)
        return [self._free.pop(place) for place in places]
