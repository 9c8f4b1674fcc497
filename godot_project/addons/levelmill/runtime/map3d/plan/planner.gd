extends RefCounted
## Turns one storey into a plan. Make it on the main thread; [method run] may then be on any.

const _Cells := preload("cells.gd")
const _CellGeometry := preload("../../map/cell_geometry.gd")
const _FloorPlanner := preload("floor_planner.gd")
const _LinePlanner := preload("line_planner.gd")
const _Model := preload("../skin/model.gd")
const _Palette := preload("../skin/palette.gd")
const _Plan := preload("plan.gd")
const _Steps := preload("../../steps.gd")
const _WallKit := preload("../skin/wall_kit.gd")
const _WallPlanner := preload("wall_planner.gd")

## A roof's height, as a share of its span and at most of a storey's.
const ROOF_PITCH := 0.3
const MAX_ROOF := 0.8

var cells: _Cells
var plan: _Plan
var floors: _FloorPlanner

var _height: float
var _walls: _WallPlanner
var _lines: _LinePlanner
## Row by row, 0 where there is such a box, as _CellGeometry.solid_rects takes them.
var _no_floor := PackedByteArray()
var _no_wall := PackedByteArray()
var _no_barrier := PackedByteArray()
var _no_occluder := PackedByteArray()
var _no_ceiling := PackedByteArray()


## [param reading] gets the steps that read the models, which must be done before [method run].
func _init(level: LevelmillLevel, palette: _Palette, reading: _Steps) -> void:
	_height = palette.skin.wall_height
	cells = _Cells.new(level, palette, reading)
	plan = _Plan.new(cells.cell_size)
	floors = _FloorPlanner.new(cells, plan, palette.skin)
	_walls = _WallPlanner.new(cells, plan)
	_lines = _LinePlanner.new(cells, plan, _walls, _height)


## After that of the storey above.
func run(steps := _Steps.new()) -> void:
	for part: Callable in [cells.sort, floors.plan, _walls.plan, _lines.plan, _plan_boxes]:
		steps.add(part.bind(steps))
	steps.add(func() -> void: steps.add_each(cells.props.keys(), _add_prop))
	steps.add(func() -> void: steps.add_each(cells.roofs.keys(), _add_roof))


func _add_prop(cell: Vector2i) -> void:
	var models := cells.props[cell].models
	var roll := cells.roll(cell)
	var middle := cells.bounds_of(Rect2(cell, Vector2.ONE), 0, 0).get_center()
	plan.add_piece(models[roll % models.size()], Transform3D(_Model.TURNS[roll >> 8 & 3], middle))


func _add_roof(column: Rect2i) -> void:
	var model := cells.roofs[column].models[0]
	var tall := minf(column.size.y * cells.cell_size * ROOF_PITCH, _height * MAX_ROOF)
	var eaves := Rect2(column).grow_individual(0, 0.25, 0, 0.25)
	plan.add_piece(model, model.fit_into(cells.bounds_of(eaves, _height, _height + tall)))


func _plan_boxes(steps: _Steps) -> void:
	for mask: PackedByteArray in [_no_floor, _no_wall, _no_barrier, _no_occluder, _no_ceiling]:
		mask.resize(cells.filled.size())
		mask.fill(1)
	steps.add_each(range(cells.size.y), _mark_row, 4)
	var chunks := Rect2i(Vector2i.ZERO, _Plan.chunk_of(cells.size - Vector2i.ONE) + Vector2i.ONE)
	steps.add_each(_CellGeometry.cells_in(chunks), _add_boxes, 4)
	for rim in _CellGeometry.rim_of(cells.size):
		var box := cells.bounds_of(rim, 0, _height)
		plan.get_chunk_at(box.position.maxf(0)).barriers.append(_Plan.box_of(box))
	for doorway: _Cells._Doorway in cells.doorways.values():
		var kit := doorway.kit
		if kit and kit.style != _WallKit._Style.LINES and kit.door_height < _height:
			var head := cells.bounds_of(doorway.rect, kit.door_height, _height)
			plan.get_chunk_at(head.position).solids.append(_Plan.box_of(head))


func _mark_row(y: int) -> void:
	for x in cells.size.x:
		var at := y * cells.size.x + x
		var cell := Vector2i(x, y)
		var kit := cells.walls[at]
		_no_floor[at] = int(not cells.filled[at] or cells.wells.has(cell))
		_no_ceiling[at] = int(floors.indoors.is_empty() or not floors.indoors[at])
		if kit and kit.style != _WallKit._Style.LINES:
			_no_wall[at] = int(kit.is_low)
			_no_barrier[at] = int(not kit.is_low)
			_no_occluder[at] = int(kit.height < _height or plan.windows.has(cell))
		elif not (kit or cells.walkable[at] or cells.in_prefabs[at]):
			_no_barrier[at] = int(not (cells.filled[at] or _is_beside_floor(cell)))


func _is_beside_floor(cell: Vector2i) -> bool:
	for side in LevelmillLevel.SIDES:
		if cells.is_open(cell + side):
			return true
	return false


func _add_boxes(key: Vector2i) -> void:
	var window := Rect2i(key * _Plan.CHUNK, Vector2i.ONE * _Plan.CHUNK)
	window = window.intersection(Rect2i(Vector2i.ZERO, cells.size))
	var chunk := plan.get_chunk_at(cells.bounds_of(window, 0, 0).get_center())
	chunk.solids += _boxes_of(_no_floor, window, -_FloorPlanner.SLAB, 0)
	chunk.solids += _boxes_of(_no_wall, window, 0, _height)
	chunk.solids += _boxes_of(_no_ceiling, window, _height, _height + _FloorPlanner.SLAB)
	chunk.barriers += _boxes_of(_no_barrier, window, 0, _height)
	# Drawn in, or a wall would hide its own pieces and what hangs on them.
	chunk.occluders += _boxes_of(_no_occluder, window, 0, _height * 0.95, -0.15)


func _boxes_of(
	mask: PackedByteArray, window: Rect2i, bottom: float, top: float, margin := 0.0
) -> Array[Transform3D]:
	var boxes: Array[Transform3D] = []
	for rect in _CellGeometry.solid_rects(mask, cells.size.x, window):
		boxes.append(_Plan.box_of(cells.bounds_of(Rect2(rect).grow(margin), bottom, top)))
	return boxes
