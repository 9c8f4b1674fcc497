"""Runs Godot from Python: to bake scenes, and to read rooms."""
