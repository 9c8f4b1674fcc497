"""People who all look different."""

from itertools import islice
from typing import Annotated

from levelmill.content.appearances import read_parts_table
from levelmill.content.parts import ANYONE
from levelmill.content.table.columns import name_of
from levelmill.model import limits
from levelmill.model.crowd import Crowd
from levelmill.model.errors import GenerationError, ParameterError, unknown_name
from levelmill.model.files import ContentFile
from levelmill.model.generator import Job, Params, about, layout


class CrowdParams(Params):
    count: Annotated[int, about("Exactly how many people.", 0)] = 48
    role: Annotated[str, about("A role from the parts table, such as 'police'.")] = ANYONE
    parts_table: Annotated[
        ContentFile | None, about("Your own table of parts: CSV, TSV or .xlsx.")
    ] = None
    wardrobe: Annotated[
        ContentFile | None, about("The JSON file that describes your sheets, for a .png.")
    ] = None


@layout(version=1)
def crowd(params: CrowdParams, job: Job) -> Crowd:
    """People who all look different, drawn evenly from every look that a parts table allows."""
    catalogue = read_parts_table(params.parts_table, job.warn)
    role = name_of(params.role)
    if role not in catalogue.roles:
        raise ParameterError(unknown_name("role", params.role, catalogue.roles))
    looks = catalogue.looks_for(role)
    if params.count > looks.count:
        raise GenerationError(
            f"'count' is {params.count:,}, but {looks.shortage()}, and a crowd has no twins. "
            "Lower 'count', add parts or loosen their rules."
        )
    limits.ACTORS.check(params.count, "The crowd")
    return Crowd(list(islice(looks.shuffled(job.rng), params.count)), looks.count, params.wardrobe)
