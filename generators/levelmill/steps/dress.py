"""Gives actors their looks."""

from collections.abc import Hashable, Iterator
from itertools import cycle
from typing import Annotated

from levelmill.content.appearances import read_parts_table
from levelmill.content.table.columns import name_of
from levelmill.model.errors import GenerationError
from levelmill.model.files import ContentFile
from levelmill.model.generator import Job, Params, about, step
from levelmill.model.level import Level
from levelmill.model.movement import crossings_of
from levelmill.model.records import Appearance
from levelmill.model.rng import Rng


class DressParams(Params):
    parts_table: Annotated[
        ContentFile | None, about("Your own table of parts: CSV, TSV or .xlsx.")
    ] = None


@step(version=1)
def dress(level: Level, params: DressParams, job: Job) -> None:
    """Gives each person without a look one that suits its kind, and that nobody else has.

    Whole characters are few, so they are used again once each has been. In a world, a look follows
    from the person's place, so that it is the same at any chunk size.
    """
    catalogue = read_parts_table(params.parts_table, job.warn)
    worn = {_identity(actor.look) for actor in level.actors if actor.look}
    worn.update(map(_identity, job.kept.looks))
    worn.update(_identity(a.look) for each in job.storeys for a in each.actors if a.look)
    origin = crossings_of(level.movement) is not None and level.data.get("origin")
    draws: dict[str, Iterator[Appearance]] = {}
    repeats: dict[str, Iterator[Appearance]] = {}
    for actor in level.actors:
        if actor.look or actor.room in job.kept.rooms or actor.kind.partition(".")[0] == "enemy":
            continue
        looks = catalogue.looks_for(name_of(actor.kind))
        if origin and looks.count:
            place = (origin[0] + actor.cell[0], origin[1] + actor.cell[1])
            actor.look = next(looks.shuffled(Rng(job.seed).derive("look", *place)))
            continue
        if actor.kind not in draws:
            draws[actor.kind] = looks.shuffled(job.rng.derive(actor.kind))
        actor.look = next((look for look in draws[actor.kind] if _identity(look) not in worn), None)
        if not actor.look and catalogue.has_whole_characters and looks.count:
            if actor.kind not in repeats:
                repeats[actor.kind] = cycle(looks.shuffled(job.rng.derive(f"{actor.kind} again")))
            actor.look = next(repeats[actor.kind])
        if not actor.look:
            alike = sum(other.kind == actor.kind for other in level.actors)
            raise GenerationError(
                f"No look is left for one of the {alike:,} '{actor.kind}': {looks.shortage()}, and "
                "a level has no twins. Place fewer, add parts or loosen their rules."
            ).short(min(looks.count, alike - 1), alike)
        worn.add(_identity(actor.look))


def _identity(look: Appearance) -> Hashable:
    return look.skin, frozenset(look.parts.items())
