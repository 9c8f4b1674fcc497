"""Converts a `Drawing` from any editor into a `Piece`, by its set's rules."""
