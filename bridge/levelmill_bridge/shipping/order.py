"""What a target is given to build a runtime from, and the check that the runtime must pass."""

from collections.abc import Callable
from dataclasses import dataclass

from levelmill import LevelmillError
from levelmill_bridge.setup.probe import Command, serving
from levelmill_bridge.shipping.errors import BundleError
from levelmill_bridge.shipping.parts.files import Files
from levelmill_bridge.shipping.parts.packages import Packages
from levelmill_bridge.shipping.parts.systems import PYTHON, System
from levelmill_bridge.shipping.trials import TRIAL_SEED, Trial, fingerprint

GAME = "game"

_SECONDS_FOR_THE_CHECK = 600
_WEB_HINT = " On the web, numpy's default integer has 32 bits: use dtype=np.int64."


@dataclass(frozen=True)
class BundleOrder:
    system: System
    files: Files  # the game's own, which lie in the runtime's folder GAME
    packages: Packages
    embeds: bool  # whether it may run inside Godot
    trials: list[Trial]
    progress: Callable[[str], None]
    warnings: list[str]


def check(command: Command, order: BundleOrder) -> None:
    """Raises unless the server that `command` starts gives the result of each trial."""
    order.progress("Checking that the bundle makes the same levels")
    doing = "does not start"
    try:
        with serving(command, _SECONDS_FOR_THE_CHECK) as ask:
            for trial in order.trials:
                doing = f"can't make '{trial.recipe}'"
                args = {"recipe": trial.recipe, "seed": TRIAL_SEED, "params": trial.params}
                if fingerprint(ask("generate", {**args})) != trial.fingerprint:
                    raise LevelmillError(
                        "the same seed gave another result. A generator must draw from job.rng "
                        f"alone, read only files in the project, and work alike in Python {PYTHON}."
                        + (_WEB_HINT if order.system.os == "web" else "")
                    )
    except LevelmillError as error:
        raise BundleError(f"The bundle {doing}: {error}") from None
