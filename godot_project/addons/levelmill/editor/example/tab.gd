@tool
extends ScrollContainer
## The tab that shows levels like the selected TileMapLayer, and follows as that is painted.

const _ArtLayer := preload("../../runtime/rooms/art_layer.gd")
const _ArtView := preload("art_view.gd")
const _DockModel := preload("../dock/dock_model.gd")
const _LiveSample := preload("live_sample.gd")
const _PaintedLayer := preload("../../runtime/rooms/painted_layer.gd")

const TOPIC := "example"
const RECIPE := "example"
const THUMBNAILS := 6
const THUMBNAIL_WIDTH := 120
const SELECT := "Paint a small map on a TileMapLayer, select that layer, and press the button."
const UNSAVED := "Save the scene first, so that a recipe can name it and its TileSet."
const FOLLOWING := "Levels like %s. They follow as you paint; click one to preview it."

var _model: _DockModel
## Null while nothing is followed.
var _sample: _LiveSample
var _params := {}
var _stamp := 0
var _first_seed := 1
var _request: LevelmillRequest
## Whether the sample must be sent again, and the cell of it that was clicked, if any.
var _is_stale := false
var _click: Variant = null
## The index of the next thumbnail to make.
var _next := THUMBNAILS


func set_up(model: _DockModel) -> void:
	_model = model
	for index in THUMBNAILS:
		%ExampleLevels.add_child(_make_thumbnail(index))
	%ExampleLearn.pressed.connect(_learn)
	%ExampleMore.pressed.connect(_turn_page)
	%ExampleView.cell_clicked.connect(_on_cell_clicked)
	%ExampleWatcher.timeout.connect(_watch)
	model.design_changed.connect(_follow_design)
	model.recipes_listed.connect(_on_refreshed)
	visibility_changed.connect(_on_visibility_changed)
	resized.connect(_fit)
	_show_state()
	_fit()


func is_working() -> bool:
	return _request != null or (_sample and _sample.exists() and _stamp != _sample.get_stamp())


func _make_thumbnail(index: int) -> Button:
	var button := Button.new()
	button.toggle_mode = true
	button.size_flags_horizontal = SIZE_EXPAND_FILL
	button.icon_alignment = HORIZONTAL_ALIGNMENT_CENTER
	button.pressed.connect(_choose.bind(index))
	var view := _ArtView.new()
	view.mouse_filter = MOUSE_FILTER_IGNORE
	button.add_child(view)
	view.set_anchors_and_offsets_preset(PRESET_FULL_RECT, PRESET_MODE_MINSIZE, 3)
	return button


func _fit() -> void:
	var width := THUMBNAIL_WIDTH * EditorInterface.get_editor_scale()
	%ExampleLevels.columns = clampi(int(size.x / width), 2, 3)
	for button: Button in %ExampleLevels.get_children():
		button.custom_minimum_size.y = 0.64 * size.x / %ExampleLevels.columns


func _learn() -> void:
	var root := EditorInterface.get_edited_scene_root()
	var selected := EditorInterface.get_selection().get_selected_nodes().filter(
		func(node: Node) -> bool: return _PaintedLayer.is_tile_node(node) and node.get("tile_set")
	)
	if selected.is_empty() or not root.scene_file_path or not selected.all(_has_saved_tile_set):
		_model.report(TOPIC, LevelmillError.new("content", UNSAVED if selected else SELECT))
		return
	_sample = _LiveSample.new(root, selected)
	var names := _sample.get_params()
	if names != {"sample": _params.get("sample"), "maps": _params.get("maps")}:
		_params = names
	_params = _model.design.params if _is_on_show() else _params
	_stamp = _sample.get_stamp()
	_model.preview.hide()
	%ExampleWatcher.start()
	_show_state()
	_resend()


## One that is new, inside a scene, has no path that a level could name.
static func _has_saved_tile_set(node: Node) -> bool:
	var path: String = node.get("tile_set").resource_path
	return path != "" and not path.ends_with("::")


func _watch() -> void:
	if not _sample.exists():
		_stop()
	elif _stamp != _sample.get_stamp():
		_stamp = _sample.get_stamp()
		_model.preview.hide()  # it lies over what is being painted
		_take_params(_params.merged(_sample.get_params(), true))
		_show_state()
		_resend()


func _stop() -> void:
	%ExampleWatcher.stop()
	_sample = null
	_show_state()
	_model.report(TOPIC, null)
	_model.note(TOPIC, [])
	for view: _ArtView in [%ExampleView] + %ExampleLevels.get_children().map(_view_in):
		view.show_art([], Vector2i.ONE)
	_resend()


func _show_state() -> void:
	%ExampleFound.visible = _sample != null
	%ExampleSummary.text = FOLLOWING % ", ".join(_params.maps) if _sample else SELECT
	for button: Button in %ExampleLevels.get_children():
		var its_seed := str(_first_seed + button.get_index())
		button.set_pressed_no_signal(_is_on_show() and _model.design.seed == its_seed)


