extends RefCounted
## Lays one storey's floors and ceilings, the largest tile that fits first.

const _Cells := preload("cells.gd")
const _CellGeometry := preload("../../map/cell_geometry.gd")
const _Model := preload("../skin/model.gd")
const _Plan := preload("plan.gd")
const _Steps := preload("../../steps.gd")
const _WallKit := preload("../skin/wall_kit.gd")

## How thick a floor is, in metres.
const SLAB := 0.2
## An upper floor is drawn this much higher, clear of the tops of the walls below.
const LIFT := 0.02
const DIAGONALS: Array[Vector2i] = [
	Vector2i(-1, -1), Vector2i(1, -1), Vector2i(1, 1), Vector2i(-1, 1)
]

## Null for the top storey.
var above: _Cells
var is_lowest := true
var ceilings: Array[_Model] = []
## Row by row, 1 where a ceiling has only the sky above it. Empty without the skin's `ceilings`.
var indoors := PackedByteArray()

var _cells: _Cells
var _plan: _Plan
var _skin: LevelmillSkin3D
## Row by row, the models that are still to be laid there, or null.
var _wanted := []


func _init(cells: _Cells, into: _Plan, skin: LevelmillSkin3D) -> void:
	_cells = cells
	_plan = into
	_skin = skin


func plan(steps: _Steps) -> void:
	var rows := range(_cells.size.y)
	_wanted.resize(_cells.size.x * _cells.size.y)
	steps.add_each(rows, _choose_floors, 4)
	steps.add_each(rows, _lay_row.bind(0.0 if is_lowest else LIFT), 4)
	if _skin.ceilings:
		steps.add(_find_indoors)
	if ceilings and (above or _skin.ceilings):
		steps.add_each(rows, _choose_ceilings, 4)
		steps.add_each(rows, _lay_row.bind(_skin.wall_height - (SLAB if above else 0.0)), 4)


func _choose_floors(y: int) -> void:
	for x in _cells.size.x:
		var at := y * _cells.size.x + x
		var kit := _cells.walls[at]
		if not kit:
			_wanted[at] = _cells.grounds[at].models if _cells.grounds[at] else null
		elif kit.style != _WallKit._Style.CELLS or (is_lowest and kit.straights[0].look.fits):
			_choose_under_wall(Vector2i(x, y))


## Each quarter of a wall's cell continues the floor beside it, and a room's before a doorway's.
func _choose_under_wall(cell: Vector2i) -> void:
	var quarters := []
	var kinds := {}
	for corner in DIAGONALS:
		quarters.append(null)
		for step: Vector2i in [corner, corner * Vector2i.RIGHT, corner * Vector2i.DOWN]:
			var ground := _ground_at(cell + step)
			if _cells.wells.has(cell + step):
				ground = _cells.grounds[cell.y * _cells.size.x + cell.x]
			if ground and not (quarters[-1] and _cells.doorway_at.has(cell + step)):
				quarters[-1] = ground
		if quarters[-1]:
			kinds[quarters[-1]] = true
	if kinds.size() == 1 and (is_lowest or null not in quarters):
		_wanted[cell.y * _cells.size.x + cell.x] = kinds.keys()[0].models
		return
	for index in 4:
		if quarters[index]:
			var corner := Vector2(cell) + Vector2(DIAGONALS[index].maxi(0)) / 2
			var tile: _Model = quarters[index].models[-1]
			_add_tile(tile, Rect2(corner, Vector2.ONE / 2), 0.0 if is_lowest else LIFT)


func _ground_at(cell: Vector2i) -> _Cells._Palette._Surface:
	return _cells.grounds[cell.y * _cells.size.x + cell.x] if _cells.is_open(cell) else null


