"""A set's TOML file: its room files, the rules for reading them, and their settings."""
