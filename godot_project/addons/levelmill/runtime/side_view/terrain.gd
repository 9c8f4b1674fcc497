extends RefCounted
## What each cell of a side-view level is to a body, by the rules of the proof. Lengths are in
## cells. It follows changes to the level.

const _CellGeometry := preload("../map/cell_geometry.gd")

## A cell's flags. One with none is solid throughout.
const OPEN := 1
const PLATFORM := 2
const LADDER := 4
const SPRING := 8
const DEADLY := 16
const SHAPED := 32
## The flag that a name gives, by how the name begins.
const BEGINNINGS: Dictionary[String, int] = {
	"platform": PLATFORM,
	"ladder": LADDER,
	"spring": SPRING,
	"hazard": DEADLY,
	"spike": DEADLY,
	"lava": DEADLY,
	"acid": DEADLY,
	"slope.right": SHAPED,
	"slope.left": SHAPED,
}
## What only touches does not overlap.
const TOUCH := 0.002
## A polygon is boxed in as so many upright strips.
const STRIPS := 4

var size: Vector2i
var flags: PackedByteArray
## Row by row, 0 where a cell is solid throughout, and else 1.
var open: PackedByteArray

var _level: LevelmillLevel
var _shut: Array[Vector2i]
var _avoided: Array
var _own_shapes: Dictionary[Vector2i, Array] = {}
var _right_slope := _Shape.new([Vector2(0, 1), Vector2(1, 0), Vector2(1, 1)], false)
var _left_slope := _Shape.new([Vector2(0, 0), Vector2(1, 1), Vector2(0, 1)], false)


## A polygon within one cell, clockwise.
class _Shape:
	var points: PackedVector2Array
	var is_one_way: bool
	var boxes: Array[Rect2] = []

	func _init(outline: PackedVector2Array, one_way: bool) -> void:
		points = outline
		is_one_way = one_way
		if Geometry2D.is_polygon_clockwise(points):  # by a y that points up
			points.reverse()
		for strip in STRIPS:
			var cut := Rect2(float(strip) / STRIPS, -1, 1.0 / STRIPS, 3)
			for part in Geometry2D.intersect_polygons(points, _CellGeometry.corners_of(cut)):
				var box := Rect2(part[0], Vector2.ZERO)
				for point in part:
					box = box.expand(point)
				boxes.append(box)


## The boxes around a place, by what they do to a body.
class _Obstacles:
	var solid: Array[Rect2] = []
	var one_way: Array[Rect2] = []
	var deadly: Array[Rect2] = []


## The [param shut] cells are solid too, and the [param avoided] ones deadly.
func _init(level: LevelmillLevel, shut: Array[Vector2i] = [], avoided := []) -> void:
	_level = level
	_shut = shut
	_avoided = avoided
	size = level.size
	flags = level.passable.duplicate()
	open = level.passable.duplicate()
	for wire: Dictionary in level.shapes:
		var points := PackedVector2Array(
			wire.points.map(func(point: Array) -> Vector2: return Vector2(point[0], point[1]))
		)
		var shape := _Shape.new(points, wire.get("one_way", false))
		for cell: Array in wire.cells:
			_own_shapes.get_or_add(LevelmillRecord.point_from(cell), []).append(shape)
	for cell: Vector2i in _own_shapes.keys() + shut + avoided + _find_named_cells():
		_read(cell)
	level.cell_changed.connect(_read)


static func flag_of(cell_name: String) -> int:
	for beginning in BEGINNINGS:
		if cell_name.begins_with(beginning):
			return BEGINNINGS[beginning]
	return 0


## The flags that a cell's names give it, on all layers.
static func named_flags(level: LevelmillLevel, cell: Vector2i) -> int:
	var found := 0
	for layer: LevelmillLayer in level.layers.values() if level.has_cell(cell) else []:
		var entry := layer.cells[cell.y * level.size.x + cell.x]
		found |= flag_of(layer.legend[entry]) if entry else 0
	return found if level.is_walkable(cell) else found & ~(PLATFORM | LADDER)


## The level's sides and top are solid, and its bottom kills.
func flags_at(cell: Vector2i) -> int:
	if cell.x < 0 or cell.x >= size.x or cell.y < 0:
		return 0
	return flags[cell.y * size.x + cell.x] if cell.y < size.y else OPEN | DEADLY


