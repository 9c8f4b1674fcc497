class_name LevelmillSave
extends RefCounted
## A game's own data in a file, with any levels that are in it. It needs no Python.
##
## [codeblock]
## LevelmillSave.write("user://1.save", {"level": level, "gold": 30, "at": player.position})
## var save := LevelmillSave.read("user://1.save")
## if not save.error:
##     map.show_level(save.data.level)
## [/codeblock]
## The file has a format version and a checksum, and is replaced whole or not at all. Reading one
## never runs code. Both calls may be made on a thread, as long as the data stays as it is.

const _Archive := preload("archive.gd")
const _Disk := preload("disk.gd")
const _Reader := preload("save_reader.gd")
const _Writer := preload("save_writer.gd")

## Null on success. Its code is "no_file", "damaged", "newer", "limit" or "content".
var error: LevelmillError
## What was written; null on failure. Typed arrays and dictionaries come back untyped.
var data: Variant


## Writes a save. Returns null, or else an error, and then any older file is left as it was.
## [param game_data] is any nest of dictionaries, arrays, packed arrays, numbers, text, vectors,
## rectangles and colours, and of levels, run maps, crowds, task boards, level refs and items.
static func write(path: String, game_data: Variant) -> LevelmillError:
	var writer := _Writer.new(game_data)
	if writer.error:
		return writer.error
	return _Disk.write(path, _Archive.bytes_of(_Archive.SAVE, writer.parts))


## Opens a save. Never returns null: see [member error].
static func read(path: String) -> LevelmillSave:
	var reader := _Reader.new(path)
	var save := LevelmillSave.new()
	save.error = reader.error
	save.data = reader.data
	return save


## Whether there is a save at [param path], even one that a crash left under a temporary name.
static func exists(path: String) -> bool:
	return FileAccess.file_exists(_Disk.find(path))


## Removes a save, and any temporary file that a crash left. Returns null, or else an error.
static func erase(path: String) -> LevelmillError:
	return _Disk.erase(path)
