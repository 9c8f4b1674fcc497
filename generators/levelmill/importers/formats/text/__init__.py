"""Rooms drawn as ASCII art. Their legend gives each cell's meaning, so they need no `Drawing`."""
