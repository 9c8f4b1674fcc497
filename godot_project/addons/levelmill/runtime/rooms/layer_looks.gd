extends RefCounted
## Describes how a room's layers are drawn, as `SheetStyle`s of Python's model/art.py.

const _ArtLayer := preload("art_layer.gd")
const _PaintedLayer := preload("painted_layer.gd")
const _RoomGrid := preload("room_grid.gd")
const _ScriptlessScene := preload("scriptless_scene.gd")
const _SortDepths := preload("sort_depths.gd")
const _Stacking := preload("stacking.gd")

var stacking: _Stacking

var _room: Node
var _grid: _RoomGrid


func _init(room: Node, grid: _RoomGrid) -> void:
	_room = room
	_grid = grid
	stacking = _Stacking.new(room, grid)


## Its [code]style[/code] and [code]tiles[/code]: more than one pair if some tiles are lifted.
func parts_of(layer: _PaintedLayer) -> Array[Dictionary]:
	var by_lift: Dictionary[int, Dictionary] = {}
	var lifts: Dictionary = stacking.tile_lifts.get(layer, {})
	for cell in layer.tiles:
		var lift: int = lifts.get(cell, -1)
		if not by_lift.has(lift):
			var tiles: Dictionary[Vector2i, Vector4i] = {}
			by_lift[lift] = {"style": _style_of(layer), "tiles": tiles}
			if lift >= 0:
				by_lift[lift].style.y_sort = true
				var origin := layer.y_sort_origin if layer.y_sort else 0
				by_lift[lift].style.y_sort_origin = origin + roundi(lift / layer.transform.y.y)
		by_lift[lift].tiles[cell] = layer.tiles[cell]
	var in_order := by_lift.keys()
	in_order.sort_custom(_SortDepths.is_drawn_before)
	var parts: Array[Dictionary] = []
	parts.assign(in_order.map(func(lift: int) -> Dictionary: return by_lift[lift]))
	return parts


func _style_of(layer: _PaintedLayer) -> Dictionary:
	var tile_set := layer.tile_set
	var in_room := layer in stacking.in_room
	var color := layer.own_color if in_room else layer.color
	var style := {
		"name": layer.name,
		"bank":
		{
			"tile_size": _ScriptlessScene.plain(tile_set.tile_size),
			"tile_set": tile_set.resource_path
		},
		"cell_size": _ScriptlessScene.plain(Vector2i(_grid.get_cell_size().round())),
		"z_index": layer.own_z_index if in_room else layer.z_index,
		"y_sort": layer.y_sort,
		"y_sort_origin": layer.y_sort_origin,
		"opacity": _ScriptlessScene.plain(color.a),
		"tint": color.to_html(false),
		"offset": _ScriptlessScene.plain(_grid.offset_of(layer)),
		"has_physics": layer.collides and tile_set.get_physics_layers_count() > 0,
	}
	var items := stacking.items_up_from(layer.node)
	var source := items.find_custom(
		func(item: CanvasItem) -> bool: return not item.use_parent_material
	)
	if source >= 0 and items[source].material:
		style.material = items[source].material.resource_path
	var properties := _properties_of(items, color)
	if properties:
		style.properties = JSON.stringify(JSON.from_native(properties))
	if layer == stacking.floor_layer:
		style.by_rows = true
	if layer.is_isometric:
		style.merge({"isometric": true, "by_rows": not layer.y_sort})
	if in_room:
		style.node = str(_room.get_path_to(layer.node))
	return style


## Those that are not at their default. [param items] are a layer's node and those above it.
static func _properties_of(items: Array[CanvasItem], color: Color) -> Dictionary:
	var found := {}
	for property in items[0].get_property_list():
		var key: String = property.name
		var value: Variant = items[0].get(key) if _ArtLayer.is_look(key) else null
		if key in ["texture_filter", "texture_repeat"]:
			for item in items:
				value = value if value else item.get(key)
		if value != null and value != ClassDB.class_get_property_default_value("TileMapLayer", key):
			found[key] = value
	found.erase("self_modulate")
	if maxf(color.r, maxf(color.g, color.b)) > 1:  # brighter than a tint can be
		found.self_modulate = Color(maxf(color.r, 1), maxf(color.g, 1), maxf(color.b, 1))
	return found
