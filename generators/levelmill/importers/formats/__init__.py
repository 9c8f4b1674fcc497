"""One reader for each editor's files.

To add a format, write a reader that returns `Drawing`s, and give it its file endings in
importers/room_files.py. The set's rules and the conversion to pieces then apply to it unchanged.
"""
