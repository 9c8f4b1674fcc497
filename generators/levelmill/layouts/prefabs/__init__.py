"""Assembles levels from prefabs, for the dungeon, citadel and graph layouts.

A *piece* is a room as its author painted it. A *prefab* is a piece compiled for searching, and a
*variant* is a prefab in one orientation. A *port* is a variant's usable connector, and a *lane* is
one cell of a port's width. A new room, the *guest*, *mates* with a free port of a placed *host*.

library.py compiles a set, growth.py and filling.py search, and painting.py makes the level.
"""
