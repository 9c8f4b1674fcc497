@tool
extends VBoxContainer
## One missing tile, drawn as Godot's TileSet editor shows a tile's terrain and peering bits.

const _CellGeometry := preload("../../runtime/map/cell_geometry.gd")
const _Choices := preload("choices.gd")
const _MissingTiles := preload("../../runtime/map/missing_tiles.gd")
const _TileSetReader := preload("../../runtime/skin/tile_set_reader.gd")

const SIDE := 34.0
const BLANK := Color(0.5, 0.5, 0.5, 0.22)
## For the block of a bare atlas, which has no colour of its own.
const BARE := Color(0.45, 0.65, 0.9)
## The whole tile, on which the shapes below are laid out.
const TILE := Rect2(-1.5, -1.5, 3, 3)
const CENTER := Rect2(-0.5, -0.5, 1, 1)

## Each bit's shape and colour, and last the centre's.
var patches: Array[_Patch] = []

var _to_canvas: Transform2D


class _Patch:
	var shape: PackedVector2Array
	var color: Color

	func _init(corners: PackedVector2Array, fill: Color) -> void:
		shape = corners
		color = fill


## [param missing] is one of [method LevelmillMap.get_missing_patterns]. [param grid] maps cells
## to the screen, so that an isometric tile is a diamond here too.
func show_pattern(missing: Dictionary, tile_set: TileSet, grid: Transform2D) -> void:
	var edges: Array = Array(missing.edges)
	var lines := PackedStringArray()
	for bit in edges.size():
		if edges[bit]:
			var is_alone: bool = edges[(bit + 1) % edges.size()] == ""
			var shape := _shape_toward(_TileSetReader.RING[bit], is_alone)
			patches.append(_Patch.new(shape, _color_of(edges[bit], tile_set)))
			lines.append("%s: %s" % [_MissingTiles.COMPASS[bit], edges[bit]])
	patches.append(
		_Patch.new(_CellGeometry.corners_of(CENTER), _color_of(missing.terrain, tile_set))
	)
	var bounds := grid * TILE
	var zoom := SIDE * EditorInterface.get_editor_scale() / bounds.size.y
	_to_canvas = Transform2D(grid.x * zoom, grid.y * zoom, bounds.size * zoom / 2)
	%Canvas.custom_minimum_size = bounds.size * zoom
	%Canvas.draw.connect(_paint)
	%Cells.text = str(missing.cells)
	tooltip_text = "%d cells of this level want this tile.\n%s" % [missing.cells, "\n".join(lines)]


func _paint() -> void:
	for patch in patches:
		var shape := _to_canvas * patch.shape
		%Canvas.draw_colored_polygon(shape, patch.color)
		shape.append(shape[0])
		%Canvas.draw_polyline(shape, Color(0, 0, 0, 0.45))


## Where a terrain mode has only sides or only corners, each takes its neighbours' room too.
static func _shape_toward(direction: Vector2, is_alone: bool) -> PackedVector2Array:
	if not is_alone:
		return _CellGeometry.corners_of(Rect2(CENTER.position + direction, CENTER.size))
	if direction.x and direction.y:
		return _CellGeometry.corners_of(Rect2(Vector2.ZERO, direction * TILE.end).abs())
	return [
		Vector2.ZERO,
		(direction + direction.orthogonal()) * TILE.end,
		(direction - direction.orthogonal()) * TILE.end
	]


static func _color_of(terrain: String, tile_set: TileSet) -> Color:
	var id := _Choices.find_terrain(tile_set, terrain)
	if id.x < 0 and terrain != "empty":
		return BARE
	return Color(_Choices.color_of(tile_set, id), 1) if id.x >= 0 else BLANK
