"""What an exported game carries in place of an installed Python."""
