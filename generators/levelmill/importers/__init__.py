"""Reads painted rooms from Godot, Tiled, LDtk and text files.

sets.py is the entry point. declaration/ reads a set's TOML file, formats/ reads each room file,
conversion/ turns what it holds into pieces, and set_builder.py gathers those into a set.
"""
