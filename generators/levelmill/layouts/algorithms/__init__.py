"""General algorithms that the layouts are built from."""
