"""`levelmill bundle`: the Python runtime that an exported game carries."""