## Whether the dock's design is a level of this sample.
func _is_on_show() -> bool:
	var design := _model.design
	var is_same := func(key: String) -> bool: return design.params.get(key) == _params.get(key)
	return _sample and design.recipe == RECIPE and ["sample", "maps"].all(is_same)


func _take_params(next: Dictionary) -> void:
	var was_on_show := _is_on_show() and next != _params
	_params = next
	if was_on_show:
		var was_visible := _model.preview.visible
		_model.change("Set Sample", {"params": next})
		_model.preview.visible = was_visible


func _follow_design() -> void:
	if _is_on_show() and _params != _model.design.params:
		_params = _model.design.params
		_resend()
	_show_state()


## Python may have been restarted, and have lost the unsaved tiles.
func _on_refreshed() -> void:
	if _sample and not _request:
		_is_stale = true
		_work()


func _on_visibility_changed() -> void:
	if not is_visible_in_tree():
		_model.note(TOPIC, [])
		_model.report(TOPIC, null)
	elif _sample:
		_resend()


func _choose(index: int) -> void:
	var changes := {"recipe": RECIPE, "params": _params, "pins": null}
	_model.change("Choose Level", changes.merged({"seed": str(_first_seed + index)}))


func _turn_page() -> void:
	_first_seed += THUMBNAILS
	_show_state()
	_resend()


func _on_cell_clicked(cell: Vector2i) -> void:
	_click = [cell.x, cell.y]
	_resend()


## Pictures that are out of date stay, faint, until the new ones are there.
func _resend() -> void:
	_is_stale = true
	_next = 0
	for button: Button in %ExampleLevels.get_children():
		_view_in(button).modulate.a = 0.4
	_work()


static func _view_in(thumbnail: Button) -> _ArtView:
	return thumbnail.get_child(0)


## One request at a time. A thumbnail is let finish, so that some appear during a long stroke.
func _work() -> void:
	if _request:
		return
	var is_there := _sample and _sample.exists()
	if _is_stale:
		var drawings := _sample.describe() if is_there else ""
		_request = _model.levelmill.request(
			"example", {"drawings": drawings, "params": _params, "click": _click}
		)
		_request.finished.connect(_on_sample_read)
		_is_stale = false
		_click = null
	elif is_there and _next < THUMBNAILS and is_visible_in_tree():
		var args := {"recipe": RECIPE, "seed": str(_first_seed + _next), "params": _params}
		_request = _model.levelmill.request("generate", args, LevelmillLevel.from_reply)
		_request.finished.connect(_on_level_made.bind(_next))
		_next += 1


func _on_sample_read() -> void:
	var error := _request.error
	var read: Dictionary = {} if error else _request.result
	var level := _model.level
	if error and _sample:
		_fail(error, 0)
	elif _sample and read.has("art"):
		_show_sample(read)
	if read.get("is_new") and level and (level.error or level.params.get("sample")):
		_model.refresh()
	_request = null
	_work()


func _show_sample(read: Dictionary) -> void:
	var art: Array[_ArtLayer] = []
	art.assign(read.art.map(func(wire: Dictionary) -> _ArtLayer: return _ArtLayer.new(wire)))
	%ExampleView.show_art(art, Vector2i(read["size"][0], read["size"][1]))
	%ExampleView.solid = read.solid
	%ExampleView.set_meta("dead_ends", read.dead_ends)
	var next := _params.merged(read.lists, true)
	for key: String in read.lists:
		if not (next[key] or _params.has(key)):
			next.erase(key)
	_take_params(next)


func _on_level_made(index: int) -> void:
	var level: LevelmillLevel = _request.result
	_request = null
	if level.error and not _is_stale:
		_fail(level.error, index)
	elif _sample and not level.error:
		var button: Button = %ExampleLevels.get_child(index)
		button.icon = null
		button.tooltip_text = "Seed " + level.seed
		_view_in(button).show_art(level.art, level.size)
		_view_in(button).modulate.a = 0.4 if _is_stale else 1.0
		%ExampleView.dead_ends = []
		_model.report(TOPIC, null)
		_model.note(TOPIC, level.warnings if is_visible_in_tree() and not _is_on_show() else [])
	_work()


## A request that one seed refuses, all do.
func _fail(error: LevelmillError, first: int) -> void:
	_next = THUMBNAILS
	_model.report(TOPIC, error)
	var is_dead_end := "has no neighbour" in error.message
	%ExampleView.dead_ends = %ExampleView.get_meta("dead_ends", []) if is_dead_end else []
	for button: Button in %ExampleLevels.get_children().slice(first):
		_view_in(button).show_art([], Vector2i.ONE)
		button.icon = get_theme_icon("StatusError", "EditorIcons")
		button.tooltip_text = error.message
