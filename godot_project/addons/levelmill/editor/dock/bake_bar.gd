@tool
extends HBoxContainer
## Chooses the skin, and bakes the level into the edited scene.

const _Baked := preload("../bake/baked.gd")
const _Design := preload("design.gd")
const _EditorMap := preload("../preview/editor_map.gd")
const _EditorMap3D := preload("../3d/editor_map.gd")
const _HandEdits := preload("../bake/hand_edits.gd")
const _LevelBuilder := preload("../bake/level_builder.gd")
const _LevelBuilder3D := preload("../3d/level_builder.gd")
const _DockModel := preload("dock_model.gd")
const _ProveButton := preload("prove_button.gd")
const _UndoableBake := preload("../bake/undoable_bake.gd")

const NO_SCENE := "Create or open a scene to bake into."
const INHERITED := (
	"This scene inherits its level from %s, so a bake can't replace it here. Bake in that scene, "
	+ "or right-click this one's root and choose Clear Inheritance."
)
const EDITED := (
	"Baking again discards your changes to these baked nodes:\n\n%s\n\n"
	+ "To keep one, rename it. Nodes that you added stay."
)
const MAX_EDITS_LISTED := 8

var is_baking := false

var _model: _DockModel
var _question: ConfirmationDialog

## By the design's member. There are two, since a picker keeps to the first type that it accepts.
@onready var _pickers := {"skin": %SkinPicker, "skin_3d": %SkinPicker3D}


func set_up(model: _DockModel) -> void:
	_model = model
	model.design_changed.connect(_show_state)
	model.level_made.connect(_show_state)
	model.preview.view_changed.connect(_show_state)
	for member: String in _pickers:
		var picker: EditorResourcePicker = _pickers[member]
		picker.resource_changed.connect(
			func(skin: Resource) -> void: model.change("Set Skin", {member: skin})
		)
		picker.resource_selected.connect(
			func(skin: Resource, _inspect: bool) -> void: EditorInterface.edit_resource(skin)
		)
	model.design_changed.connect(model.report.bind("bake", null))
	%Bake.add_sibling(_ProveButton.new(model))
	_question = ConfirmationDialog.new()
	_question.title = "Discard your changes?"
	_question.ok_button_text = "Discard and Bake"
	_question.confirmed.connect(_bake)
	add_child(_question)
	%Bake.pressed.connect(_bake_or_ask)
	%LoadBaked.pressed.connect(_load_baked_design)
	_show_state()


func _show_state() -> void:
	var target := _find_target()
	for member: String in _pickers:
		var picker: EditorResourcePicker = _pickers[member]
		picker.visible = member == _get_skin_member()
		picker.edited_resource = _model.design.get(member)
	%Bake.disabled = is_baking or not _has_level()
	%Bake.tooltip_text = "Add this level to the scene as ordinary nodes."
	if target:
		%Bake.tooltip_text = "Bake this level into %s again. Your own nodes stay." % target.name
	%LoadBaked.visible = target != null and _Baked.design_of(target) != _data_of(_model.design)


func _find_target() -> Node:
	return _Baked.find_target(_model.is_3d)


func _get_skin_member() -> String:
	return "skin_3d" if _model.is_3d else "skin"


func _data_of(design: _Design) -> Dictionary:
	return design.to_data([_get_skin_member()])


func _has_level() -> bool:
	return _model.level != null and _model.level.size != Vector2i.ZERO


func _load_baked_design() -> void:
	if _find_target():
		_model.change("Load Baked Settings", _Design.changes_from(_Baked.design_of(_find_target())))


func _bake_or_ask() -> void:
	var target := _find_target()
	var scene := EditorInterface.get_edited_scene_root()
	var edited := _HandEdits.find(target, scene) if target else PackedStringArray()
	if edited.is_empty():
		_bake()
		return
	var listed := edited.slice(0, MAX_EDITS_LISTED)
	if edited.size() > listed.size():
		listed.append("and %d more" % (edited.size() - listed.size()))
	_question.dialog_text = EDITED % "\n".join(listed)
	_question.popup_centered()


func _bake() -> void:
	is_baking = true
	_show_state()
	var scene := EditorInterface.get_edited_scene_root()
	var target := _find_target()
	while _model.is_working:
		await _model.level_made
		await get_tree().process_frame
	var design := _model.design
	var level: Node
	if _has_level():
		level = await _build_3d(design) if _model.is_3d else await _build_2d(design)
	var is_same_target := (
		scene == EditorInterface.get_edited_scene_root() and target == _find_target()
	)
	if level and is_same_target and (level is Node3D) == _model.is_3d:
		_put_in_scene(level, design)
	elif level:
		level.free()
	is_baking = false
	_show_state()


## It is drawn anew, since the preview may show an earlier stage. Null if it can't be.
func _build_2d(design: _Design) -> Node:
	var map := _EditorMap.new()
	map.modulate.a = 0
	_model.preview.add_child(map)
	map.begin(_model.level, design.skin)
	await map.drawn
	_model.report("bake", map.error)
	map.queue_free()
	return null if map.error else _LevelBuilder.new(map).build()


func _build_3d(design: _Design) -> Node:
	var level := _model.level
	var others := []
	for request in _model.request_other_storeys():
		others.append(await request.wait())
	var map := _EditorMap3D.new()
	map.draw_for_baking(level, others, design.skin_3d)
	_model.report("bake", map.error)
	map.queue_free()
	return null if map.error else _LevelBuilder3D.new(map).build()


func _put_in_scene(level: Node, design: _Design) -> void:
	if not EditorInterface.get_edited_scene_root() and EditorInterface.has_method("add_root_node"):
		var root: Node = Node3D.new() if level is Node3D else Node2D.new()
		root.name = design.recipe.get_file().to_pascal_case()
		EditorInterface.call("add_root_node", root)
	var scene := EditorInterface.get_edited_scene_root()
	var base := _Baked.find_inherited_file(scene) if scene else ""
	if base or not scene:
		level.free()
		_model.report("bake", LevelmillError.new("setup", INHERITED % base if base else NO_SCENE))
		return
	_model.preview.hide()
	_Baked.set_design(level, _data_of(design))
	var bake := _UndoableBake.new(scene, _find_target(), level)
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Bake Level", UndoRedo.MERGE_DISABLE, scene)
	history.add_do_method(bake, "apply")
	history.add_undo_method(bake, "revert")
	history.commit_action()
