@tool
extends VBoxContainer
## The Skin tab for the 3D viewport. It edits the 3D skin that the preview is drawn with.

const _BlockOut := preload("../../../runtime/map3d/block_out/block_out.gd")
const _DockModel := preload("../../dock/dock_model.gd")
const _Edits := preload("../../skin/edits.gd")
const _Kits := preload("kits.gd")
const _LookStatus := preload("look_status.gd")
const _Names := preload("../../skin/names.gd")
const _Palette := preload("../../../runtime/map3d/skin/palette.gd")
const _QuietSkin := preload("../quiet_skin.gd")
const _Status := preload("../../skin/status.gd")
const _WallKit := preload("../../../runtime/map3d/skin/wall_kit.gd")

const TOPIC := "3D skin editor"

var _model: _DockModel
var _edits := _Edits.new()
## Null while the preview uses the block-out.
var _skin: LevelmillSkin3D
var _palette: _Palette


func set_up(model: _DockModel) -> void:
	_model = model
	%ModelPicker.edits = _edits
	%ModelPicker.thumbnails = %ModelThumbnails
	%LookSettings.edits = _edits
	%ModelNames.custom_minimum_size *= EditorInterface.get_editor_scale()
	%Kits.item_selected.connect(
		func(index: int) -> void: _choose_kit(%Kits.get_item_metadata(index))
	)
	%Kits.get_popup().about_to_popup.connect(_list_kits)
	%NewSkin3D.pressed.connect(func() -> void: model.change("New Skin", {"skin_3d": null}))
	%SkinFile3D.pressed.connect(func() -> void: EditorInterface.edit_resource(_skin))
	%CellSize.value_changed.connect(_change.bind(&"cell_size"))
	%WallHeight.value_changed.connect(_change.bind(&"wall_height"))
	%Ceilings.toggled.connect(_change.bind(&"ceilings"))
	%OnlyLacking.pressed.connect(_show_skin)
	%ModelNames.name_chosen.connect(_choose_name)
	%SkinWatch3D.changed.connect(model.redraw)
	_edits.edited.connect(_on_edited)
	_edits.saved.connect(func(error: LevelmillError) -> void: model.report(TOPIC, error))
	model.design_changed.connect(_take_skin)
	model.preview.in_3d.drawn.connect(_show_skin)
	visibility_changed.connect(_show_skin)
	_take_skin.call_deferred()


func _list_kits() -> void:
	var kits := _Kits.list()
	var current := _Kits.kit_of(_skin) if _skin else ""
	if current and current not in kits:
		kits.append(current)
	%Kits.clear()
	for kit in kits:
		%Kits.add_item(kit.trim_prefix("res://") if kit != "res://" else kit)
		%Kits.set_item_metadata(-1, kit)
	%Kits.add_item("No kit")
	%Kits.set_item_metadata(-1, "")
	%Kits.select((kits.find(current) if current else kits.size()) if _skin else -1)
	if not _skin:
		%Kits.text = "Choose a kit"


func _choose_kit(kit: String) -> void:
	if not _skin:
		var created := _Kits.make_skin(kit)
		if _edits.save_new(created, _Kits.stem_for(kit)):
			_model.change("New Skin", {"skin_3d": created})
	elif kit != _Kits.kit_of(_skin):
		_edits.change_all("Choose Kit", _skin, _Kits.settings_for(kit))


func _change(value: Variant, property: StringName) -> void:
	_edits.change("Set " + property.capitalize(), _skin, property, value)


func _choose_name(look_name: String) -> void:
	%LookSettings.choose(_skin, look_name, _palette)
	%ModelPicker.open(_skin, look_name, get_parent())


func _take_skin() -> void:
	var next := _model.design.skin_3d
	if next != _skin:
		_skin = next
		_model.report(TOPIC, null)
		%ModelPicker.hide()
		%SkinWatch3D.follow(_skin)
		_show_skin()


func _on_edited() -> void:
	%SkinWatch3D.follow(_skin)
	_model.redraw()
	if %ModelPicker.visible:
		%ModelPicker.follow()


func _show_skin() -> void:
	if not is_visible_in_tree():
		return
	if not %Kits.get_popup().visible:
		_list_kits()
	%KitHint.visible = not _skin
	%KitParts.visible = _skin != null
	%NewSkin3D.visible = _skin != null
	if _skin:
		_palette = _Palette.new(_QuietSkin.copy_of(_skin), _BlockOut.new(_skin))
		%SkinFile3D.text = _skin.resource_path.get_file() if not _skin.is_built_in() else "Built in"
		%CellSize.set_value_no_signal(_skin.cell_size)
		%WallHeight.set_value_no_signal(_skin.wall_height)
		%Ceilings.set_pressed_no_signal(_skin.ceilings)
		_show_names()
	%LookSettings.follow(_skin, _palette)


func _show_names() -> void:
	var map: LevelmillMap3D = _model.preview.in_3d.map
	var names := _Names.new(_model.level, _skin, map.storeys.values() if map else [])
	var extras := ["ceiling"] if _skin.ceilings or (map and map.storeys.size() > 1) else []
	for look_name in names.cells:
		if _Names.refines(look_name, "wall") and _palette.find_key(look_name) == look_name:
			extras += _WallKit.PARTS.map(
				func(part: String) -> String: return look_name + "/" + part
			)
	for extra: String in extras.filter(func(each: String) -> bool: return each not in names.cells):
		names.others.erase(extra)
		names.cells.append(extra)
	names.cells.sort()
	var error: LevelmillError = _model.problems.get("skin")
	var unmapped := Array(map.get_unmapped_names()) if map else []
	var statuses: Dictionary[String, _Status] = {}
	for look_name in names.cells + names.entities + names.others:
		statuses[look_name] = _LookStatus.new(
			look_name, _palette, unmapped, error.message if error else "", %ModelThumbnails
		)
	var has_faults := statuses.values().any(
		func(status: _Status) -> bool: return status.state >= _Status._State.UNMAPPED
	)
	%OnlyLacking.text = "%d unmapped" % unmapped.size() if map else "Faults"
	%OnlyLacking.disabled = not has_faults
	%OnlyLacking.button_pressed = %OnlyLacking.button_pressed and has_faults
	%ModelNames.show_names(names, statuses, %OnlyLacking.button_pressed)
