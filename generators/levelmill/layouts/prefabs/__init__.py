"""Fits painted pieces together: the geometry, the searches, and the level that results."""
