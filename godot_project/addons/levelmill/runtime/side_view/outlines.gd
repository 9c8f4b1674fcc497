extends RefCounted
## The collision that a side-view level has besides its solid cells, as convex polygons in cells.

const _CellGeometry := preload("../map/cell_geometry.gd")
const _Palette := preload("../skin/palette.gd")
const _Terrain := preload("terrain.gd")

const LEDGE_THICKNESS := 0.25
const TILE_BLOCKS := (
	"A tile of '%s' has a solid collision polygon, but the level was proved with a body passing "
	+ "through it. Make the polygon one-way or remove it, or set the skin's collision to Level."
)

var terrain: _Terrain
## Whether tiles stop bodies, so that only what they lack is needed.
var tiles_collide := false
## The names of platforms and slopes whose tiles have collision of their own.
var tiled_names := PackedStringArray()

var _level: LevelmillLevel


func _init(level: LevelmillLevel) -> void:
	_level = level
	terrain = _Terrain.new(level)


## Learns what the skin's tiles bring, and warns of those that are at odds with the proof.
func read_tiles(palette: _Palette) -> void:
	for layer: LevelmillLayer in _level.layers.values():
		for cell_name in layer.legend:
			var flag := _Terrain.flag_of(cell_name)
			var one_way := _list_polygons(palette, cell_name) if flag else []
			if one_way and flag & (_Terrain.PLATFORM | _Terrain.SHAPED):
				tiled_names.append(cell_name)
			if false in one_way and flag & (_Terrain.PLATFORM | _Terrain.LADDER | _Terrain.SPRING):
				palette.skin.warn_once(TILE_BLOCKS % cell_name)


## The sides and the top. Bodies fall out of the bottom.
func rim() -> Array[PackedVector2Array]:
	var rects := _CellGeometry.rim_of(_level.size)
	rects.remove_at(1)
	return Array(rects.map(_CellGeometry.corners_of), TYPE_PACKED_VECTOR2_ARRAY, &"", null)


func find(window: Rect2i, one_way: bool) -> Array[PackedVector2Array]:
	var found: Array[PackedVector2Array] = []
	for y in range(window.position.y, window.end.y):
		var ledges := PackedByteArray()
		ledges.resize(window.size.x)
		for x in range(window.position.x, window.end.x):
			var cell := Vector2i(x, y)
			if terrain.flags[y * terrain.size.x + x] <= _Terrain.OPEN or _is_tiled(cell):
				continue
			ledges[x - window.position.x] = int(one_way and terrain.has_ledge(cell))
			for shape: _Terrain._Shape in terrain.shapes_at(cell):
				if shape.is_one_way == one_way and not (tiles_collide and _is_painted(cell)):
					var points := Transform2D(0, cell) * shape.points
					found.append_array(Geometry2D.decompose_polygon_in_convex(points))
		var ends := _CellGeometry.spans_in_row(ledges, 1)
		for at in range(0, ends.size(), 2):
			var length := ends[at + 1] - ends[at]
			var ledge := Rect2(window.position.x + ends[at], y, length, LEDGE_THICKNESS)
			found.append(_CellGeometry.corners_of(ledge))
	return found


## For each collision polygon of a name's tiles, whether it is one-way.
static func _list_polygons(palette: _Palette, cell_name: String) -> Array:
	var found := []
	var tile_set := palette.reader.tile_set
	for id: Vector4i in palette.brushes[palette.brush_of(cell_name)].get_tiles():
		var tile := _Palette._TileSetReader.tile_data(tile_set, id)
		for layer in tile_set.get_physics_layers_count() if tile else 0:
			for polygon in tile.get_collision_polygons_count(layer):
				found.append(tile.is_collision_polygon_one_way(layer, polygon))
	return found


func _is_tiled(cell: Vector2i) -> bool:
	for layer: String in _level.layers if tiles_collide else {}:
		if _level.get_cell_name(cell, layer) in tiled_names:
			return true
	return false


## The level's own shapes were read from the rooms' tiles.
func _is_painted(cell: Vector2i) -> bool:
	return not (_level.art.is_empty() or _level.changed_cells.has(cell))