## By a flood fill from the level's edge, which stops at doors and high walls.
func _find_indoors() -> void:
	indoors = _cells.filled.duplicate()
	var seen := PackedByteArray()
	seen.resize(indoors.size())
	var queue: Array[Vector2i] = []
	for rim in _CellGeometry.rim_of(_cells.size):
		queue.append_array(_CellGeometry.cells_in(rim))
	for cell in queue:
		for side in LevelmillLevel.SIDES:
			var next := cell + side
			var at := next.y * _cells.size.x + next.x
			if _cells.has(next) and not seen[at]:
				seen[at] = 1
				var kit := _cells.walls[at]
				if not (_cells.doorway_at.has(next) or (kit and not kit.is_low)):
					indoors[at] = 0
					queue.append(next)
	for at in indoors.size():
		indoors[at] &= 1 - _cells.outdoors[at]


func _choose_ceilings(y: int) -> void:
	for x in _cells.size.x:
		var at := y * _cells.size.x + x
		var is_covered := above != null and above.has(Vector2i(x, y))
		is_covered = is_covered and above.filled[y * above.size.x + x] == 1
		if is_covered and indoors:
			indoors[at] = 0
		var kit := _cells.walls[at]
		var is_hidden := kit and kit.style == _WallKit._Style.CELLS and not kit.is_low
		var is_wanted := is_covered or (not indoors.is_empty() and indoors[at] == 1)
		if is_wanted and _cells.filled[at] and not is_hidden:
			_wanted[at] = null if above and above.wells.has(Vector2i(x, y)) else ceilings


func _lay_row(y: int, height: float) -> void:
	for x in _cells.size.x:
		if _wanted[y * _cells.size.x + x]:
			_lay(Vector2i(x, y), _wanted[y * _cells.size.x + x], height)


## Where not even the smallest tile fits, it is squeezed into what is left.
func _lay(cell: Vector2i, tiles: Array[_Model], height: float) -> void:
	var rect := Rect2i(cell, Vector2i.ONE)
	var chosen: Array[_Model] = []
	for tile in tiles:
		var span := _span_of(tile)
		if chosen.is_empty() or span == rect.size:
			rect.size = span if span == Vector2i.ONE else _find_room(cell, span, tiles)
			if rect.size == span:
				chosen.append(tile)
	for y in range(cell.y, rect.end.y):
		for x in range(cell.x, rect.end.x):
			_wanted[y * _cells.size.x + x] = null
	var model := chosen[_cells.roll(cell) % chosen.size()] if chosen else tiles[-1]
	var extent := Vector2(model.bounds.size.x, model.bounds.size.z).maxf(_cells.cell_size / 4)
	var count := Vector2i((Vector2(rect.size) * _cells.cell_size / extent).round()).maxi(1)
	var each := Vector2(rect.size) / Vector2(count)
	for row in count.y:
		for column in count.x:
			_add_tile(model, Rect2(Vector2(cell) + each * Vector2(column, row), each), height)


func _span_of(tile: _Model) -> Vector2i:
	var extent := Vector2(tile.bounds.size.x, tile.bounds.size.z)
	return Vector2i((extent / _cells.cell_size).round()).maxi(1)


## As much of a span as still wants these tiles.
func _find_room(cell: Vector2i, span: Vector2i, tiles: Array[_Model]) -> Vector2i:
	var room := span.min(_cells.size - cell)
	for y in room.y:
		for x in room.x:
			if not is_same(_wanted[(cell.y + y) * _cells.size.x + cell.x + x], tiles):
				if y > 0:
					return Vector2i(room.x, y)
				room.x = x
				break
	return room


func _add_tile(tile: _Model, rect: Rect2, height: float) -> void:
	var box := _cells.bounds_of(rect, height, height)
	var scale := box.size / tile.bounds.size.maxf(_Model.TINY)
	# A block that is laid as an upper floor must not fill the room below.
	scale.y = 1.0 if is_lowest else SLAB / maxf(-tile.bounds.position.y, SLAB)
	_plan.add_piece(tile, Transform3D(Basis.from_scale(scale), box.get_center()))
