@tool
extends VBoxContainer
## The settings of the chosen name's models: how they are turned, scaled, lit and filled in.

const _Edits := preload("../../skin/edits.gd")
const _Entries := preload("entries.gd")
const _Palette := preload("../../../runtime/map3d/skin/palette.gd")
const _ScenePanel := preload("../../skin/scene_panel.gd")

var edits: _Edits

var _skin: LevelmillSkin3D
var _look_name := ""
var _entry: Variant
var _form := _Form.new()
## By property, what was edited since the last pause.
var _changes := {}
var _title := Label.new()
var _inspector := EditorInspector.new()
var _pause := Timer.new()


## The Inspector edits this copy. The skin's own history has each change.
class _Form:
	extends RefCounted
	signal edited(property: String)
	var look := LevelmillLook3D.new()

	func _get_property_list() -> Array[Dictionary]:
		var rows: Array[Dictionary] = (LevelmillLook3D as Script).get_script_property_list()
		return rows.filter(
			func(row: Dictionary) -> bool:
				return not (
					row.usage & PROPERTY_USAGE_CATEGORY or row.name in _Entries.SOURCE_PROPERTIES
				)
		)

	func _get(property: StringName) -> Variant:
		return look.get(property) if _property_can_revert(property) else null

	func _set(property: StringName, value: Variant) -> bool:
		if _property_can_revert(property):
			look.set(property, value)
			edited.emit(property)
		return _property_can_revert(property)

	func _property_can_revert(property: StringName) -> bool:
		return property != &"script" and property in look

	func _property_get_revert(property: StringName) -> Variant:
		return LevelmillLook3D.new().get(property)

	func _dont_undo_redo() -> bool:
		return true

	func _hide_script_from_inspector() -> bool:
		return true

	func _hide_metadata_from_inspector() -> bool:
		return true


func _init() -> void:
	_title.theme_type_variation = &"HeaderSmall"
	_title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_inspector.custom_minimum_size.y = _ScenePanel.HEIGHT * EditorInterface.get_editor_scale()
	_pause.one_shot = true
	_pause.timeout.connect(_commit)
	_form.edited.connect(_on_edited)
	for part: Node in [_title, _inspector, _pause]:
		add_child(part)


func choose(skin: LevelmillSkin3D, look_name: String, palette: _Palette) -> void:
	_commit()
	_skin = skin
	_look_name = look_name
	follow(skin, palette)


## Shows what the skin now has.
func follow(skin: LevelmillSkin3D, palette: _Palette) -> void:
	if _changes:
		return
	_entry = _Entries.find(palette, _look_name) if skin and skin == _skin else null
	visible = not _Entries.sources_of(_entry).is_empty()
	if not visible:
		return
	_title.text = _look_name
	_form.look = LevelmillLook3D.new()
	var settings := _Entries.settings_of(_entry)
	for property: String in settings:
		_form.look.set(property, settings[property])
	_inspector.edit(_form)
	for row: EditorProperty in _inspector.find_children("*", "EditorProperty", true, false):
		if row.get_edited_object() == _form:
			row.update_property()


func _on_edited(property: String) -> void:
	_changes[property] = _form.look.get(property)
	_pause.start(_ScenePanel.PAUSE_SECONDS)


func _commit() -> void:
	var changes := _changes.duplicate(true)
	_changes.clear()
	if changes:
		_entry = _Entries.with_settings(_entry, changes)
		edits.map(_skin, _look_name, _entry)
