"""Layouts: generators that make a level from nothing.

To add one, write a module here with a `@layout` function of the module's name (cave.py is a short
example), and list it in recipes/builtin.py. algorithms/ and prefabs/ hold what layouts share.
"""
