@tool
extends Node
## Asks for a plan's file, and writes one.

signal opened(path: String)
signal saved(path: String)
signal failed(error: LevelmillError)

const _Disk := preload("../../runtime/files/disk.gd")

const FOLDER := "res://levelmill"

var _dialog: EditorFileDialog
var _text := ""


func ask_to_open() -> void:
	_ask(EditorFileDialog.FILE_MODE_OPEN_FILE)


func ask_to_save(text: String) -> void:
	_text = text
	_ask(EditorFileDialog.FILE_MODE_SAVE_FILE)
	_dialog.current_file = "my_plan.json"


## With [param keeps_copy], what the file held stays beside it: comments can't be written back.
func save(path: String, text: String, keeps_copy := false) -> void:
	var status := DirAccess.copy_absolute(path, _backup_path(path)) if keeps_copy else OK
	if status != OK:
		_fail("Can't write %s: %s." % [path, error_string(status)])
		return
	var error := _Disk.write(path, text.to_utf8_buffer())
	if error:
		failed.emit(error)
	else:
		saved.emit(path)


## One that is free, since an earlier copy may hold other comments.
static func _backup_path(path: String) -> String:
	var backup := path + ".bak"
	var number := 1
	while FileAccess.file_exists(backup):
		number += 1
		backup = "%s.%d.bak" % [path, number]
	return backup


func _ask(mode: int) -> void:
	if not _dialog:
		_dialog = EditorFileDialog.new()
		# The dialog for resources hides levelmill/, since Godot is told to ignore that.
		_dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
		_dialog.add_filter("*.json", "Plans")
		_dialog.file_selected.connect(_on_selected)
		add_child(_dialog)
		var folder := FOLDER if DirAccess.dir_exists_absolute(FOLDER) else "res://"
		_dialog.current_dir = ProjectSettings.globalize_path(folder)
	_dialog.set("file_mode", mode)
	_dialog.popup_file_dialog()


func _on_selected(chosen: String) -> void:
	var path := ProjectSettings.localize_path(chosen)
	if not path.begins_with("res://"):
		_fail("%s lies outside the project, where the game could not read it." % chosen)
	elif _dialog.file_mode == EditorFileDialog.FILE_MODE_OPEN_FILE:
		opened.emit(path)
	else:
		save(path, _text)


func _fail(message: String) -> void:
	failed.emit(LevelmillError.new("content", message))
