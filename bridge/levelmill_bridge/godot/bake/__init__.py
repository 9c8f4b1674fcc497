"""`levelmill bake`: a level as a scene, which needs no Python."""
