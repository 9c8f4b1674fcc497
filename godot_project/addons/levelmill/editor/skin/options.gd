@tool
extends VBoxContainer
## The settings of the picker's look. Only those that have an effect are shown.

const _Choices := preload("choices.gd")
const _Names := preload("names.gd")

## The picker, whose script refers to this one.
var _picker: Node
var _layers := PackedStringArray()


func set_up(_model: Node) -> void:
	%Underlay.item_selected.connect(
		func(index: int) -> void:
			_change(%Underlay.get_item_text(index) if index else "", "underlay")
	)
	%ExtendEdges.toggled.connect(_change.bind("extend_edges"))
	%Rotates.toggled.connect(_change.bind("rotates"))
	%DualGrid.toggled.connect(
		func(is_on: bool) -> void: _picker.edits.set_dual_grid(_picker.skin, _layers, is_on)
	)


func show_for(picker: Node, names: _Names) -> void:
	_picker = picker
	_layers = names.layers_with(picker.look_name)
	var look: LevelmillLook = picker.look
	var skin: LevelmillSkin = picker.skin
	%Underlay.get_parent().visible = look != null and not _layers.is_empty()
	if look:
		_list_underlays(names.cells, look.underlay)
	%ExtendEdges.visible = look is LevelmillTerrainLook
	%ExtendEdges.set_pressed_no_signal(look is LevelmillTerrainLook and look.extend_edges)
	%Rotates.visible = look is LevelmillSceneLook and _layers.is_empty()
	%Rotates.set_pressed_no_signal(look is LevelmillSceneLook and look.rotates)
	%DualGrid.visible = not _layers.is_empty() and _matches_corners(look, skin.tile_set)
	var style: LevelmillLayerStyle = skin.layers.get(_layers[0]) if _layers else null
	%DualGrid.set_pressed_no_signal(style and style.dual_grid)


func _list_underlays(cells: PackedStringArray, current: String) -> void:
	var offered := Array(cells).filter(
		func(each: String) -> bool: return not _Names.refines(each, _picker.look_name)
	)
	if current and current not in offered:
		offered.append(current)
	%Underlay.clear()
	for each: String in ["Nothing"] + offered:
		%Underlay.add_item(each)
	%Underlay.select(offered.find(current) + 1)


func _change(value: Variant, property: String) -> void:
	_picker.set_look(_picker.look.get_script(), {property: value})


static func _matches_corners(look: LevelmillLook, tile_set: TileSet) -> bool:
	if look is not LevelmillTerrainLook or not tile_set:
		return false
	if look is LevelmillAutotileLook:
		return look.layout.begins_with("corners")
	var id := _Choices.find_terrain(tile_set, look.terrain)
	return id.x >= 0 and _Choices.matches_corners(tile_set, id)
