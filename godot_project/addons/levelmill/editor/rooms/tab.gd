@tool
extends ScrollContainer
## The tab that shows what was understood of a folder of rooms. Each click is saved in their set.

const _DockModel := preload("../dock/dock_model.gd")

const TOPIC := "rooms"
const ENDINGS := "*.toml, *.tscn, *.scn, *.tmx, *.tmj, *.json, *.ldtk, *.txt"
const MAX_WARNINGS := 5
const OUTSIDE := "%s lies outside the project, where the game could not read it."
const EDITED := "%s has been edited since, so it is left as it is."

var _model: _DockModel
## The set's path, or the folder or file that it is yet to be guessed for.
var _source := ""
var _room := ""
var _request: LevelmillRequest
## What is still to be asked, in order, since a click builds on the one before.
var _waiting: Array[Dictionary] = []
var _dialog: EditorFileDialog


func set_up(model: _DockModel) -> void:
	_model = model
	_source = EditorInterface.get_editor_settings().get_project_metadata(
		_DockModel.RECORD_SECTION, TOPIC, ""
	)
	_source = _source if FileAccess.file_exists(_source) else ""
	%RoomsSource.text = _source
	%RoomsSource.text_submitted.connect(open)
	%RoomsBrowse.pressed.connect(_browse)
	%RoomsUse.pressed.connect(_use)
	%RoomsList.item_selected.connect(_on_room_selected)
	%RoomsView.cell_clicked.connect(_on_cell_clicked)
	visibility_changed.connect(_refresh)
	model.recipes_listed.connect(_refresh)  # as after any file is saved
	_refresh()


## Shows a set, or first makes one for a folder or a room file.
func open(chosen: String) -> void:
	var typed := chosen.strip_edges().replace("\\", "/")
	var path := ProjectSettings.localize_path(typed) if typed else ""
	if path and not path.begins_with("res://"):
		_model.report(TOPIC, LevelmillError.new("content", OUTSIDE % chosen))
	elif path:
		%RoomsSummary.text = "Reading the rooms…"
		_room = ""
		_ask({"source": path})


func is_working() -> bool:
	return _request != null


func _browse() -> void:
	if not _dialog:
		_dialog = EditorFileDialog.new()
		# The dialog for resources hides levelmill/, and the files that Godot does not import.
		_dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
		_dialog.set("file_mode", EditorFileDialog.FILE_MODE_OPEN_ANY)
		_dialog.add_filter(ENDINGS, "Rooms and sets")
		_dialog.file_selected.connect(open)
		_dialog.dir_selected.connect(open)
		add_child(_dialog)
		_dialog.current_dir = ProjectSettings.globalize_path("res://")
	_dialog.popup_file_dialog()


func _use() -> void:
	var recipe := _model.recipe
	if recipe and recipe.parameters.any(func(each: Variant) -> bool: return each.name == "pieces"):
		_model.set_param("pieces", _source)
	else:
		var changes := {"recipe": "dungeon", "params": {"pieces": _source}, "pins": null}
		_model.change("Use Rooms", changes)


func _refresh() -> void:
	if not is_visible_in_tree():
		_model.note(TOPIC, [])
		_model.report(TOPIC, null)
	elif _source and not _waiting:
		_ask({})


func _on_room_selected(index: int) -> void:
	_room = %RoomsList.get_item_text(index)
	_ask({})


func _on_cell_clicked(cell: Vector2i) -> void:
	var tool := "door" if %RoomsDoorTool.button_pressed else "wall"
	_ask({"room": _room, "click": [tool, [cell.x, cell.y], %RoomsEverywhere.button_pressed]})


func _ask(args: Dictionary) -> void:
	_waiting.append(args)
	if not _request:
		_ask_next()


## No `await`: Godot leaks a waiting function whose node is freed.
func _ask_next() -> void:
	_request = null
	if _waiting:
		var args: Dictionary = _waiting.pop_front().merged({"source": _source, "room": _room})
		_request = _model.levelmill.request("rooms", args)
		_request.finished.connect(_on_answered.bind(args))


func _on_answered(args: Dictionary) -> void:
	var reply: Dictionary = _request.result
	_model.report(TOPIC, _request.error)
	if not _request.error:
		_show(reply, args.room == _room)
		if reply.text != reply.before:
			_add_undo_step(reply["set"], reply.before, reply.text)
	elif not args.has("click"):
		%RoomsSummary.text = "%s can't be read." % args.source
		%RoomsFound.hide()
	_ask_next()


func _show(reply: Dictionary, is_wanted: bool) -> void:
	if _source != reply["set"] or not %RoomsSource.has_focus():
		%RoomsSource.text = reply["set"]
	_source = reply["set"]
	EditorInterface.get_editor_settings().set_project_metadata(
		_DockModel.RECORD_SECTION, TOPIC, _source
	)
	var usable: int = (
		reply.rooms.filter(func(room: Dictionary) -> bool: return not room.problem).size()
	)
	%RoomsSummary.text = "%d usable, %d skipped." % [usable, reply.rooms.size() - usable]
	%RoomsUse.disabled = usable == 0
	%RoomsFound.show()
	var warnings: Array = reply.warnings.slice(0, MAX_WARNINGS)
	if reply.warnings.size() > MAX_WARNINGS:
		warnings.append(
			"`levelmill import` lists %d more." % (reply.warnings.size() - MAX_WARNINGS)
		)
	_model.note(TOPIC, warnings if is_visible_in_tree() else [])
	if is_wanted:
		_room = reply.shown
		%RoomsView.show_room(reply.picture)
		_list(reply.rooms)


func _list(rooms: Array) -> void:
	%RoomsList.clear()
	for room: Dictionary in rooms:
		var icon := get_theme_icon(
			"StatusWarning" if room.problem else "StatusSuccess", "EditorIcons"
		)
		var index: int = %RoomsList.add_item(room.name, icon)
		%RoomsList.set_item_tooltip(index, room.problem)
		if room.name == _room:
			%RoomsList.select(index)
			%RoomsProblem.text = "Skipped: " + room.problem if room.problem else ""


func _add_undo_step(path: String, before: String, after: String) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Correct Room", UndoRedo.MERGE_DISABLE, _model, false, false)
	history.add_do_method(self, "_rewrite", path, before, after)
	history.add_undo_method(self, "_rewrite", path, after, before)
	history.commit_action(false)


func _rewrite(path: String, expected: String, text: String) -> void:
	var held := FileAccess.get_file_as_string(path)
	var file := (
		FileAccess.open(path, FileAccess.WRITE) if held.remove_chars("\r") == expected else null
	)
	if not file:
		_model.report(TOPIC, LevelmillError.new("content", EDITED % path))
		return
	file.store_string(text.replace("\n", "\r\n") if "\r" in held else text)
	file.close()
	_ask({})
