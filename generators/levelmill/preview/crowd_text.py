"""A crowd as a list, with a column for each slot."""

from levelmill.content.parts import SKIN
from levelmill.model.crowd import Crowd
from levelmill.model.errors import shorten
from levelmill.preview.labels import readable


def list_crowd(crowd: Crowd) -> str:
    slots = list({slot: None for look in crowd.actors for slot in look.parts})
    rows = [["#", *(slot.upper() for slot in (*slots, SKIN))]] if crowd.actors else []
    for place, look in enumerate(crowd.actors):
        rows.append([str(place), *(look.parts.get(slot, "") for slot in slots), look.skin])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [readable("  ".join(map(str.ljust, row, widths))).rstrip() for row in rows]
    return "\n".join([*lines, "", crowd_caption(crowd, len(crowd.actors)), ""])


def crowd_caption(crowd: Crowd, shown: int) -> str:
    count = len(crowd.actors)
    people = f"{count:,} {'person' if count == 1 else 'people'}"
    first = f"the first {shown:,} of " if shown < count else ""
    seed = "".join(filter(str.isprintable, shorten(crowd.seed, 40)))
    return f"{crowd.recipe}, seed {seed}, {first}{people} from {crowd.combinations:,} valid looks"
