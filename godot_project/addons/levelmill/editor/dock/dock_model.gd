@tool
extends Node
## What all parts of the dock share: the design, Python, and the level that the two make.
##
## A part is any node of the dock with a method `set_up(model)`. It is called once, when the dock
## is first shown. Parts change the design through [method change], and follow the signals.

## The recipe, seed, parameters, pins or skin are new.
signal design_changed
## [member is_3d] has changed.
signal viewport_changed
signal recipes_listed
## [member recipe] is new, since another was chosen or a file was saved.
signal recipe_described
## [member level] is new. It may hold an error.
signal level_made
## The skin or its art has changed, and the level is the same.
signal redraw_asked
## The editor has saved a scene or a resource.
signal file_saved(path: String)
## [member problems] or [member notes] have changed.
signal problems_changed

const _Design := preload("design.gd")
const _Service := preload("../../runtime/levelmill.gd")
const _Storeys := preload("../../runtime/level/storeys.gd")

const RECORD_SECTION := "levelmill"
## A quick level is let finish, so that the viewport keeps up with a dragged slider.
const PATIENCE_MSEC := 300

## The editor's own instance of the autoload. Null until the dock is first shown.
var levelmill: _Service
## Never change it in place.
var design := _Design.new()
var recipes: Array[LevelmillRecipe] = []
## Null until Python has answered, as is [member level].
var recipe: LevelmillRecipe
var level: LevelmillLevel
## The level in the viewport, a preview/preview.gd. Its `map` is a [LevelmillMap].
var preview: Node2D
## What is drawn over it, a preview/overlays.gd.
var overlays: RefCounted
## Whether the dock works for the 3D viewport: its preview, its skin and its bake.
var is_3d := false:
	set(now):
		if now != is_3d:
			is_3d = now
			viewport_changed.emit()
			redraw()
## Whether [member level] lags behind the design.
var is_working := false
## Errors and warnings on show, by the topic of whoever reported them.
var problems: Dictionary[String, LevelmillError] = {}
var notes: Dictionary[String, PackedStringArray] = {}

var _is_stale := false
var _must_list := false
var _must_describe := false
var _request: LevelmillRequest
## When the level that is being made was asked for; 0 if none is.
var _asked_at := 0
var _asked_for: _Design
## What [member level] was made from.
var _made_from: _Design
var _other_storeys: Array[LevelmillRequest] = []


func _process(_delta: float) -> void:
	if _is_stale and _asked_at and Time.get_ticks_msec() > _asked_at + PATIENCE_MSEC:
		_request.cancel()


## Starts Python, and takes up the design where the designer left it.
func open() -> void:
	levelmill = _Service.new()
	add_child(levelmill)
	var settings := EditorInterface.get_editor_settings()
	var stored: Dictionary = settings.get_project_metadata(RECORD_SECTION, "design", {})
	_take(design.with(_Design.changes_from(stored)))
	preview.visible = stored.is_empty() or not EditorInterface.get_edited_scene_root()
	var scene := EditorInterface.get_edited_scene_root()
	is_3d = scene is Node3D or (scene and is_3d)
	if preview.visible:
		show_viewport()
	refresh()


## Changes members of the design, by name, as one undoable action. With [param merges], a quick
## run of actions of one name is undone together.
func change(action: String, changes: Dictionary, merges := false) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	var mode := UndoRedo.MERGE_ENDS if merges else UndoRedo.MERGE_DISABLE
	history.create_action(action, mode, self, false, false)
	history.add_do_method(self, "_take", design.with(changes))
	history.add_undo_method(self, "_take", design)
	history.commit_action()
	show_viewport()


func show_viewport() -> void:
	EditorInterface.set_main_screen_editor("3D" if is_3d else "2D")


## Shows the level as a [LevelmillMap3D] of the scene would. Selecting one is no undoable action.
func preview_on(map: Node3D) -> void:
	is_3d = true
	_take(design.with({"skin_3d": map.skin} if map.skin else {}))


func choose_recipe(recipe_name: String) -> void:
	var changes := {"recipe": recipe_name, "params": {}, "pins": null}
	for each in recipes:
		if each.name == recipe_name and each.pins.get("seed") != null:
			changes.seed = str(each.pins.seed)
	change("Choose Recipe", changes)


