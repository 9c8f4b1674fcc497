"""The proof of a side-view level.

collision.py reads the level's cells, and space.py turns them into the room that the body has.
From each foothold, flights.py finds the moves that surely work, by cones.py and motion.py, and
envelope.py all that might. navigator.py caches both, survey.py searches them with keys and
abilities, and causes.py words a failure.

Floats meet only arithmetic and square roots here, so every platform agrees.
"""

from levelmill.analysis.side_view.navigator import Navigator, navigator_of
from levelmill.analysis.side_view.survey import Survey, search_side_view, survey

__all__ = ["Navigator", "Survey", "navigator_of", "search_side_view", "survey"]
