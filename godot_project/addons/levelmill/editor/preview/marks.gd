extends RefCounted
## What the overlays draw of one level. Each is a method, named as in [constant TITLES].

const _Colors := preload("../../runtime/play/colors.gd")
const _Pen := preload("pen.gd")
const _Runs := preload("../../runtime/map/runs.gd")

const TITLES: Dictionary[String, String] = {
	"graph": "Room Graph",
	"route": "Main Route",
	"locks": "Locks and Keys",
	"slots": "Slots",
	"areas": "Spawn Areas",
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
	var lists := {
		"graph": level.rooms, "locks": level.locks, "slots": level.slots, "areas": level.areas
	}
	return not lists[overlay].is_empty() if lists.has(overlay) else level.has_cell(level.exit)


func graph(pen: _Pen) -> void:
	for door in level.doors:
		var ends := Array(door.rooms).filter(func(id: int) -> bool: return id >= 0).map(_middle_of)
		ends.insert(1, Rect2(door.rect).get_center())
		pen.line(ends, GRAPH, 2)
	for room in level.rooms:
		pen.dot(_middle_of(room.id), GRAPH, 5)
	for room in level.rooms:
		if room.kind != "end_cap" and pen.is_near(60.0 / maxi(room.bounds.size.x, 5)):
			pen.label(_middle_of(room.id), "%s %d" % [room.kind, room.id], Color.WHITE, 16)


func route(pen: _Pen) -> void:
	pen.line(get_route(), ROUTE, 3)
	pen.badge(Vector2(level.start) + HALF, "S", ROUTE.lightened(0.5), true)
	if level.has_cell(level.exit):
		pen.badge(Vector2(level.exit) + HALF, "E", ROUTE.lightened(0.5), true)


## A square on each locked door, joined to a disc on whatever opens it.
func locks(pen: _Pen) -> void:
	var counts := {"progress": 0, "treasure": 0}
	var badges: Array[Array] = []
	for lock in level.locks:
		counts[lock.role] += 1
		var letters := "%s%d" % ["T" if lock.role == "treasure" else "", counts[lock.role]]
		var doors := level.doors.filter(
			func(door: LevelmillDoor) -> bool: return door.lock == lock.id
		)
		for door: LevelmillDoor in doors:
			badges.append([Rect2(door.rect).get_center(), letters, _Colors.of(lock), false])
		for object in level.objects if doors else [] as Array[LevelmillObject]:
			if object.gives and Array(lock.needs).any(Array(object.gives).has):
				var key := Rect2(object.rect).get_center()
				# A key that is used up fits any door of its kind.
				if not lock.consumes:
					pen.dashes(key, Rect2(doors[0].rect).get_center(), _Colors.of(lock))
				badges.append([key, "•" if lock.consumes else letters, _Colors.of(lock), true])
	for badge in badges:
		pen.badge.callv(badge)


func slots(pen: _Pen) -> void:
	for slot in level.slots:
		var middle := Rect2(slot.rect).get_center()
		pen.box(Rect2(slot.rect).grow(-0.1), SLOT, 0.3)
		if pen.is_near(12):
			pen.line([middle, middle + Vector2(slot.facing) * 0.4], SLOT, 1.5)
		if pen.is_near(40):
			pen.label(middle, slot.type, SLOT, -12)


func areas(pen: _Pen) -> void:
	for area in level.areas:
		var color := (
			AREA if "spawn" in area.name else Color.from_hsv(hash(area.name) % 97 / 97.0, 0.5, 1)
		)
		for rect in area.rects:
			pen.box(rect, color, 0.45, area.rects.size() < 4)
		if area.rects and pen.is_near(32 if color == AREA else 12):
			pen.label(Rect2(area.rects[0]).get_center(), area.name, color.lightened(0.5), -16)


## Tints a room's floor.
func tint(pen: _Pen, room: LevelmillRoom, color: Color) -> void:
	if not _floors.has(room.id):
		var outside := PackedByteArray()
		for y in range(room.bounds.position.y, room.bounds.end.y):
			for x in range(room.bounds.position.x, room.bounds.end.x):
				outside.append(int(level.room_at[y * level.size.x + x] != room.id))
		_floors[room.id] = _Runs.solid_rects(
			outside, room.bounds.size.x, Rect2i(Vector2i.ZERO, room.bounds.size)
		)
	for rect: Rect2i in _floors[room.id]:
		pen.box(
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
	var grid := AStarGrid2D.new()
	grid.region = Rect2i(Vector2i.ZERO, level.size)
	grid.offset = HALF
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.update()
	for rect in _Runs.solid_rects(level.passable, level.size.x, grid.region):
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