func set_param(param: String, value: Variant) -> void:
	var params := design.params.merged({param: value}, true)
	change("Set " + param, {"params": params}, true)


## Gives a parameter back the recipe's own value.
func revert_param(param: String) -> void:
	var params := design.params.duplicate()
	params.erase(param)
	change("Revert " + param, {"params": params})


## Reads the recipes again and makes the level anew. Saved files do this by themselves.
func refresh() -> void:
	_must_list = true
	_work()


## Draws the same level again.
func redraw() -> void:
	redraw_asked.emit()


## Its result is an [Image], or null.
func request_picture(of: _Design, size: int) -> LevelmillRequest:
	return levelmill.request("picture", of.to_args().merged({"size": size}), _image_from)


## The rest of [member level]'s building. They are asked for once.
func request_other_storeys() -> Array[LevelmillRequest]:
	for storey: int in [] if _other_storeys else _Storeys.refs_of(level).keys():
		if storey != level.data[_Storeys.STOREY]:
			var args := _made_from.to_args()
			args.params[_Storeys.STOREY] = storey
			_other_storeys.append(levelmill.request("generate", args, _level_from))
	return _other_storeys


## Shows an error at the foot of the dock, in place of the last on that topic. Null clears it.
func report(topic: String, error: LevelmillError) -> void:
	if error and error.code != LevelmillError.CANCELLED:
		problems[topic] = error
	else:
		problems.erase(topic)
	problems_changed.emit()


## As [method report], for warnings.
func note(topic: String, lines: PackedStringArray) -> void:
	notes[topic] = lines
	problems_changed.emit()


func _take(next: _Design) -> void:
	var last := design
	design = next
	preview.show()
	EditorInterface.get_editor_settings().set_project_metadata(
		RECORD_SECTION, "design", design.to_data()
	)
	design_changed.emit()
	if design.to_args() != last.to_args():
		_work()
	elif design.skin != last.skin or design.skin_3d != last.skin_3d:
		redraw()


func _work() -> void:
	_is_stale = true
	if not is_working:
		_ask_next()


## One request at a time, and no `await`: Godot leaks a waiting function whose node is freed.
func _ask_next() -> void:
	is_working = true
	_asked_at = 0
	if _must_list:
		_must_list = false
		_must_describe = true
		_request = levelmill.request("list", {}, LevelmillRecipeList.from_reply)
		_request.finished.connect(_on_listed)
	elif _must_describe or not recipe or recipe.name != design.recipe:
		_must_describe = false
		_request = levelmill.request(
			"describe", {"recipe": design.recipe}, LevelmillRecipe.from_reply
		)
		_request.finished.connect(_on_described.bind(design.recipe))
	else:
		_is_stale = false
		_asked_at = Time.get_ticks_msec()
		_asked_for = design
		_request = levelmill.request("generate", design.to_args(), _level_from)
		_request.finished.connect(_on_made)


func _on_listed() -> void:
	recipes = recipes if _request.error else _request.result.recipes
	recipes_listed.emit()
	_ask_next()


func _on_described(asked: String) -> void:
	recipe = _request.result
	recipe.name = asked
	recipe_described.emit()
	_ask_next()


func _on_made() -> void:
	_asked_at = 0
	is_working = _is_stale
	if not (_request.error and _is_stale):
		level = _request.result
		_made_from = _asked_for
		_other_storeys = []
		notes["level"] = level.warnings
		report("level", level.error)
		level_made.emit()
	if _is_stale and _request.is_done:
		_ask_next()


## A result of another type, such as a run map, gives an empty level.
static func _level_from(wire: Dictionary, failure: LevelmillError) -> LevelmillLevel:
	var is_a_level: bool = failure or wire.type == "level"
	return LevelmillLevel.from_reply(wire, failure) if is_a_level else LevelmillLevel.new()


static func _image_from(wire: Dictionary, failure: LevelmillError) -> Image:
	var image := Image.new()
	return image if not failure and image.load_png_from_buffer(wire.png) == OK else null
