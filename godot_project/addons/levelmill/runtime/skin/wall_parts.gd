extends RefCounted
## The parts of a look that has a face or a border, each of which gets a brush of its own.

const FACE_PREFIX := "face of "
## A face's tiles, by whether it ends on the left (1) and on the right (2).
const ENDS: Array[StringName] = [&"middle", &"left", &"right", &"single"]

var face_rows := 0
## How many cells deep the border is.
var depth := 0
## The thinnest wall between two floors that has room for all of its parts.
var min_size := Vector2i.ONE
## What is wrong with the look; empty if nothing is.
var fault := ""
## As [method LevelmillLook.describe] gives them, with names.
var described: Array[Dictionary] = []
## The brush of the first of those.
var first_brush := 0

## Indices in [member described]: by row from the bottom, then ends.
var _faces: Dictionary[Vector2i, int] = {}
## By the way to the open side, the distance from it, and 1 for an outer corner.
var _borders: Dictionary[Vector4i, int] = {}


func _init(look_name: String, look: LevelmillLook) -> void:
	if (look is LevelmillTileLook or look is LevelmillTerrainLook) and look.get("face"):
		_add_face(FACE_PREFIX + look_name, look.get("face"))
	if look is LevelmillTileLook and look.border.has_area():
		_add_border(look_name, look)
	min_size = Vector2i(0, face_rows) + Vector2i.ONE * maxi(2 * depth, 1)
	fault = "The look of '%s': %s" % [look_name, fault] if fault else ""


## [param row] counts from 1 at the bottom.
func face_brush(row: int, ends_left: bool, ends_right: bool) -> int:
	var ends := int(ends_left) | int(ends_right) << 1
	return first_brush + _faces.get(Vector2i(row, ends), _faces[Vector2i(row, 0)])


## An outer corner that has no tile is drawn as the side that faces up or down.
func border_brush(toward: Vector2i, distance: int, is_outer_corner: bool) -> int:
	var key := Vector4i(toward.x, toward.y, distance, int(is_outer_corner))
	return first_brush + _borders[key if _borders.has(key) else Vector4i(0, toward.y, distance, 0)]


func _add_face(face_name: String, face: LevelmillFace) -> void:
	face_rows = maxi(face.rows, 1) if face.terrain else face.middle.size()
	if face.terrain:
		described.append({"name": face_name, "terrain": face.terrain})
		for row in face_rows:
			_faces[Vector2i(row + 1, 0)] = 0
		return
	for ends in ENDS.size():
		var tiles: Array[Vector2i] = face.get(ENDS[ends])
		if tiles and tiles.size() != face_rows:
			var counts := [ENDS[ends], tiles.size(), face_rows]
			fault = "Its face's `%s` has %d rows, but its `middle` has %d." % counts
			return
		for row in tiles.size():
			_faces[Vector2i(face_rows - row, ends)] = _add(face_name, face.source_id, tiles[row])


func _add_border(look_name: String, look: LevelmillTileLook) -> void:
	var side := look.border.size.x
	if side != look.border.size.y or side < 3 or side % 2 == 0:
		fault = (
			"Its border is %d by %d tiles, and not 3 by 3, 5 by 5 or 7 by 7."
			% [side, look.border.size.y]
		)
		return
	depth = side >> 1
	var blocks := _rings_of(look.outer_corners)
	for distance in range(1, depth + 1):
		for x: int in [-1, 0, 1]:
			for y: int in [-1, 0, 1] if x else [-1, 1]:
				var tile := look.border.get_center() - Vector2i(x, y) * distance
				_borders[Vector4i(x, y, distance, 0)] = _add(look_name, look.source_id, tile)
				if x and y and distance <= blocks.size():
					var block := blocks[distance - 1]
					tile = block.position + (block.size - Vector2i.ONE) * Vector2i(x, y).maxi(0)
					_borders[Vector4i(x, y, distance, 1)] = _add(look_name, look.source_id, tile)


func _add(part_name: String, source_id: int, tile: Vector2i) -> int:
	described.append({"name": part_name, "tiles": [[source_id, tile.x, tile.y, 0]]})
	return described.size() - 1


## Each block, and those nested in it that still have four corners.
static func _rings_of(blocks: Array[Rect2i]) -> Array[Rect2i]:
	var rings: Array[Rect2i] = []
	for block in blocks:
		var ring := block
		while mini(ring.size.x, ring.size.y) >= 2:
			rings.append(ring)
			ring = ring.grow(-1)
	return rings
