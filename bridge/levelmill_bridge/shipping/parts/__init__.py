"""What every runtime is assembled from: CPython, wheels and levelmill, pinned and cached."""
