extends TileMapLayer
## A chunk whose tiles' collision is trimmed as it runs. The TileSet itself is left alone.

const _CollisionTrimmer := preload("collision_trimmer.gd")

var trimmer: _CollisionTrimmer
## From this layer's pixels to the level's cells.
var to_cells: Transform2D

var _trimmed: Dictionary[Vector2i, Dictionary] = {}


func _use_tile_data_runtime_update(coords: Vector2i) -> bool:
	var trimmed := trimmer.trim(self, coords, to_cells) if trimmer else _CollisionTrimmer.UNCHANGED
	if trimmed.is_empty():
		return false
	_trimmed[coords] = trimmed
	return true


func _tile_data_runtime_update(coords: Vector2i, tile_data: TileData) -> void:
	for physics_layer: int in _trimmed[coords]:
		var polygons: Array = _trimmed[coords][physics_layer]
		tile_data.set_collision_polygons_count(physics_layer, polygons.size())
		for index in polygons.size():
			tile_data.set_collision_polygon_points(physics_layer, index, polygons[index])
