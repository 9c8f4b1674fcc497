@tool
extends ScrollContainer
## The dock's Skin tab. It edits the skin that the preview is drawn with.

const _Choices := preload("choices.gd")
const _EditorMap := preload("../preview/editor_map.gd")
const _Edits := preload("edits.gd")
const _Names := preload("names.gd")
const _ProjectFiles := preload("project_files.gd")
const _DockModel := preload("../dock/dock_model.gd")
const _TileSetReader := preload("../../runtime/skin/tile_set_reader.gd")
const _ScenePanel := preload("scene_panel.gd")
const _LookStatus := preload("look_status.gd")
const _Status := preload("status.gd")

const TOPIC := "skin editor"
const COPIED := (
	"That TileSet is built into a scene, so the skin holds a copy. To have both share one, save "
	+ "it as a file from the Inspector, and choose that."
)

var _model: _DockModel
var _edits := _Edits.new()
## Null while the preview uses the add-on's own.
var _skin: LevelmillSkin
var _names: _Names
var _scene_panel := _ScenePanel.new()


func set_up(model: _DockModel) -> void:
	_model = model
	%NamePicker.edits = _edits
	%SkinNames.custom_minimum_size *= EditorInterface.get_editor_scale()
	%TileSets.chosen.connect(_choose_tile_set)
	%NewSkin.pressed.connect(func() -> void: model.change("New Skin", {"skin": null}))
	%SkinFile.pressed.connect(func() -> void: EditorInterface.edit_resource(_skin))
	%Borrow.toggled.connect(_borrow)
	%OnlyUnmapped.pressed.connect(_show_skin)
	%SkinNames.name_chosen.connect(
		func(look_name: String) -> void: %NamePicker.open(_skin, look_name, _names, self)
	)
	_scene_panel.edits = _edits
	%SkinNames.add_sibling(_scene_panel)
	%SkinNames.name_chosen.connect(
		func(look_name: String) -> void: _scene_panel.choose(_skin, look_name, model.level)
	)
	%SkinWatch.changed.connect(model.redraw)
	_edits.edited.connect(_on_edited)
	_edits.saved.connect(_report)
	model.design_changed.connect(_take_skin)
	model.preview.drawn.connect(_show_skin)
	$Rows.visibility_changed.connect(_on_shown)
	model.viewport_changed.connect(_show_page)
	_show_page()
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_on_shown)
	_take_skin.call_deferred()


func _show_page() -> void:
	$Rows.visible = not _model.is_3d
	$In3D.visible = _model.is_3d


func _choose_tile_set(address: String) -> void:
	var tile_set := _ProjectFiles.load_tile_set(address)
	var fault := _TileSetReader.new(tile_set).fault if tile_set else "Can't load %s." % address
	_report(LevelmillError.new("content", fault) if fault else null)
	if not fault:
		if _skin:
			_edits.change("Choose TileSet", _skin, &"tile_set", tile_set)
		else:
			_begin_skin(tile_set, address)
		_model.note(TOPIC, [COPIED] if tile_set.is_built_in() else [])
	_show_skin()


func _begin_skin(tile_set: TileSet, address: String) -> void:
	var created := _edits.create(tile_set, address)
	if created:
		_model.change("New Skin", {"skin": created})


func _borrow(is_on: bool) -> void:
	_edits.change("Borrow Art", _skin, &"fallback", LevelmillSkin.get_default() if is_on else null)


func _report(error: LevelmillError) -> void:
	_model.report(TOPIC, error)


func _take_skin() -> void:
	var next := _model.design.skin if _Edits.can_edit(_model.design.skin) else null
	if next != _skin:
		_skin = next
		_report(null)
		_model.note(TOPIC, [])
		%NamePicker.hide()
		%SkinWatch.follow(_skin)
	_show_skin()


func _on_edited() -> void:
	%SkinWatch.follow(_skin)
	_model.note(TOPIC, [])
	_model.redraw()
	if %NamePicker.visible:
		%NamePicker.follow()


func _on_shown() -> void:
	if $Rows.is_visible_in_tree() and not %TileSets.get_popup().visible:
		%TileSets.search()
		_show_skin()


func _show_skin() -> void:
	if not $Rows.is_visible_in_tree():
		return
	%TileSets.show_current(_skin.tile_set if _skin else null)
	%SkinHint.visible = not _skin
	%SkinParts.visible = _skin != null
	%NewSkin.visible = _skin != null
	if _skin:
		%SkinFile.text = _skin.resource_path.get_file() if not _skin.is_built_in() else "Built in"
		%Borrow.set_pressed_no_signal(_skin.fallback != null)
		_show_names(_model.preview.map)
		%SkinNeeds.show_for(_skin)
		%MissingPatterns.show_missing(_model.preview.map)
	_scene_panel.follow(_skin, _model.level)


func _show_names(map: _EditorMap) -> void:
	_names = _Names.new(_model.level, _skin, map.get_around() if map else [])
	var terrains := _Choices.terrains(_skin.tile_set if _skin.tile_set else TileSet.new())
	var statuses: Dictionary[String, _Status] = {}
	for look_name in _names.cells + _names.entities + _names.others:
		statuses[look_name] = _LookStatus.new(look_name, _skin, map, terrains)
	var count := map.get_unmapped_names().size() if map else 0
	var has_faults := statuses.values().any(
		func(status: _Status) -> bool: return status.state >= _Status._State.UNMAPPED
	)
	%OnlyUnmapped.text = "%d unmapped" % count if map else "Faults"
	%OnlyUnmapped.disabled = not has_faults
	%OnlyUnmapped.button_pressed = %OnlyUnmapped.button_pressed and has_faults
	%SkinNames.show_names(_names, statuses, %OnlyUnmapped.button_pressed)
