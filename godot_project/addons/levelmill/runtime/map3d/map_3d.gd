# gdlint:ignore=max-public-methods
class_name LevelmillMap3D
extends Node3D
## Shows a [LevelmillLevel] in 3D, with the other storeys of its building, collision and paths.
##
## Its calls and signals are those of [LevelmillMap]. A cell's x lies along X and its y along Z.
## [codeblock]
## await map.show_level(level)
## player.global_position = map.cell_to_world(level.start)
## [/codeblock]

## The share of the level that is loaded, from 0 to 1.
signal progress(done: float)
## Every storey is drawn, and collision and path queries work.
signal level_ready
## As [signal LevelmillMap.level_failed].
signal level_failed(error: LevelmillError)
## As [signal LevelmillMap.show_finished].
signal show_finished(error: LevelmillError)
## [method clear_level] has ended.
signal clear_finished
## As [signal LevelmillMap.node_created]. The spot's `level` is the node's storey.
signal node_created(node: Node3D, spot: LevelmillSpot)
## A player has stepped on stairs to another `floor`. With no listener, the map takes them there.
## It is not emitted between storeys, which are all there at once.
signal stairs_entered(body: Node3D, stairs: LevelmillObject)
## What is drawn, collision and the navigation region have caught up with changed cells.
signal paths_updated
## A body has stepped on a room's floor. This and the next four are for the moving bodies in
## [member LevelmillSkin3D.sensor_mask].
signal body_entered_room(body: Node3D, room: LevelmillRoom)
## As [signal LevelmillMap.body_exited_room].
signal body_exited_room(body: Node3D, room: LevelmillRoom)
## As [signal LevelmillMap.body_entered_area].
signal body_entered_area(body: Node3D, area: LevelmillArea)
## As [signal LevelmillMap.body_exited_area].
signal body_exited_area(body: Node3D, area: LevelmillArea)
## A body has come to this storey from another.
signal body_entered_storey(body: Node3D, storey: int)

const _Bodies := preload("bodies.gd")
const _GridRaycast := preload("../play/grid_raycast.gd")
const _Loader := preload("loader.gd")
const _Routes := preload("routes.gd")
const _Sensor := preload("sensor.gd")
const _StoreyView := preload("storey_view.gd")

## On each node that the map makes, the instance id of the map. For the add-on's own use.
const MAP_META := &"_levelmill_map_3d"

## With none, it shows a block-out. A change takes effect with the next [method show_level].
@export var skin: LevelmillSkin3D
## Loading starts nearest to this node, or else nearest to the level's start.
@export var focus: Node3D
## As [member LevelmillMap.frame_budget].
@export_range(0.1, 100.0, 0.1, "or_greater", "suffix:ms") var frame_budget := 4.0
## As [member LevelmillMap.body_width].
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:cells") var body_width := 0.0
## As [member LevelmillMap.see_through].
@export var see_through := PackedStringArray(["water", "wall.fence"])
## Hides the storeys above [member focus], or else above the player, for a camera that looks down.
## They keep their collision.
@export var hides_storeys_above := false
## Lights the level evenly, unless your scene has a light or an environment when it is shown.
@export var daylight := true

## The level that was given to [method show_level]; null if there is none.
var level: LevelmillLevel:
	get:
		return _loader.level
## Its keys and locks. Each storey has a journey of its own, and they share what is held.
var journey: LevelmillJourney:
	get:
		return level.journey if level else null
## The level of each storey by its number, from the lowest up, once they are made. A level that
## stands alone is storey 0.
var storeys: Dictionary[int, LevelmillLevel]:
	get:
		var levels: Dictionary[int, LevelmillLevel] = {}
		for each: _StoreyView in _loader.view.storeys if _loader.view else []:
			levels[each.number] = each.level
		return levels
## From [signal level_ready] until the level is replaced or cleared.
var is_level_ready: bool:
	get:
		return _loader.is_ready
## For a NavigationAgent3D. It spans all storeys. Null if there is no level.
var navigation_region: NavigationRegion3D:
	get:
		return _loader.view.navigation if _loader.view else null
## Keeps the storeys, and the floors that stairs lead to. A [LevelmillMap] may have the same one.
var memory := LevelmillMemory.new()
## As [member LevelmillMap.start_node].
var start_node: Node3D:
	get:
		return _get_storey().entities.registry.get_end("start") if level else null
