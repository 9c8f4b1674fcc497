"""What a city's buildings hold, found by making their interiors."""

from typing import NamedTuple

from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job
from levelmill.model.level import Level
from levelmill.model.tasks import Find, Source, Task, finds_in


class CityItem(NamedTuple):
    find: Find
    source: Source
    locked: bool


class Inventory:
    def __init__(self, city: Level, job: Job) -> None:
        if not city.buildings:
            raise GenerationError(
                f"Recipe '{city.recipe}' has no buildings to fetch things from. "
                "Set 'city' to a recipe with the layout 'city' or 'village'."
            )
        self.items: list[CityItem] = []
        self.opened = 0
        self.containers = 0
        self._free: list[CityItem] = []
        self._generate = job.generate
        self._buildings = job.rng.derive("buildings").shuffled(city.buildings)

    def open_buildings(self, count: int) -> bool:
        """Opens this many more buildings, and returns whether any was left."""
        buildings = self._buildings[self.opened : self.opened + count]
        for building in buildings:
            inside = self._generate(building.interior)
            self.containers += sum("capacity" in thing.data for thing in inside.objects)
            for (thing, index), find in finds_in(inside).items():
                locked = bool(inside.objects[thing].data.get("locked"))
                self.items.append(CityItem(find, Source(building.id, thing, index), locked))
                self._free.append(self.items[-1])
        self.opened += len(buildings)
        return bool(buildings)

    def free_finds(self) -> list[Find]:
        """The items that no task has been promised."""
        return [entry.find for entry in self._free]

    def reserve(self, task: Task) -> list[CityItem]:
        indices = sorted(task.pick(self.free_finds()), reverse=True)
        return [self._free.pop(index) for index in indices]
