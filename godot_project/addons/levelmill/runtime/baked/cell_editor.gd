extends RefCounted
## Writes repainted cells into a level in the form that Python sends, and makes room for floor that
## was painted beyond its edge.

const _CellGeometry := preload("../map/cell_geometry.gd")

## The fields that hold a point or a rectangle, or a list of them.
const PLACES: Array[String] = [
	"start", "exit", "cell", "cells", "center", "bounds", "rect", "rects", "roam"
]
const DATA_PLACES: Array[String] = ["hurts", "landing"]
const LISTS: Array[String] = [
	"rooms",
	"doors",
	"objects",
	"actors",
	"areas",
	"slots",
	"buildings",
	"placements",
	"walkthrough",
	"shapes"
]

## The level as it now is, in the cells that it was baked in.
var bounds: Rect2i
## The walls that were painted outside it.
var strays: Array[Rect2] = []

var _wire: Dictionary
var _room_at: PackedInt32Array


func _init(wire: Dictionary) -> void:
	_wire = wire
	_room_at = wire.room_at.to_int32_array()
	bounds = Rect2i(Vector2i.ZERO, LevelmillRecord.point_from(wire.size))


## A point or a rectangle, or a list of them, moved.
static func shifted(place: Array, by: Vector2i) -> Array:
	if place.is_empty() or place[0] is Array:
		return place.map(func(each: Array) -> Array: return shifted(each, by))
	return [place[0] + by.x, place[1] + by.y] + place.slice(2)


## Moves a record, or the start and exit of a level.
static func shift(record: Dictionary, by: Vector2i) -> void:
	for field in PLACES:
		if record.get(field) is Array:
			record[field] = shifted(record[field], by)
	shift_data(record.get("data", {}), by)


static func shift_data(data: Dictionary, by: Vector2i) -> void:
	for field in DATA_PLACES:
		if data.get(field) is Array:
			data[field] = shifted(data[field], by)


## [param changes] says which cells can be walked, and [param examples] whose names they take.
func apply(changes: Dictionary[Vector2i, bool], examples: Dictionary[Vector2i, Array]) -> void:
	_grow_to(_find_bounds(changes))
	var names := {}
	for layer: String in _wire.layers:
		names[layer] = _wire.layers[layer].cells.duplicate()
	var was: PackedByteArray = _wire.walkable.duplicate()
	var opened: Array[Vector2i] = []
	for cell in changes:
		if not bounds.has_point(cell):
			if not changes[cell]:
				strays.append(Rect2(cell, Vector2.ONE))
		elif changes[cell] != _is_walkable(cell):
			var like := was.find(1) if changes[cell] else -1
			for example: Vector2i in examples.get(cell, []):
				if bool(was[_index(example)]) == changes[cell]:
					like = _index(example)
					break
			for layer: String in names:
				_wire.layers[layer].cells[_index(cell)] = names[layer][like] if like >= 0 else 0
			_wire.walkable[_index(cell)] = int(changes[cell])
			_room_at[_index(cell)] = -1
			if changes[cell]:
				opened.append(cell)
	_join_rooms(opened)
	_wire.room_at = _room_at.to_byte_array()


## The same for side view. [param changes] are those of the tile reader's `find_repainted`.
func repaint(changes: Dictionary[Vector2i, Dictionary]) -> void:
	var is_open: Dictionary[Vector2i, bool] = {}
	for cell in changes:
		is_open[cell] = changes[cell].is_open
	var baked: Dictionary = _wire.duplicate(true)
	for layer: Dictionary in baked.layers.values():
		layer.cells = layer.cells.duplicate()
	var width := bounds.size.x
	apply(is_open, {})
	for cell: Vector2i in changes.keys().filter(bounds.has_point):
		var like: Variant = changes[cell].get("like")
		for layer: String in _wire.layers:
			var cells: PackedByteArray = baked.layers[layer].cells
			_wire.layers[layer].cells[_index(cell)] = (
				0 if like == null else cells[like.y * width + like.x]
			)
		if changes[cell].get("name") and _wire.layers:
			var top: Dictionary = _wire.layers.values()[-1]
			if changes[cell].name not in top.legend:
				top.legend.append(changes[cell].name)
			top.cells[_index(cell)] = top.legend.find(changes[cell].name)
		var place := [cell.x - bounds.position.x, cell.y - bounds.position.y]
		for index: int in baked.get("shapes", []).size():
			_wire.shapes[index].cells.erase(place)
			if like != null and [like.x, like.y] in baked.shapes[index].cells:
				_wire.shapes[index].cells.append(place)


