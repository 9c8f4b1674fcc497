extends RefCounted
## Paints the overlays of one level. Each is a method, named as in [constant TITLES].

const _LockColors := preload("../../runtime/play/lock_colors.gd")
const _OverlayCanvas := preload("overlay_canvas.gd")
const _CellGeometry := preload("../../runtime/map/cell_geometry.gd")
const _Survey := preload("../jumps/survey.gd")

const TITLES: Dictionary[String, String] = {
	"graph": "Room Graph",
	"route": "Main Route",
	"locks": "Locks and Keys",
	"slots": "Slots",
	"areas": "Spawn Areas",
	"jumps": "Jumps",
}
const GRAPH := Color("8fe3ff")
const ROUTE := Color("ff40a0")
const SLOT := Color("ffd966")
const AREA := Color("ff6a55")
const HALF := Vector2(0.5, 0.5)
const OFF_ROUTE_COST := 50.0

var level: LevelmillLevel

var _route: Variant = null
var _floors: Dictionary[int, Array] = {}


func _init(shown: LevelmillLevel) -> void:
	level = shown


## Whether an overlay has anything to show of this level.
func has(overlay: String) -> bool:
	if overlay == "jumps":
		return level.is_side_view()
	var lists := {
		"graph": level.rooms, "locks": level.locks, "slots": level.slots, "areas": level.areas
	}
	return not lists[overlay].is_empty() if lists.has(overlay) else level.has_cell(level.exit)


func graph(canvas: _OverlayCanvas) -> void:
	for door in level.doors:
		var ends := Array(door.rooms).filter(func(id: int) -> bool: return id >= 0).map(_middle_of)
		ends.insert(1, Rect2(door.rect).get_center())
		canvas.line(ends, GRAPH, 2)
	for room in level.rooms:
		canvas.dot(_middle_of(room.id), GRAPH, 5)
	for room in level.rooms:
		if room.kind != "end_cap" and canvas.is_near(60.0 / maxi(room.bounds.size.x, 5)):
			canvas.label(_middle_of(room.id), "%s %d" % [room.kind, room.id], Color.WHITE, 16)


func route(canvas: _OverlayCanvas) -> void:
	canvas.line(get_route(), ROUTE, 3)
	canvas.badge(Vector2(level.start) + HALF, "S", ROUTE.lightened(0.5), true)
	if level.has_cell(level.exit):
		canvas.badge(Vector2(level.exit) + HALF, "E", ROUTE.lightened(0.5), true)


func jumps(canvas: _OverlayCanvas) -> void:
	_Survey.draw_moves(canvas, level.route)


## A square on each locked door, joined to a disc on whatever opens it.
func locks(canvas: _OverlayCanvas) -> void:
	var counts := {"progress": 0, "treasure": 0}
	var badges: Array[Array] = []
	for lock in level.locks:
		counts[lock.role] += 1
		var letters := "%s%d" % ["T" if lock.role == "treasure" else "", counts[lock.role]]
		var doors := level.doors.filter(
			func(door: LevelmillDoor) -> bool: return door.lock == lock.id
		)
		for door: LevelmillDoor in doors:
			badges.append([Rect2(door.rect).get_center(), letters, _LockColors.of(lock), false])
		for object in level.objects if doors else [] as Array[LevelmillObject]:
			if object.gives and Array(lock.needs).any(Array(object.gives).has):
				var key := Rect2(object.rect).get_center()
				# A key that is used up fits any door of its kind.
				if not lock.consumes:
					canvas.dashes(key, Rect2(doors[0].rect).get_center(), _LockColors.of(lock))
				badges.append([key, "•" if lock.consumes else letters, _LockColors.of(lock), true])
	for badge in badges:
		canvas.badge.callv(badge)


func slots(canvas: _OverlayCanvas) -> void:
	for slot in level.slots:
		var middle := Rect2(slot.rect).get_center()
		canvas.box(Rect2(slot.rect).grow(-0.1), SLOT, 0.3)
		if canvas.is_near(12):
			canvas.line([middle, middle + Vector2(slot.facing) * 0.4], SLOT, 1.5)
		if canvas.is_near(40):
			canvas.label(middle, slot.type, SLOT, -12)


func areas(canvas: _OverlayCanvas) -> void:
	for area in level.areas:
		var color := (
			AREA if "spawn" in area.name else Color.from_hsv(hash(area.name) % 97 / 97.0, 0.5, 1)
		)
		for rect in area.rects:
			canvas.box(rect, color, 0.45, area.rects.size() < 4)
		if area.rects and canvas.is_near(32 if color == AREA else 12):
			canvas.label(Rect2(area.rects[0]).get_center(), area.name, color.lightened(0.5), -16)


## Tints a room's floor.
func tint(canvas: _OverlayCanvas, room: LevelmillRoom, color: Color) -> void:
	if not _floors.has(room.id):
		var outside := PackedByteArray()
		for y in range(room.bounds.position.y, room.bounds.end.y):
			for x in range(room.bounds.position.x, room.bounds.end.x):
				outside.append(int(level.room_at[y * level.size.x + x] != room.id))
		_floors[room.id] = _CellGeometry.solid_rects(
			outside, room.bounds.size.x, Rect2i(Vector2i.ZERO, room.bounds.size)
		)
	for rect: Rect2i in _floors[room.id]:
		canvas.box(
			Rect2(rect.position + room.bounds.position, rect.size),
			color,
			0.25,
			_floors[room.id].size() == 1
		)


## The middles of the cells from the start to the exit, by the rooms of the main route.
func get_route() -> PackedVector2Array:
	if _route == null:
		_route = _find_route() if level.has_cell(level.exit) else PackedVector2Array()
	return _route


func _find_route() -> PackedVector2Array:
	if level.is_side_view():
		var points := PackedVector2Array()
		for move in level.route:
			points.append_array(Transform2D(0, Vector2(0, -0.5)) * move.path)
		return points
	var grid := AStarGrid2D.new()
	grid.region = Rect2i(Vector2i.ZERO, level.size)
	grid.offset = HALF
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.update()
	for rect in _CellGeometry.solid_rects(level.passable, level.size.x, grid.region):
		grid.fill_solid_region(rect)
	var on_route := level.rooms.filter(func(room: LevelmillRoom) -> bool: return room.on_main_route)
	for door in level.doors if on_route else [] as Array[LevelmillDoor]:
		if Array(door.rooms).any(
			func(id: int) -> bool: return id >= 0 and not level.rooms[id].on_main_route
		):
			grid.fill_weight_scale_region(door.rect, OFF_ROUTE_COST)
	return grid.get_point_path(level.start, level.exit)


func _middle_of(room: int) -> Vector2:
	return Vector2(level.rooms[room].center) + HALF
