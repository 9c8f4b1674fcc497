"""Makes the global random streams follow the seed while a user's generator runs."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from levelmill.model.generator import Generator, Job
from levelmill.model.rng import counted


@contextmanager
def seeding_global_rng(generator: Generator, job: Job) -> Iterator[None]:
    """Seeds both streams, puts them back afterwards, and warns if the generator drew from one."""
    if generator.is_built_in:
        yield
        return
    python_state, numpy_state = random.getstate(), np.random.get_state()
    seed = int(counted(job.rng)[0].derive("global streams").as_seed())  # a copy, so this is no draw
    random.seed(seed)
    np.random.seed(seed % 2**32)
    before = _global_streams()
    try:
        yield
    finally:
        after = _global_streams()
        if after != before:
            job.rng.as_seed()  # counts as a draw, so that a failure is retried
        random.setstate(python_state)
        np.random.set_state(numpy_state)
    for name, state in before.items():
        if after[name] != state:
            job.warn(
                f"'{generator.name}' draws from {name}, whose numbers may change with its "
                "version. Draw from job.rng, so that a seed gives the same level everywhere."
            )


def _global_streams() -> dict[str, object]:
    legacy: Any = np.random.get_state()
    return {"Python's random": random.getstate(), "numpy.random": (legacy[1].tobytes(), legacy[2:])}
