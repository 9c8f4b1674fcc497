@tool
extends ScrollContainer
## The tab that checks a side-view level made by hand, and draws the answer in the viewport. While
## it is on show, it checks again after each edit.

const _DockModel := preload("../dock/dock_model.gd")
const _OpenScene := preload("open_scene.gd")
const _OverlayCanvas := preload("../preview/overlay_canvas.gd")
const _Preview := preload("../preview/preview.gd")
const _Survey := preload("survey.gd")

const TOPIC := "jumps"
const ENDINGS := "*.tmx, *.tmj, *.json, *.ldtk, *.txt, *.tscn, *.scn"
const OUTSIDE := "%s lies outside the project. Copy it in, or use `levelmill check`."
const NO_SCENE := "Open a 2D scene with tiles or static bodies, or choose a map's file."
const NO_CELL := "'%s' is no cell. Write its column and row, as in 12, 5."
const PLAYABLE := "All that is marked can be reached, and nothing strands the player."
const UNREACHED := "The floors that are drawn in grey are out of reach."
const FILE_GRID := Transform2D(Vector2(16, 0), Vector2(0, 16), Vector2.ZERO)
## The cells each way that are shown around a place that is clicked.
const AROUND := 12

## The levels of the last answer.
var surveys: Array[_Survey] = []

var _model: _DockModel
## The file that is checked, or else the instance id of the scene's root.
var _file := ""
var _scene := 0
var _grids: Dictionary[String, Transform2D] = {}
var _request: LevelmillRequest
var _must_frame := false
var _dialog: EditorFileDialog


func set_up(model: _DockModel) -> void:
	_model = model
	var settings := EditorInterface.get_editor_settings()
	%JumpFigures.build(settings.get_project_metadata(_DockModel.RECORD_SECTION, TOPIC, {}))
	%JumpFigures.changed.connect(_on_figures_changed)
	%JumpScene.pressed.connect(check_scene)
	%JumpFile.text_submitted.connect(check_file)
	%JumpBrowse.pressed.connect(_browse)
	%JumpStart.text_submitted.connect(_check.unbind(1))
	%JumpExit.text_submitted.connect(_check.unbind(1))
	%JumpLevels.item_selected.connect(_on_level_selected.unbind(1))
	%JumpFindings.meta_clicked.connect(_on_place_clicked)
	%JumpDelay.timeout.connect(_check)
	EditorInterface.get_editor_undo_redo().version_changed.connect(_check_soon)
	EditorInterface.get_editor_undo_redo().history_changed.connect(_check_soon)
	visibility_changed.connect(_on_visibility_changed)
	model.overlays.drawn.connect(_draw_survey)


## A map may have been saved in another program.
func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN and _file:
		_check_soon()


func check_scene() -> void:
	var root := EditorInterface.get_edited_scene_root()
	_begin("", root.get_instance_id() if root else 0)
	if not root:
		_fail(LevelmillError.new("content", NO_SCENE))


func check_file(chosen: String) -> void:
	var path := ProjectSettings.localize_path(chosen.strip_edges().replace("\\", "/"))
	if not path.begins_with("res://"):
		_fail(LevelmillError.new("content", OUTSIDE % chosen))
	elif path.get_extension().to_lower() in ["tscn", "scn"] and ResourceLoader.exists(path):
		EditorInterface.open_scene_from_path(path)
		check_scene()
	elif chosen.strip_edges():
		_begin(path, 0)


func is_working() -> bool:
	return _request != null or not %JumpDelay.is_stopped()


func _begin(file: String, scene: int) -> void:
	if [file, scene] != [_file, _scene] and (_file or _scene):
		%JumpStart.clear()
		%JumpExit.clear()
	_file = file
	_scene = scene
	_must_frame = true
	%JumpFile.text = file
	_model.preview.hide()
	EditorInterface.set_main_screen_editor("2D")
	_check()


func _browse() -> void:
	if not _dialog:
		_dialog = EditorFileDialog.new()
		_dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
		_dialog.set("file_mode", EditorFileDialog.FILE_MODE_OPEN_FILE)
		_dialog.add_filter(ENDINGS, "Maps and scenes")
		_dialog.file_selected.connect(check_file)
		add_child(_dialog)
		_dialog.current_dir = ProjectSettings.globalize_path("res://")
	_dialog.popup_file_dialog()


func _is_source_there() -> bool:
	var root := EditorInterface.get_edited_scene_root()
	return is_visible_in_tree() and (_file or (root and root.get_instance_id() == _scene))


func _check_soon() -> void:
	if _is_source_there():
		%JumpDelay.start()