func has(point: Vector2, flag: int) -> bool:
	return flags_at(Vector2i(point.floor())) & flag != 0


## Whether the cell's top edge is a one-way floor.
func has_ledge(cell: Vector2i) -> bool:
	var own := flags_at(cell)
	return own & PLATFORM or (own & LADDER and not flags_at(cell + Vector2i.UP) & LADDER)


## Whether a body of one cell can stay there.
func is_footing(cell: Vector2i) -> bool:
	var own := flags_at(cell)
	var below := flags_at(cell + Vector2i.DOWN)
	if not own & OPEN or own & DEADLY:
		return false
	return own & LADDER or not below & OPEN or below & (PLATFORM | LADDER | SHAPED)


func is_on_spring(feet: Vector2) -> bool:
	return has(feet + Vector2(0, 0.05), SPRING) or has(feet - Vector2(0, 0.5), SPRING)


func shapes_at(cell: Vector2i) -> Array:
	if not flags_at(cell) & SHAPED:
		return []
	if _has_own_shapes(cell):
		return _own_shapes[cell]
	for layer in _level.layers:
		if _level.get_cell_name(cell, layer).begins_with("slope.right"):
			return [_right_slope]
	return [_left_slope]


static func cells_under(box: Rect2) -> Rect2i:
	var first := Vector2i(box.position.floor())
	return Rect2i(first, Vector2i(box.end.ceil()) - first)


func obstacles_in(cells: Rect2i) -> _Obstacles:
	var found := _Obstacles.new()
	for y in range(cells.position.y, cells.end.y):
		for x in range(cells.position.x, cells.end.x):
			var is_inside := x >= 0 and y >= 0 and x < size.x and y < size.y
			var own := flags[y * size.x + x] if is_inside else flags_at(Vector2i(x, y))
			if not own & OPEN:
				found.solid.append(Rect2(x, y, 1, 1))
			elif own != OPEN:
				_add_obstacles(found, Vector2i(x, y), own)
	return found


## Whether nothing solid overlaps the box.
func is_free(box: Rect2) -> bool:
	var inner := box.grow(-TOUCH)
	return not obstacles_in(cells_under(inner)).solid.any(inner.intersects)


func is_deadly(box: Rect2) -> bool:
	return not obstacles_in(cells_under(box.grow(-TOUCH))).deadly.is_empty()


func _add_obstacles(found: _Obstacles, cell: Vector2i, own: int) -> void:
	if own & DEADLY:
		found.deadly.append(Rect2(cell, Vector2.ONE))
	if has_ledge(cell):
		found.one_way.append(Rect2(cell, Vector2.ONE))
	for shape: _Shape in shapes_at(cell):
		for box in shape.boxes:
			var list := found.one_way if shape.is_one_way else found.solid
			list.append(Rect2(box.position + Vector2(cell), box.size))


## A cell that the game has set is no longer the tile that gave it its shapes.
func _has_own_shapes(cell: Vector2i) -> bool:
	return _own_shapes.has(cell) and not _level.changed_cells.has(cell)


func _find_named_cells() -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for layer: LevelmillLayer in _level.layers.values():
		for entry in layer.legend.size():
			var index := layer.cells.find(entry) if flag_of(layer.legend[entry]) else -1
			while index >= 0:
				@warning_ignore("integer_division")
				cells.append(Vector2i(index % size.x, index / size.x))
				index = layer.cells.find(entry, index + 1)
	return cells


func _read(cell: Vector2i) -> void:
	if not _level.has_cell(cell):
		return
	var own := named_flags(_level, cell) | (SHAPED if _has_own_shapes(cell) else 0)
	if own & DEADLY or cell in _avoided:
		own = own & ~SHAPED | OPEN | DEADLY
	elif cell in _shut or (_level.is_walkable(cell) and not _level.is_passable(cell)):
		own &= SPRING
	elif own & SHAPED:
		own = own & ~PLATFORM | OPEN
	elif _level.is_walkable(cell):
		own |= OPEN
	flags[cell.y * size.x + cell.x] = own
	open[cell.y * size.x + cell.x] = own & OPEN
