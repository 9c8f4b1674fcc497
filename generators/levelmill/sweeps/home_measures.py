"""How well a home would do to live in. Each is 0 or 1, but for the share."""

from collections import Counter
from collections.abc import Iterator

from levelmill.model.level import Level
from levelmill.model.omissions import is_listed
from levelmill.model.records import OUTSIDE
from levelmill.model.search import bfs

_NO_PASSAGE = ("bedroom", "garage", "laundry", "storeroom")
_LIVED_IN = ("bedroom", "living_room", "kitchen", "dining_room")

HOME_MEASURES = {
    "through_private_room": "1 if a room lies behind a bedroom, garage, laundry or storeroom",
    "hidden_bedroom": "1 if a bedroom lies behind a kitchen or one of those",
    "kitchen_apart": "1 if no door joins a kitchen and a dining room",
    "more_halls_than_bedrooms": "1 if halls and corridors outnumber bedrooms",
    "one_way_out": "1 if it has neither a loop nor a second outer door",
    "windowless_share": "Of bedrooms, kitchens, living and dining rooms, those with no window",
}


def home_measures(level: Level) -> Iterator[tuple[str, float]]:
    kinds = [room.kind for room in level.rooms]
    counts, pairs = (
        Counter(kinds),
        [door.rooms for door in level.doors if OUTSIDE not in door.rooms],
    )
    beyond: list[list[int]] = [[] for _ in kinds]
    for one, other in pairs:
        beyond[one].append(other)
        beyond[other].append(one)
    entrances = [room for room in [level.room_id_at(level.start)] if room != OUTSIDE]
    in_reach = set(bfs(entrances, beyond.__getitem__))

    def out_of_reach(shut: tuple[str, ...]) -> set[int]:
        """A bathroom off a bedroom is as it should be."""

        def onward(room: int) -> list[int]:
            if kinds[room] not in shut:
                return beyond[room]
            return [
                each
                for each in beyond[room]
                if (kinds[room], kinds[each]) == ("bedroom", "bathroom")
            ]

        return in_reach - set(bfs(entrances, onward))

    yield "through_private_room", int(bool(out_of_reach(_NO_PASSAGE)))
    yield (
        "hidden_bedroom",
        int(any(kinds[r] == "bedroom" for r in out_of_reach((*_NO_PASSAGE, "kitchen")))),
    )
    is_joined = any(
        {kinds[one], kinds[other]} == {"kitchen", "dining_room"} for one, other in pairs
    )
    yield "kitchen_apart", int(bool(counts["kitchen"] and counts["dining_room"]) and not is_joined)
    is_home = bool(counts["bedroom"] or counts["hall"])
    yield (
        "more_halls_than_bedrooms",
        int(is_home and counts["hall"] + counts["corridor"] > counts["bedroom"]),
    )
    outer = sum(OUTSIDE in door.rooms and door.kind != "door.gate" for door in level.doors)
    yield "one_way_out", int(len({*map(frozenset, pairs)}) < len(kinds) and outer < 2)
    lit = {thing.room for thing in level.objects if is_listed(["window"], thing.kind)}
    lived_in = [room for room, kind in enumerate(kinds) if kind in _LIVED_IN]
    yield "windowless_share", sum(room not in lit for room in lived_in) / max(len(lived_in), 1)
