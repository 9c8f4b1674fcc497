@tool
extends VBoxContainer
## The part of the Skin tab for a scene look: its offset, its exported properties and the items.

const _Edits := preload("edits.gd")
const _SceneForm := preload("scene_form.gd")

const HEIGHT := 300
## Typing and dragging make one undoable change, once they pause this long.
const PAUSE_SECONDS := 0.35

var edits: _Edits

var _skin: LevelmillSkin
var _look_name := ""
var _form := _SceneForm.new()
var _title := Label.new()
var _inspector := EditorInspector.new()
var _pause := Timer.new()


func _init() -> void:
	name = "ScenePanel"
	hide()
	size_flags_vertical = SIZE_EXPAND_FILL
	_title.theme_type_variation = &"HeaderSmall"
	_title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_inspector.name = "Rows"
	_inspector.custom_minimum_size.y = HEIGHT * EditorInterface.get_editor_scale()
	_inspector.size_flags_vertical = SIZE_EXPAND_FILL
	_pause.one_shot = true
	_pause.timeout.connect(_commit)
	_form.changed.connect(_pause.start.bind(PAUSE_SECONDS))
	for part: Node in [_title, _inspector, _pause]:
		add_child(part)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_form.close()


## Shows the look of this name, whenever that is a scene.
func choose(skin: LevelmillSkin, look_name: String, level: LevelmillLevel) -> void:
	if not _pause.is_stopped():
		_commit()
	_skin = skin
	_look_name = look_name
	_form.forget_scene()
	follow(skin, level)


## Shows what the skin now has.
func follow(skin: LevelmillSkin, level: LevelmillLevel) -> void:
	if not _pause.is_stopped():
		return
	var look := _get_look() if skin == _skin else null
	visible = look != null
	if look:
		var file := look.scene.resource_path.get_file() if look.scene else "no scene"
		_title.text = "%s: %s" % [_look_name, file]
		_form.read(skin, look, _look_name, level)
		_inspector.edit(_form)
		for row: EditorProperty in _inspector.find_children("*", "EditorProperty", true, false):
			if row.get_edited_object() == _form:
				row.update_property()


func _get_look() -> LevelmillSceneLook:
	return _Edits.entry_for(_skin, _look_name) as LevelmillSceneLook if _skin else null


func _commit() -> void:
	_pause.stop()
	var stored := _get_look()
	var look := _form.look
	var items := _form.items
	var differs := func(field: String) -> bool: return stored.get(field) != look.get(field)
	if stored and ["offset", "properties", "constants"].any(differs):
		var next: LevelmillSceneLook = stored.duplicate()
		next.offset = look.offset
		next.properties = look.properties.duplicate()
		next.constants = look.constants.duplicate()
		edits.map(_skin, _look_name, next)
	if items != _skin.items:
		edits.change("Map Items", _skin, &"items", items.duplicate())
