@tool
extends VBoxContainer
## The Plan tab. An unsaved plan is the design's parameter `plan_data`, so the dock's own undo and
## preview follow every edit. Saving moves it into the file that the parameter `plan` names.

const _DockModel := preload("../dock/dock_model.gd")
const _Canvas := preload("canvas.gd")
const _AutoLayout := preload("auto_layout.gd")
const _Plan := preload("plan.gd")

## The parameters that a generated plan takes along when an edit makes it the designer's own.
const SHARED := ["corridors", "doors", "pieces", "only", "without", "locks_table", "effort"]

## Null while the recipe has no plan.
var plan: _Plan
var is_loading := false

var _model: _DockModel
## Python's last answer to the call `plan`, and that plan with a position for every room.
var _source := {}
var _placed: _Plan

@onready var _canvas: _Canvas = %Canvas


func set_up(model: _DockModel) -> void:
	_model = model
	model.design_changed.connect(_on_design_changed)
	model.level_made.connect(_load)
	visibility_changed.connect(_load)
	_canvas.edited.connect(_edit)
	_canvas.chosen.connect(_show_details)
	%Details.edited.connect(_edit)
	%NewPlan.pressed.connect(
		_take_up.bind("New Plan", {"plan": null, "plan_data": _Plan.new().data})
	)
	%OpenPlan.pressed.connect(%Files.ask_to_open)
	%SavePlan.pressed.connect(_save)
	%AddRoom.pressed.connect(func() -> void: _canvas.add_room(_canvas.size / 2))
	%RemovePart.pressed.connect(_canvas.remove_chosen)
	%Arrange.pressed.connect(_arrange)
	%Enlarge.toggled.connect(_canvas.show_all.unbind(1))
	%Files.opened.connect(func(path: String) -> void: _take_up("Open Plan", {"plan": path}))
	%Files.saved.connect(func(path: String) -> void: _take_up("Save Plan", {"plan": path}))
	%Files.failed.connect(func(error: LevelmillError) -> void: model.report("plan", error))
	_show(null)


func _takes_a_plan() -> bool:
	var recipe := _model.recipe
	var is_current := recipe and recipe.name == _model.design.recipe
	return (
		is_current
		and recipe.parameters.any(
			func(parameter: LevelmillParameter) -> bool: return parameter.name == "plan_data"
		)
	)


## The recipe and parameters that give a plan: the design's, or else those of `graph`.
func _request(changes: Dictionary) -> Dictionary:
	var is_own := _takes_a_plan()
	var was_generated := _model.level and _model.level.data.has("plan")
	var params := {}
	for key: String in _model.design.params:
		if is_own or (was_generated and key in SHARED):
			params[key] = _model.design.params[key]
	if changes.has("plan"):
		params.erase("plan_data")
	return {
		"recipe": _model.design.recipe if is_own else "graph",
		"params": params.merged(changes, true)
	}


func _take_up(action: String, changes: Dictionary) -> void:
	_model.report("plan", null)
	_model.change(action, _request(changes).merged({} if _takes_a_plan() else {"pins": null}))


func _edit(action: String, next: _Plan) -> void:
	if plan and next.data != plan.data:
		_take_up(action, {"plan_data": next.data})


## An edit or an undo shows at once, without waiting for Python. It has placed every room.
func _on_design_changed() -> void:
	var draft: Variant = _model.design.params.get("plan_data")
	if plan and draft is Dictionary and draft.get("rooms") is Array and draft.has("links"):
		if draft.rooms.all(func(room: Variant) -> bool: return room is Dictionary and "at" in room):
			_show(_Plan.new(draft))


func _load() -> void:
	var level := _model.level
	if not (level and (is_visible_in_tree() or %Enlarge.button_pressed)):
		return
	var generated: Variant = null if _takes_a_plan() else level.data.get("plan")
	if not (_takes_a_plan() or generated is Dictionary):
		_show(null)
		return
	var design := _model.design
	var asked := _request({"plan_data": generated} if generated else {})
	is_loading = true
	var request := _model.levelmill.request("plan", asked)
	await request.wait()
	is_loading = false
	if design != _model.design:
		return
	if request.error:  # the level has failed for the same cause, which the dock shows
		_show(plan if design.params.has("plan_data") else null)
	elif plan and request.result == _source:  # another seed must not move the rooms
		_show(_placed)
	else:
		var is_another: bool = not plan or generated or request.result.file != _source.get("file")
		_source = request.result
		%Details.piece_words = _source.groups + _source.pieces
		_placed = _AutoLayout.completed(_Plan.new(_source.plan), level)
		_show(_placed)
		if is_another:
			_canvas.show_all()


func _show(shown: _Plan) -> void:
	plan = shown
	for part: Control in [_canvas, %Details, %PlanFile]:
		part.visible = plan != null
	for button: Button in [%SavePlan, %AddRoom, %RemovePart, %Arrange]:
		button.disabled = plan == null
	%NoPlan.visible = plan == null
	if plan:
		var error := _model.level.error if _model.level else null
		_canvas.show_plan(plan, error.message if error else "")
		var file: String = _source.get("file", "")
		var mark := " (*)" if _model.design.params.has("plan_data") else ""
		%PlanFile.text = (file.get_file() if file else "In no file yet") + mark


func _show_details() -> void:
	var rooms := _canvas.get_chosen_rooms()
	if plan:
		%Details.show_part(plan, rooms[0] if rooms.size() == 1 else -1, _canvas.chosen_link)


func _arrange() -> void:
	_edit("Arrange Rooms", plan.with_positions(_AutoLayout.like_level(plan, _model.level)))
	_canvas.show_all()


func _save() -> void:
	if _source.get("file"):
		%Files.save(_source.file, plan.to_text(), _source.has_comments)
	else:
		%Files.ask_to_save(plan.to_text())
