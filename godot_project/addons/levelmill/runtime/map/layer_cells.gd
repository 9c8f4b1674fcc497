extends RefCounted
## The cells of one skin layer as an autotiler takes them: with the level's `outside` around them,
## with walls told apart into top, face and border, and with what they meet on other layers. It
## copies what it needs of the level, so [method describe] may run on a thread.

const _Disguises := preload("disguises.gd")
const _WallParts := preload("../skin/wall_parts.gd")

const MAX_BRUSHES := 256

## The `wall_height` that some wall above a floor falls short of, or 0. Set by [method describe].
var wanted_height := 0

var _sheet: Dictionary
var _brushes: PackedInt32Array
## By index in the legend: a look's parts or null, and whether it is a wall of any kind.
var _parts: Array[_WallParts]
var _is_wall: PackedByteArray
## The index in the legend of what lies beyond the level.
var _beyond: int
## The part of the level that the grids below cover.
var _area: Rect2i
var _cells: PackedByteArray
var _walkable: PackedByteArray
## Each of the level's layers, and the index in its legend of the level's `outside`.
var _grids: Array[PackedByteArray] = []
var _outsides := PackedInt32Array()
## For each, its layer's cells.
var _contexts: Dictionary[_Context, PackedByteArray] = {}


## Cells of another level layer, which shape this one's edges and are not drawn in it. From above
## they replace its cells that can't be walked, and from below they fill its empty ones.
class _Context:
	var layer: String
	var is_above: bool
	## By index in that layer's legend.
	var brushes: Dictionary[int, int] = {}

	func _init(other: String, above: bool) -> void:
		layer = other
		is_above = above


## [param sheet] has the `origin`, `size` and `brushes` that are wanted.
func _init(
	level: LevelmillLevel, layer: String, sheet: Dictionary, parts: Array[_WallParts], beyond: int
) -> void:
	_sheet = sheet
	_brushes = sheet.brushes
	_parts = parts
	_beyond = beyond
	var bounds := _bounds_of(level)
	var reach := reach_of(parts)
	_area = Rect2i(sheet.origin, sheet.size).intersection(bounds.grow(reach)).grow(reach)
	_area.size = _area.size.maxi(1)  # a window may lie wholly beyond the level
	_cells = _crop(_Disguises.get_cells(level, layer), bounds, _area, beyond)
	if reach:
		_is_wall = _find_walls(level.layers[layer].legend)
		_walkable = _crop(level.walkable, bounds, _area, 0)
		for each: LevelmillLayer in level.layers.values():
			_grids.append(_crop(each.cells, bounds, _area, 0))
			_outsides.append(each.legend.find(level.outside))


func add_context(level: LevelmillLevel, context: _Context) -> void:
	var bounds := _bounds_of(level)
	_walkable = _crop(level.walkable, bounds, _area, 0)
	_contexts[context] = _crop(_Disguises.get_cells(level, context.layer), bounds, _area, 0)


## How far away a cell can change which part of a wall another is.
static func reach_of(parts: Array[_WallParts]) -> int:
	var reach := 0
	for each in parts:
		reach = maxi(reach, each.min_size.y + 1 if each else 0)
	return reach


## A `sheet` of the protocol's call `draw`.
func describe() -> Dictionary:
	var cells := _cells.duplicate()
	if _is_wall:
		var open := _find_open_cells()
		var face_rows := _find_faces(open)
		_draw_faces(cells, open, face_rows)
		_draw_borders(cells, open, face_rows)
	var drawn := _brushes.size()
	for context in _contexts:
		_draw_context(cells, context)
	cells = _crop(cells, _area, Rect2i(_sheet.origin, _sheet.size), _beyond)
	var others := _brushes.slice(drawn)
	return _sheet.merged({"cells": cells, "brushes": _brushes, "context": others}, true)


## A chunk's surroundings begin before its own first cell.
func _bounds_of(level: LevelmillLevel) -> Rect2i:
	return Rect2i(_sheet.get("level_at", Vector2i.ZERO), level.size)


func _draw_context(cells: PackedByteArray, context: _Context) -> void:
	var theirs := _contexts[context]
	for index in context.brushes:
		var own := _index_of(context.brushes[index])
		var at := theirs.find(index) if own >= 0 else -1
		while at >= 0:
			if (_walkable[at] if context.is_above else _cells[at]) == 0:
				cells[at] = own
			at = theirs.find(index, at + 1)


## `wall.window` is a wall too, whatever its look.
func _find_walls(legend: PackedStringArray) -> PackedByteArray:
	var families := PackedStringArray()
	for index in _parts.size():
		if _parts[index]:
			families.append(legend[index].get_slice(".", 0))
	var is_wall := PackedByteArray()
	for cell_name in legend:
		is_wall.append(int(cell_name.get_slice(".", 0) in families))
	return is_wall