## Likewise for the building's exit, on whichever storey that is.
var exit_node: Node3D:
	get:
		var storey := _loader.view.get_exit_storey() if level else null
		return storey.entities.registry.get_end("exit") if storey else null
## For the add-on's own use.
var sensor: _Sensor:
	get:
		return _loader.view.sensor if _loader.view else null

var _loader := _Loader.new()


func _init() -> void:
	name = "LevelmillMap3D"
	_loader.map = self
	add_child(_loader, false, Node.INTERNAL_MODE_FRONT)


## The nearest map above a node, or the one that made the node or a parent of it; or null.
static func find_above(node: Node) -> LevelmillMap3D:
	var maker := instance_from_id(node.get_meta(MAP_META, 0))
	var above: Node = maker if maker else node.get_parent()
	return above if above is LevelmillMap3D or not above else find_above(above)


## As [method LevelmillMap.show_level]. It asks for the building's other storeys itself.
func show_level(new_level: LevelmillLevel) -> LevelmillError:
	var settled := begin_showing(new_level)
	new_level = null  # or it would leak, if this node were freed meanwhile
	return await settled


## As [method LevelmillMap.show_level_now].
func show_level_now(new_level: LevelmillLevel) -> LevelmillError:
	return _loader.show_level_now(new_level)


## For the add-on's own use.
func begin_showing(new_level: LevelmillLevel) -> Signal:
	return _loader.show_level(new_level).settled


## As [method LevelmillMap.clear_level].
func clear_level() -> void:
	await _begin_clearing()


## The middle of a cell's floor, in global coordinates. Here and below, [param storey] is a storey's
## number, and by default that of [member level].
func cell_to_world(cell: Vector2i, storey: Variant = null) -> Vector3:
	return _get_transform() * cell_to_local(cell, storey)


## The cell above or below a point in global coordinates.
func world_to_cell(world: Vector3) -> Vector2i:
	return Vector2i(_to_cells(world).floor())


## The number of the storey that holds a point in global coordinates, or of the nearest.
func world_to_storey(world: Vector3) -> int:
	return _get_storey_at(world).number if level else 0


## The middle of a cell's floor, in this node's own coordinates.
func cell_to_local(cell: Vector2i, storey: Variant = null) -> Vector3:
	var point := (Vector2(cell) + Vector2.ONE / 2) * _loader.get_cell_size()
	return Vector3(point.x, _get_storey(storey).position.y if level else 0.0, point.y)


## The cell above or below a point in this node's own coordinates.
func local_to_cell(local: Vector3) -> Vector2i:
	return Vector2i((Vector2(local.x, local.z) / _loader.get_cell_size()).floor())


## The box around all storeys, in global coordinates.
func get_world_aabb() -> AABB:
	return _get_transform() * (_loader.view.get_bounds() if level else AABB())


## As [method LevelmillMap.find_path], on the floor and by the stairs between storeys. Where two
## points lie above each other, a ladder or a lift joins them.
func find_path(from_world: Vector3, to_world: Vector3, width := 0.0) -> PackedVector3Array:
	return _find_path(from_world, to_world, width, _Routes._Doors.ALL)


## As [method LevelmillMap.find_open_path].
func find_open_path(
	from_world: Vector3, to_world: Vector3, opens_doors := true, width := 0.0
) -> PackedVector3Array:
	var doors := _Routes._Doors.KEYLESS if opens_doors else _Routes._Doors.OPEN
	return _find_path(from_world, to_world, width, doors)


## As [method LevelmillMap.find_free_position].
func find_free_position(cell: Vector2i, width := 0.0, storey: Variant = null) -> Vector3:
	if not _has_paths():
		return cell_to_world(cell, storey)
	var shown := _get_storey(storey)
	var point := shown.get_path_grid(width).find_standing_point(shown.level.nearest_walkable(cell))
	return _get_transform() * shown.to_map(point)


## Whether two points are on one storey, with no wall or shut door between them.
func has_line_of_sight(from_world: Vector3, to_world: Vector3) -> bool:
	return level != null and _clear_share(from_world, to_world) >= 1.0


## Where a line of sight ends: at [param to_world], or on the first wall, shut door or floor.
func cast_ray(from_world: Vector3, to_world: Vector3) -> Vector3:
	return from_world.lerp(to_world, _clear_share(from_world, to_world)) if level else from_world


## As [method LevelmillMap.find_goal]. The move may be on another storey.
func find_goal(from_world: Vector3) -> LevelmillMove:
	return _loader.view.routes.find_goal(_to_local(from_world)).move if _has_paths() else null


