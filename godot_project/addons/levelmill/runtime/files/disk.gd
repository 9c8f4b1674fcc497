extends RefCounted
## Replaces a file whole or not at all.
##
## On Windows, Godot's rename first removes the old file. So the temporary file gets the suffix
## COMPLETE once it is written, and stands in for a file that a crash then left missing.

const PARTIAL := ".tmp"
const COMPLETE := ".new"
## On Windows, a virus scanner holds a new file for a moment.
const RENAME_TRIES := 50
const RENAME_PAUSE_MSEC := 20


static func write(path: String, bytes: PackedByteArray) -> LevelmillError:
	if DirAccess.dir_exists_absolute(path):
		return LevelmillError.new("content", "Can't write %s: it is a folder." % path)
	var folder := path.get_base_dir()
	if folder and not DirAccess.dir_exists_absolute(folder):
		DirAccess.make_dir_recursive_absolute(folder)
		if not DirAccess.dir_exists_absolute(folder):
			return _write_error(path, "the folder %s can't be made" % folder)
	var status := _write_file(path + PARTIAL, bytes)
	if status == OK:
		status = _rename(path + PARTIAL, path + COMPLETE)
	if status == OK:
		status = _rename(path + COMPLETE, path)
	if status == OK:
		return null
	_remove(path + PARTIAL)
	return _write_error(path, error_string(status))


## The file to read for this path.
static func find(path: String) -> String:
	var stands_in := not FileAccess.file_exists(path) and FileAccess.file_exists(path + COMPLETE)
	return path + COMPLETE if stands_in else path


static func erase(path: String) -> LevelmillError:
	for each: String in [path + PARTIAL, path + COMPLETE, path]:
		if _remove(each) != OK:
			return LevelmillError.new("content", "Can't remove %s." % each)
	return null


static func _write_error(path: String, cause: String) -> LevelmillError:
	if path.begins_with("res://") and OS.has_feature("template"):
		cause = "an exported game can write only to user://"
	return LevelmillError.new("content", "Can't write %s: %s." % [path, cause])


static func _rename(from: String, to: String) -> Error:
	var status := DirAccess.rename_absolute(from, to)
	for _try in RENAME_TRIES - 1:
		if status == OK:
			break
		OS.delay_msec(RENAME_PAUSE_MSEC)
		status = DirAccess.rename_absolute(from, to)
	return status


static func _write_file(path: String, bytes: PackedByteArray) -> Error:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	file.store_buffer(bytes)
	file.close()
	# A full disk can go unreported until the buffer is flushed, which returns nothing.
	return OK if FileAccess.get_size(path) == bytes.size() else ERR_FILE_CANT_WRITE


static func _remove(path: String) -> Error:
	return DirAccess.remove_absolute(path) if FileAccess.file_exists(path) else OK
