"""`levelmill embed`: the extension that runs Python inside Godot."""
