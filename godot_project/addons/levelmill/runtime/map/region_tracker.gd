extends RefCounted
## Keeps which room and areas each moving body is in, for the sensor of a 2D or a 3D map.

## [param region] is a [LevelmillRoom] or a [LevelmillArea].
signal crossed(body: Node, region: LevelmillRecord, entered: bool)
## A body is seen in this level for the first time.
signal met(body: Node)
## A body has come to this cell from another.
signal stepped(body: Node, level: LevelmillLevel, cell: Vector2i)

const _PathGrid := preload("path_grid.gd")

const NOWHERE := Vector2i(-1, -1)

## Off until the level is ready, since bodies may still stand where the last level left them.
var is_watching := false
## The physics layers of the bodies that [signal crossed] is for.
var mask: int

var _new_bodies: Array[Node] = []
var _places: Dictionary[Node, _Place] = {}


class _Place:
	var level: LevelmillLevel
	var cell := NOWHERE
	var regions := []


func add(body: Node) -> void:
	_places[body] = _Place.new()
	_new_bodies.append(body)


func remove(body: Node) -> void:
	if _places.has(body):
		_cross(body, [])
		_places.erase(body)
		_new_bodies.erase(body)


func get_bodies() -> Array[Node]:
	return _places.keys()


## [param locate] takes a body, and calls [method move].
func update(locate: Callable) -> void:
	if not is_watching:
		return
	while _new_bodies:
		met.emit(_new_bodies.pop_back())
	for body: Variant in _places.keys():
		# A listener may have freed a body that this loop has yet to reach.
		if is_instance_valid(body) and _places.has(body):
			locate.call(body)


## [param point] is in cells.
func move(body: Node, level: LevelmillLevel, point: Vector2) -> void:
	var cell := Vector2i(point.floor())
	if not level.is_walkable(cell):
		cell = _PathGrid.cell_under(level, point)
	var place := _places[body]
	if cell == place.cell and level == place.level:
		return
	var was_seen := place.cell != NOWHERE
	place.cell = cell
	place.level = level
	var regions := [level.get_room_at(cell)] if level.get_room_at(cell) else []
	if level.areas:
		regions.append_array(level.get_areas_at(cell))
	_cross(body, regions if body.collision_layer & mask else [])
	if was_seen and is_instance_valid(body):
		stepped.emit(body, level, cell)


## A body on a changed cell has its room looked up again.
func note_change(cell: Vector2i) -> void:
	for place: _Place in _places.values():
		if place.cell == cell:
			place.cell = NOWHERE


func _cross(body: Node, now: Array) -> void:
	var before := _places[body].regions
	_places[body].regions = now
	for region: LevelmillRecord in before + now:
		if (region in before) != (region in now) and is_instance_valid(body):
			crossed.emit(body, region, region in now)