## 1 where there is floor, or water, or anything else that a wall rises from. The void is not.
func _find_open_cells() -> PackedByteArray:
	var open := PackedByteArray()
	open.resize(_cells.size())
	for at in _cells.size():
		if not _is_wall[_cells[at]]:
			open[at] = _walkable[at]
			for layer in 0 if open[at] else _grids.size():
				if _grids[layer][at] and _grids[layer][at] != _outsides[layer]:
					open[at] = 1
	return open


## By index in the grids, each face cell's row from the bottom. A wall that is too thin keeps one
## row of its top, unless it has only one row.
func _find_faces(open: PackedByteArray) -> Dictionary[int, int]:
	var face_rows: Dictionary[int, int] = {}
	var width := _area.size.x
	var at := open.find(1, width)
	while at >= 0:
		var parts := _parts[_cells[at - width]]
		if parts:
			var height := 1
			while height < parts.min_size.y and _has_wall(at - (height + 1) * width):
				height += 1
			if height < parts.min_size.y and _walkable[at]:
				wanted_height = maxi(wanted_height, parts.min_size.y)
			for row in range(1, mini(parts.face_rows, maxi(height - 1, 1)) + 1):
				var above := _parts[_cells[at - row * width]]
				if above and row <= above.face_rows:
					face_rows[at - row * width] = row
		at = open.find(1, at + 1)
	return face_rows


func _has_wall(at: int) -> bool:
	return at >= 0 and _is_wall[_cells[at]]


## A face ends where the wall beside it stands further back.
func _draw_faces(
	cells: PackedByteArray, open: PackedByteArray, face_rows: Dictionary[int, int]
) -> void:
	for at in face_rows:
		var foot := at + (face_rows[at] - 1) * _area.size.x
		var ends_left := open[foot - 1] == 1
		var ends_right := open[foot + 1] == 1
		_paint(cells, at, _parts[_cells[at]].face_brush(face_rows[at], ends_left, ends_right))


## Grows inward from the open cells and the faces, a ring at a time.
func _draw_borders(
	cells: PackedByteArray, open: PackedByteArray, face_rows: Dictionary[int, int]
) -> void:
	var passed := open.duplicate()
	for at in face_rows:
		passed[at] = 1
	var depths := _parts.map(func(each: _WallParts) -> int: return each.depth if each else 0)
	for distance in range(1, depths.max() + 1):
		var ring := _find_ring(passed)
		for at in ring:
			if distance <= depths[_cells[at]]:
				_paint(cells, at, _choose_border(passed, at, distance))
		for at in ring:
			passed[at] = 1


## The cells that touch those that are passed. Each begins or ends a row or a column of them.
func _find_ring(passed: PackedByteArray) -> Dictionary[int, bool]:
	var ring: Dictionary[int, bool] = {}
	var width := _area.size.x
	var last := passed.size() - width - 2
	var at := passed.find(1)
	while at >= 0 and at <= last:
		if (
			at > width
			and not (
				passed[at - 1] and passed[at + 1] and passed[at - width] and passed[at + width]
			)
		):
			for row: int in [at - width, at, at + width]:
				for near in range(maxi(row - 1, width + 1), mini(row + 1, last) + 1):
					if not passed[near]:
						ring[near] = true
		at = passed.find(1, at + 1)
	return ring


## A wall that is open on opposite sides shows the one to the south, or to the east.
func _choose_border(passed: PackedByteArray, at: int, distance: int) -> int:
	var width := _area.size.x
	var toward := Vector2i(
		1 if passed[at + 1] else -passed[at - 1], 1 if passed[at + width] else -passed[at - width]
	)
	var is_outer_corner := toward.x != 0 and toward.y != 0
	for corner: Vector2i in [Vector2i(1, 1), Vector2i(-1, 1), Vector2i(1, -1), Vector2i(-1, -1)]:
		if toward == Vector2i.ZERO and passed[at + corner.y * width + corner.x]:
			toward = corner
	return _parts[_cells[at]].border_brush(toward, distance, is_outer_corner)


func _paint(cells: PackedByteArray, at: int, brush: int) -> void:
	var index := _index_of(brush)
	if index >= 0:
		cells[at] = index


## -1 if there is no room for one more.
func _index_of(brush: int) -> int:
	if brush not in _brushes and _brushes.size() < MAX_BRUSHES:
		_brushes.append(brush)
	return _brushes.find(brush)


## The cells of [param wanted], from a grid that covers [param bounds].
static func _crop(
	cells: PackedByteArray, bounds: Rect2i, wanted: Rect2i, fill: int
) -> PackedByteArray:
	var shared := bounds.intersection(wanted)
	var image := Image.create_empty(wanted.size.x, wanted.size.y, false, Image.FORMAT_R8)
	image.fill(Color((fill + 0.25) / 255, 0, 0))
	image.blit_rect(
		Image.create_from_data(bounds.size.x, bounds.size.y, false, Image.FORMAT_R8, cells),
		Rect2i(shared.position - bounds.position, shared.size),
		shared.position - wanted.position
	)
	return image.get_data()
