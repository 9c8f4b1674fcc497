class_name LevelmillChaser
extends Node
## Runs its parent, a Node2D under a [LevelmillMap], after a target along the level's paths.
##
## It can be outwitted: it runs to where the target was, loses time at doors, and with a
## [member sight] knows only where it last saw the target. In side view it glides along the jumps
## with no physics: see [LevelmillJumper].

## It has begun to chase, or to run to a position.
signal started
## The chase has ended, for whatever reason.
signal ended
## The chase has ended within [member catch_distance] of the target.
signal caught(target: Node2D)
## The chase has ended after [member patience] seconds of finding nothing.
signal lost
## It has set off, turned or stopped. [param motion] is in the map's own coordinates.
signal motion_changed(motion: Vector2)

const LOOK_AROUND_SECONDS := 0.6
# A point counts as reached within this share of a cell, since physics may never hit it exactly.
const NEAR_ENOUGH := 0.2

## With none, the nearest one above.
@export var map: LevelmillMap
## With none, it always knows where the target is.
@export var sight: LevelmillSight
## In cells a second.
@export_range(0.1, 20.0, 0.1, "or_greater", "suffix:cells/s") var speed := 4.0
## It keeps to passages this wide. With 0, it is the map's [member LevelmillMap.body_width].
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:cells") var body_width := 0.0
## How long it keeps to one plan.
@export_range(0.05, 3.0, 0.05, "suffix:s") var think_seconds := 0.4
## For how many seconds it looks around at the end of the trail.
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:s") var patience := 3.0
## In cells. With 0 it never catches, and the chase goes on.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:cells") var catch_distance := 0.7
## Whether it opens doors that are shut but neither locked nor barred.
@export var opens_doors := true
## How long a shut door holds it up.
@export_range(0.0, 5.0, 0.1, "suffix:s") var door_seconds := 0.6
## Off, it only sets [member velocity], for a parent that moves itself.
@export var moves_body := true

## From [signal started] until [signal ended]. Only read it.
var is_chasing := false
## Null while it runs to a position.
var target: Node2D
## In global pixels a second.
var velocity := Vector2.ZERO

var _body: Node2D
var _goal: Vector2
var _path := PackedVector2Array()
## Where the map was when those two were set. A world moves its maps back from time to time.
var _map_at: Variant
var _until_thought := 0.0
var _at_door := 0.0
var _searched := 0.0


func _ready() -> void:
	_body = get_parent()
	map = map if map else LevelmillMap.find_above(self)
	set_physics_process(is_chasing)


func _physics_process(delta: float) -> void:
	if not (is_instance_valid(map) and map.is_level_ready) or delta == 0.0:
		return
	_follow_map()
	if _can_catch():
		var prey := target
		stop()
		caught.emit(prey)
		return
	_until_thought -= delta
	if _until_thought <= 0.0 and not _is_in_the_air():
		_think()
	while _path and _cells_to(_path[0]) <= NEAR_ENOUGH:
		_path.remove_at(0)
	if _path:
		_run(delta)
	else:
		_search(delta)


## Called again with the same target, it tells the chaser where that is now.
func chase(new_target: Node2D) -> void:
	go_to(new_target.global_position)
	target = new_target


## Runs to a position in global coordinates, such as that of a noise, and looks around there.
func go_to(world: Vector2) -> void:
	_follow_map()
	target = null
	_goal = world
	_searched = 0.0
	if not is_chasing:
		is_chasing = true
		_until_thought = 0.0
		set_physics_process(true)
		started.emit()


## Ends the chase with [signal ended] alone. Does nothing if there is none.
func stop() -> void:
	if is_chasing:
		is_chasing = false
		target = null
		_path.clear()
		set_physics_process(false)
		_set_velocity(Vector2.ZERO)
		ended.emit()


func _follow_map() -> void:
	if is_instance_valid(map) and map.is_inside_tree() and map.global_position != _map_at:
		var moved: Vector2 = Vector2.ZERO if _map_at == null else map.global_position - _map_at
		_goal += moved
		_path = Transform2D(0, moved) * _path
		_map_at = map.global_position


func _think() -> void:
	_until_thought = think_seconds
	var is_known := is_instance_valid(target)
	is_known = is_known and (not sight or sight.can_see(target.global_position))
	if is_known:
		_goal = target.global_position
	_path = map.find_open_path(_body.global_position, _goal, opens_doors, body_width)
	if _path.is_empty():
		_path = map.find_path_out(_body.global_position, opens_doors, body_width)
	if _path:
		_searched = 0.0 if is_known else _searched
		var is_slim := map.get_path_grid(body_width).width == 1
		if is_slim and map.world_to_cell(_path[-1]) == map.world_to_cell(_goal):
			_path[-1] = _goal
		# A wide body has no room to cut the first corner.
		if _path.size() > 1 and (is_slim or _is_on_first_step()):
			_path.remove_at(0)


## In side view, a new path would begin on the floor beneath it.
func _is_in_the_air() -> bool:
	var cell := map.world_to_cell(_body.global_position)
	return _path and map.side_view and not map.side_view.terrain.is_footing(cell)


func _is_on_first_step() -> bool:
	var here := _body.global_position
	return (
		_cells_to(Geometry2D.get_closest_point_to_segment(here, _path[0], _path[1])) <= NEAR_ENOUGH
	)


func _run(delta: float) -> void:
	var door := map.door_access.get_shut_among(_get_cells_at(_path[0]))
	_at_door = _at_door + delta if door else 0.0
	if door:
		_set_velocity(Vector2.ZERO)
		if _at_door >= door_seconds and not map.door_access.pass_through(door, opens_doors):
			_path.clear()
		return
	var share := minf(speed / _cells_to(_path[0]), 1.0 / delta)
	_set_velocity((_path[0] - _body.global_position) * share)
	if moves_body:
		_body.global_position += velocity * delta


func _search(delta: float) -> void:
	_set_velocity(Vector2.ZERO)
	var turns := int(_searched / LOOK_AROUND_SECONDS)
	_searched += delta
	if _searched >= patience:
		stop()
		lost.emit()
	elif sight and int(_searched / LOOK_AROUND_SECONDS) > turns:
		motion_changed.emit(sight.facing.orthogonal())
		motion_changed.emit(Vector2.ZERO)


func _can_catch() -> bool:
	return (
		is_instance_valid(target)
		and _cells_to(target.global_position) < _get_reach()
		and map.has_line_of_sight(_body.global_position, target.global_position)
	)


## A wide body can't bring its middle up to a wall, so it catches from its outer cells.
func _get_reach() -> float:
	var to_corner_cell := (map.get_path_grid(body_width).width - 1) / sqrt(2)
	return catch_distance + to_corner_cell if catch_distance > 0 else 0.0


func _get_cells_at(world: Vector2) -> Array[Vector2i]:
	var point := map.get_cell_transform().affine_inverse() * world
	return map.get_path_grid(body_width).get_cells_at(point)


func _set_velocity(value: Vector2) -> void:
	var has_turned := not value.normalized().is_equal_approx(velocity.normalized())
	velocity = value
	if has_turned:
		motion_changed.emit(map.global_transform.affine_inverse().basis_xform(value))


func _cells_to(world: Vector2) -> float:
	var to_cells := map.get_cell_transform().affine_inverse()
	return to_cells.basis_xform(world - _body.global_position).length()