## As [method LevelmillMap.get_next_step].
func get_next_step(from_world: Vector3) -> Vector3:
	var goal := _loader.view.routes.find_goal(_to_local(from_world)) if _has_paths() else null
	return _get_transform() * goal.next_step if goal and goal.move else from_world


## [method LevelmillLevel.set_cell] on [member level]. What is drawn follows by
## [signal paths_updated], as it does for a change to any of [member storeys].
func set_cell(cell: Vector2i, layer: String, cell_name: String, can_walk: bool) -> bool:
	return level != null and level.set_cell(cell, layer, cell_name, can_walk)


## As [method LevelmillMap.remove_actor].
func remove_actor(actor: LevelmillActor) -> void:
	actor.data["removed"] = true
	for each: _StoreyView in _loader.view.storeys if level else []:
		each.entities.registry.remove(actor)


## The node that shows a door, object, actor or 3D room's placement, on any storey. Null if it has
## none.
func get_node_of(record: LevelmillRecord) -> Node3D:
	for each: _StoreyView in _loader.view.storeys if level else []:
		if record is LevelmillPlacement and each.rooms.get_node_of(record):
			return each.rooms.get_node_of(record)
		if each.entities.registry.get_node_of(record):
			return each.entities.registry.get_node_of(record)
	return null


## The names in this level that the skin lacks. With no skin, those that got a placeholder.
func get_unmapped_names() -> PackedStringArray:
	return _loader.view.palette.unmapped if level else PackedStringArray()


## For subclasses of the add-on's own: the level's view is there, and nothing is built yet.
func _prepare_view() -> void:
	pass


## This and the next four are as in LevelmillMap.
func _is_showing(shown: LevelmillLevel) -> bool:
	return shown in storeys.values()


func _changes_level_by(stairs: LevelmillObject) -> bool:
	return not _loader.view.has_storey_beyond(stairs)


func _width_of(body: Node3D) -> float:
	var size := _Bodies.bounds_of(body).size
	return maxf(size.x, size.z) / (_loader.get_cell_size() * _get_transform().basis.x.length())


func _locate(body: Node3D, shown: LevelmillLevel) -> Vector2:
	var is_there := level and _get_storey_at(body.global_position).level == shown
	return _to_cells(body.global_position) if is_there else Vector2.INF


func _place(body: Node3D, cell: Vector2i) -> void:
	_Bodies.stand(body, find_free_position(cell, _width_of(body)))


func _begin_clearing() -> Signal:
	return _loader.clear_level().settled


func _has_paths() -> bool:
	return level != null and _loader.view.routes != null


## Outside the tree, a Node3D has no global transform.
func _get_transform() -> Transform3D:
	if is_inside_tree():
		return global_transform
	var placed := Transform3D.IDENTITY
	var node: Node = self
	while node is Node3D:
		placed = node.transform * placed
		node = node.get_parent()
	return placed


func _to_local(world: Vector3) -> Vector3:
	return _get_transform().affine_inverse() * world


func _to_cells(world: Vector3) -> Vector2:
	var local := _to_local(world)
	return Vector2(local.x, local.z) / _loader.get_cell_size()


func _get_storey(number: Variant = null) -> _StoreyView:
	for each in _loader.view.storeys:
		if each.level == level if number == null else each.number == number:
			return each
	push_error("levelmill: There is no storey %s, only %s." % [number, storeys.keys()])
	return _get_storey()


func _get_storey_at(world: Vector3) -> _StoreyView:
	return _loader.view.get_storey_at(_to_local(world).y)


func _find_path(from: Vector3, to: Vector3, width: float, doors: int) -> PackedVector3Array:
	if not _has_paths():
		return PackedVector3Array()
	return (
		_get_transform()
		* _loader.view.routes.find_path(_to_local(from), _to_local(to), width, doors)
	)


func _clear_share(from_world: Vector3, to_world: Vector3) -> float:
	var storey := _get_storey_at(from_world)
	var share := _GridRaycast.clear_share(
		storey.level, storey.door_access, see_through, _to_cells(from_world), _to_cells(to_world)
	)
	if _get_storey_at(to_world) == storey:
		return share
	var from := _to_local(from_world).y
	var to := _to_local(to_world).y
	var between := storey.position.y + (_loader.view.skin.wall_height if to > from else 0.0)
	return clampf(inverse_lerp(from, to, between), 0.0, minf(share, 0.999))
