extends RefCounted
## One level of the answer to the call `check`, and its drawing: what can be reached, the route,
## each trap, and each place that a failure names. Points are in the level's cells.

const _CellGeometry := preload("../../runtime/map/cell_geometry.gd")
const _Decoded := preload("../../runtime/files/decoded.gd")
const _OverlayCanvas := preload("../preview/overlay_canvas.gd")
const _Terrain := preload("../../runtime/side_view/terrain.gd")

const REACHED := Color("5fe07a")
const POSSIBLE := Color("ffd24a")
const UNREACHED := Color("a9a9b8")
const FAULT := Color("ff5566")
const WALK := Color("ff40a0")
const JUMP := Color("8fe3ff")
const AIR := Color("20202c")
const SOLID := Color("5a566c")
const BY_FLAG: Dictionary[int, Color] = {
	_Terrain.LADDER: Color("d2a468"),
	_Terrain.SPRING: Color("6fbccb"),
	_Terrain.DEADLY: Color("c96a55")
}
const HALF := Vector2(0.5, 0.5)
const MAX_LABELS := 8

var facts: Dictionary
## The map's cell in which the level has its first.
var origin: Vector2i
## Null unless Python has sent the level, which is then drawn too.
var terrain: _Terrain

var _route: Array[LevelmillSideMove] = []
var _solids: Array[Rect2i] = []
var _special: Array[Vector2i] = []


func _init(described: Dictionary) -> void:
	facts = described
	origin = LevelmillRecord.point_from(facts.origin)
	_route.assign(facts.route.map(LevelmillSideMove.from_wire))
	if facts.get("level"):
		var decoded := _Decoded.new()
		decoded.read_result(facts.level, "The level")
		var level := LevelmillLevel.from_reply(decoded.wire, decoded.error)
		terrain = _Terrain.new(level)
		var bounds := Rect2i(Vector2i.ZERO, level.size)
		_solids = _CellGeometry.solid_rects(terrain.open, level.size.x, bounds)
		_special = _CellGeometry.cells_in(bounds).filter(
			func(cell: Vector2i) -> bool: return terrain.flags_at(cell) > _Terrain.OPEN
		)


## Walks and climbs in one colour, and jumps and drops in another.
static func draw_moves(canvas: _OverlayCanvas, moves: Array[LevelmillSideMove]) -> void:
	for move in moves:
		if move.inputs:
			canvas.line(move.path, JUMP, 2)
		else:
			canvas.line(Transform2D(0, Vector2(0, -0.25)) * move.path, WALK, 1.5)
	for move in moves:
		if move.needs and canvas.is_near(8):
			var names := ", ".join(move.needs).replace("_", " ")
			canvas.label(move.path[move.path.size() >> 1], names, JUMP, -14)


## Around all that a body can stand on.
func get_bounds() -> Rect2:
	var bounds := Rect2(LevelmillRecord.point_from(facts.start), Vector2.ONE)
	for stretch: Array in facts.possible + facts.unreached:
		bounds = bounds.merge(Rect2(stretch[0], stretch[2], stretch[1] - stretch[0], 0))
	return Rect2(Vector2.ZERO, terrain.size) if terrain else bounds.grow(2)


func draw(canvas: _OverlayCanvas, with_route := true) -> void:
	if terrain:
		_draw_terrain(canvas)
	var colors := {"unreached": UNREACHED, "possible": POSSIBLE, "reached": REACHED}
	for list: String in colors:
		for each: Array in facts[list]:
			canvas.line([Vector2(each[0], each[2]), Vector2(each[1], each[2])], colors[list], 3)
	if with_route:
		draw_moves(canvas, _route)
	for trap: Dictionary in facts.traps:
		for cell: Array in trap.cells:
			canvas.box(Rect2(cell[0], cell[1], 1, 1), FAULT, 0.5, false)
		canvas.label(_middle_of(trap.cell), "trap", FAULT.lightened(0.5), -16)
	for mark: Dictionary in facts.marks:
		var rect := Rect2(LevelmillRecord.rect_from(mark.rect))
		if mark.is_cause:
			canvas.badge(rect.get_center(), "!", POSSIBLE, true)
			continue
		canvas.box(rect, FAULT, 0.3)
		if facts.marks.size() <= MAX_LABELS or canvas.is_near(14):
			canvas.label(rect.get_center(), mark.label, FAULT.lightened(0.5), -20)
	for end: String in ["start", "exit"] if facts.exit else ["start"]:
		canvas.badge(_middle_of(facts[end]), end[0].to_upper(), WALK.lightened(0.5), true)


func _draw_terrain(canvas: _OverlayCanvas) -> void:
	canvas.box(Rect2(Vector2.ZERO, terrain.size), AIR, 1)
	for rect in _solids:
		canvas.box(rect, SOLID, 1, false)
	for cell in _special:
		for flag in BY_FLAG:
			if terrain.flags_at(cell) & flag:
				canvas.box(Rect2(cell, Vector2.ONE).grow(-0.1), BY_FLAG[flag], 0.7, false)
		if terrain.has_ledge(cell):
			canvas.box(Rect2(cell, Vector2(1, 0.3)), SOLID.lightened(0.3), 1, false)
		for shape: _Terrain._Shape in terrain.shapes_at(cell):
			canvas.polygon(Transform2D(0, cell) * shape.points, SOLID)


static func _middle_of(cell: Array) -> Vector2:
	return Vector2(cell[0], cell[1]) + HALF
