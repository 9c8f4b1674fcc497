"""A game's own Python and installed packages: loading it, finding names in it, blaming it."""
