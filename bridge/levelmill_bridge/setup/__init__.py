"""Puts the add-on into a project, and checks that the set-up works."""