## The room's id, or -1. The cell is the level's own, counted from the corner of [member bounds].
func get_room_at(cell: Vector2i) -> int:
	cell += bounds.position
	return _room_at[_index(cell)] if bounds.has_point(cell) else -1


## Only floor that leads out of the level counts, so scenery around it changes nothing.
func _find_bounds(changes: Dictionary[Vector2i, bool]) -> Rect2i:
	var is_way_in := func(cell: Vector2i) -> bool:
		return bounds.has_point(cell) and changes.get(cell, _is_walkable(cell))
	var unseen := {}
	var queue: Array[Vector2i] = []
	for cell in changes:
		if changes[cell] and not bounds.has_point(cell):
			unseen[cell] = true
			if _beside(cell).any(is_way_in):
				queue.append(cell)
	var grown := bounds
	for cell in queue:
		grown = grown.merge(Rect2i(cell, Vector2i.ONE).grow(1))
		queue.append_array(
			_beside(cell).filter(func(each: Vector2i) -> bool: return unseen.erase(each))
		)
	return grown


func _grow_to(grown: Rect2i) -> void:
	if grown == bounds:
		return
	for layer: Dictionary in _wire.layers.values():
		layer.cells = _padded(layer.cells, grown, 0)
	_wire.walkable = _padded(_wire.walkable, grown, 0)
	_room_at = _padded(_room_at, grown, -1)
	_wire.size = [grown.size.x, grown.size.y]
	shift(_wire, -grown.position)
	for list in LISTS:
		for record: Dictionary in _wire.get(list, []):
			shift(record, -grown.position)
	_wire.art = []  # its chunks can't be moved; the scene has the tiles
	bounds = grown


func _padded(cells: Variant, grown: Rect2i, filler: int) -> Variant:
	var padded: Variant = cells.duplicate()
	padded.resize(grown.get_area())
	padded.fill(filler)
	for cell in _CellGeometry.cells_in(bounds):
		var place := cell - grown.position
		padded[place.y * grown.size.x + place.x] = cells[_index(cell)]
	return padded


## New floor joins the room beside it, unless it links two rooms, as a doorway does.
func _join_rooms(opened: Array[Vector2i]) -> void:
	var waiting := {}
	for cell in opened:
		waiting[cell] = true
	for cell in opened:
		var rooms := {}
		for each: Vector2i in _beside(cell):
			rooms[get_room_at(each - bounds.position)] = true
		rooms.erase(-1)
		if rooms.size() == 1 and waiting.erase(cell):
			var room: Dictionary = _wire.rooms[rooms.keys()[0]]
			var rect := LevelmillRecord.rect_from(room.bounds).merge(
				Rect2i(cell - bounds.position, Vector2i.ONE)
			)
			room.bounds = [rect.position.x, rect.position.y, rect.size.x, rect.size.y]
			_room_at[_index(cell)] = room.id
			opened.append_array(
				_beside(cell).filter(func(each: Vector2i) -> bool: return each in waiting)
			)


func _is_walkable(cell: Vector2i) -> bool:
	return _wire.walkable[_index(cell)] == 1


func _index(cell: Vector2i) -> int:
	return (cell.y - bounds.position.y) * bounds.size.x + cell.x - bounds.position.x


static func _beside(cell: Vector2i) -> Array:
	return LevelmillLevel.SIDES.map(func(side: Vector2i) -> Vector2i: return cell + side)
