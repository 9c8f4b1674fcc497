"""Runtimes for Windows, Linux and macOS: the one beside a game, and the one in the add-on."""