func _check() -> void:
	%JumpDelay.stop()
	if not _is_source_there():
		return
	var args := {"file": _file}
	_grids = {}
	if not _file:
		var scene := _OpenScene.new(EditorInterface.get_edited_scene_root())
		args = scene.args
		_grids = scene.grids
	if args.is_empty():
		_fail(LevelmillError.new("content", NO_SCENE))
		return
	if not args.has("level"):  # a baked level has a movement of its own
		args.movement = %JumpFigures.get_movement()
	for field: LineEdit in [%JumpStart, %JumpExit]:
		var cell := RegEx.create_from_string(r"^\D*?(-?\d{1,6})[ ,;]+(-?\d{1,6})\D*$").search(
			field.text
		)
		if cell:
			args["start" if field == %JumpStart else "exit"] = [
				cell.get_string(1).to_int(), cell.get_string(2).to_int()
			]
		elif field.text.strip_edges():
			_fail(LevelmillError.new("parameter", NO_CELL % field.text))
			return
	_cancel()
	_request = _model.levelmill.request("check", args)
	_request.finished.connect(_on_answered)


func _cancel() -> void:
	if _request:
		_request.finished.disconnect(_on_answered)
		_request.cancel()
	_request = null


func _fail(error: LevelmillError) -> void:
	_cancel()
	_model.report(TOPIC, error)
	_take({"levels": [], "unread": []})


func _on_answered() -> void:
	var request := _request
	_request = null
	if request.error:
		_fail(request.error)
	else:
		_model.report(TOPIC, null)
		_take(request.result)


func _take(answer: Dictionary) -> void:
	var chosen: int = 0 if _must_frame else %JumpLevels.selected
	surveys.assign(answer.levels.map(_Survey.new))
	%JumpLevels.clear()
	for survey in surveys:
		var icon := "StatusError" if survey.facts.faults else "StatusSuccess"
		%JumpLevels.add_icon_item(get_theme_icon(icon, "EditorIcons"), survey.facts.name)
	%JumpLevels.visible = surveys.size() > 1
	%JumpLevels.select(mini(maxi(chosen, 0), surveys.size() - 1))
	_model.note(TOPIC, answer.unread)
	_show_findings()


func _show_findings() -> void:
	var text: RichTextLabel = %JumpFindings
	text.clear()
	text.visible = not surveys.is_empty()
	%JumpKey.visible = text.visible
	_model.overlays.changed.emit()
	if surveys.is_empty():
		return
	var survey := surveys[%JumpLevels.selected]
	for fault: String in survey.facts.faults:
		_write(fault, "StatusError")
	if survey.facts.faults.is_empty():
		_write(PLAYABLE, "StatusSuccess")
	if survey.facts.unreached:
		_write(UNREACHED, "StatusWarning")
	for note: String in survey.facts.notes:
		_write(note, "StatusWarning")
	if _must_frame:
		_must_frame = false
		_Preview._move_camera(_to_canvas(survey) * survey.get_bounds())


## Each cell that it names is a link. Never as BBCode: it quotes the designer's own text.
func _write(line: String, icon: String) -> void:
	var text: RichTextLabel = %JumpFindings
	var written := 0
	if text.get_parsed_text():
		text.newline()
	text.add_image(get_theme_icon(icon, "EditorIcons"))
	text.add_text(" ")
	for place in RegEx.create_from_string(r"\((-?\d+), (-?\d+)\)").search_all(line):
		text.add_text(line.substr(written, place.get_start() - written))
		text.push_meta(Vector2i(place.get_string(1).to_int(), place.get_string(2).to_int()))
		text.add_text(place.get_string())
		text.pop()
		written = place.get_end()
	text.add_text(line.substr(written))


func _to_canvas(survey: _Survey) -> Transform2D:
	var grid: Transform2D = _grids.get(survey.facts.name, FILE_GRID)
	return grid.translated_local(survey.origin)


func _draw_survey(viewport: Control) -> void:
	if surveys and _is_source_there() and not _model.preview.visible:
		var survey := surveys[%JumpLevels.selected]
		var camera := EditorInterface.get_editor_viewport_2d().global_canvas_transform
		survey.draw(_OverlayCanvas.new(viewport, camera * _to_canvas(survey)))


func _on_place_clicked(cell: Vector2i) -> void:
	var survey := surveys[%JumpLevels.selected]
	var around := Rect2(cell - survey.origin, Vector2.ONE).grow(AROUND)
	_model.preview.hide()
	_Preview._move_camera(_to_canvas(survey) * around)


func _on_level_selected() -> void:
	_must_frame = true
	_show_findings()


func _on_figures_changed() -> void:
	var settings := EditorInterface.get_editor_settings()
	settings.set_project_metadata(_DockModel.RECORD_SECTION, TOPIC, %JumpFigures.to_data())
	_check_soon()


func _on_visibility_changed() -> void:
	_model.overlays.changed.emit()
	_check_soon()
	if not is_visible_in_tree():
		_model.note(TOPIC, [])
		_model.report(TOPIC, null)
