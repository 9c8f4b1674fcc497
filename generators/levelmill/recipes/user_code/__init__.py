"""A game's own Python and installed packages: loading, look-up by name, and error reports."""
