"""Public: the parts of outdoor levels, for a generator of your own.

See docs/guides/outdoors.md.
"""

from levelmill.analysis.crossings import mark_crossings
from levelmill.recipes.stamping import stamp_room
from levelmill.terrain.noise import noise
from levelmill.terrain.patches import paint_patches
from levelmill.terrain.paths import lay_paths
from levelmill.terrain.tiling import fit_terrain

__all__ = ["fit_terrain", "lay_paths", "mark_crossings", "noise", "paint_patches", "stamp_room"]
