extends RefCounted
## A picture of a level with a pixel for each cell, which is white where there is fog.
##
## A room that was seen clears its floor, the walls around it and its doorways.

const _CellGeometry := preload("../map/cell_geometry.gd")

const FOG := Color.WHITE
const CLEAR := Color.BLACK

var image: Image

var _level: LevelmillLevel
## How many rows of wall are seen above a floor, and how many cells on its other sides.
var _wall_height: int
var _rim: int
var _cleared: Dictionary[int, bool] = {}
var _floors: Dictionary[int, Array] = {}


func _init(level: LevelmillLevel) -> void:
	_level = level
	_wall_height = level.wall_height
	_rim = ceili(level.wall_width / 2.0)
	image = Image.create_empty(level.size.x, level.size.y, false, Image.FORMAT_R8)
	image.fill(FOG)


## Catches up with the journey, and returns the ids of the rooms that it has newly cleared.
func update() -> Array[int]:
	var visited := _level.journey.get_visited()
	var fresh := visited.filter(func(id: int) -> bool: return not _cleared.has(id))
	if LevelmillJourney.OUTSIDE in fresh or visited.size() - fresh.size() < _cleared.size():
		_begin_anew(LevelmillJourney.OUTSIDE in visited)
	var todo := visited.filter(func(id: int) -> bool: return not _cleared.has(id))
	for id: int in todo:
		_cleared[id] = true
	for id: int in todo:
		if id != LevelmillJourney.OUTSIDE:
			_clear(_level.rooms[id])
	for door in _level.doors if todo else []:
		if door.rooms[0] in todo or door.rooms[1] in todo:
			image.fill_rect(door.rect, CLEAR)
	return fresh


## Forgets the shapes of rooms, which a changed cell may have altered.
func forget_floors() -> void:
	_floors.clear()


func has_fog(cell: Vector2i) -> bool:
	return _level.has_cell(cell) and image.get_pixelv(cell).r > 0.5


func _begin_anew(shows_outside: bool) -> void:
	_cleared.clear()
	image.fill(CLEAR if shows_outside else FOG)
	for room in _level.rooms if shows_outside else []:
		_paint(room, 1, FOG)


func _clear(room: LevelmillRoom) -> void:
	_paint(room, 1, CLEAR)
	var seen := room.bounds.grow(maxi(_wall_height, _rim))
	for other in _level.rooms:
		if not _cleared.has(other.id) and other.bounds.intersects(seen):
			_paint(other, 0, FOG)


func _paint(room: LevelmillRoom, margin: int, color: Color) -> void:
	if not _floors.has(room.id):
		_floors[room.id] = _floor_of(room)
	var rim := margin * _rim
	for rect: Rect2i in _floors[room.id]:
		image.fill_rect(rect.grow_individual(rim, margin * _wall_height, rim, rim), color)


## With the pools and pillars that it surrounds.
func _floor_of(room: LevelmillRoom) -> Array[Rect2i]:
	var size := room.bounds.size
	var rows: Dictionary[int, Vector2i] = {}
	var columns: Dictionary[int, Vector2i] = {}
	for cell in _level.get_room_cells(room):  # which come in reading order
		rows[cell.y] = Vector2i(rows.get(cell.y, cell).x, cell.x)
		columns[cell.x] = Vector2i(columns.get(cell.x, Vector2i(cell.y, 0)).x, cell.y)
	var others := PackedByteArray()
	others.resize(size.x * size.y)
	others.fill(1)
	for y in rows:
		for x in range(rows[y].x, rows[y].y + 1):
			var is_between := columns.has(x) and y == clampi(y, columns[x].x, columns[x].y)
			if is_between and _level.room_at[y * _level.size.x + x] in [-1, room.id]:
				others[(y - room.bounds.position.y) * size.x + x - room.bounds.position.x] = 0
	var rects := _CellGeometry.solid_rects(others, size.x, Rect2i(Vector2i.ZERO, size))
	for index in rects.size():
		rects[index].position += room.bounds.position
	return rects
