# gdlint:ignore=max-public-methods
class_name LevelmillMap
extends Node2D
## Shows a [LevelmillLevel]: its tiles, doors, objects and actors, with collision and paths.
##
## [codeblock]
## map.show_level(level)
## await map.level_ready
## player.global_position = map.cell_to_world(level.start)
## [/codeblock]

## The share of the level that is loaded, from 0 to 1.
signal progress(done: float)
## Everything is drawn, and collision and path queries work. For a huge level, see
## [member stream_above].
signal level_ready
## Emitted in place of [signal level_ready]. With no listener, the error goes to the log.
signal level_failed(error: LevelmillError)
## [method show_level] has ended, with what it gives. Of calls that overlap, only the last has one.
signal show_finished(error: LevelmillError)
## [method clear_level] has ended.
signal clear_finished
## A door, object, actor, area, cell, the start or the exit has a new node. Its name, position and
## properties are set, and it has yet to enter the tree.
signal node_created(node: Node2D, spot: LevelmillSpot)
## A player has stepped on stairs, whose `data` has `to` and `arrival`. With no listener, the map
## takes the player there.
signal stairs_entered(body: Node2D, stairs: LevelmillObject)
## Collision and the navigation region have caught up with changed cells.
signal paths_updated
## A body has stepped on a room's floor. This and the next three are for the moving
## bodies in [member LevelmillSkin.sensor_mask].
signal body_entered_room(body: Node2D, room: LevelmillRoom)
## The body has left the room's floor, which a doorway is no part of.
signal body_exited_room(body: Node2D, room: LevelmillRoom)
## Emitted for each area that holds the body's new cell and not its last.
signal body_entered_area(body: Node2D, area: LevelmillArea)
## Emitted for each area that held the body's last cell and not its new one.
signal body_exited_area(body: Node2D, area: LevelmillArea)
## In side view, a body's shapes have come to overlap a deadly cell, or it has fallen out of the
## level. What that does is your game's rule: see [method respawn].
signal body_entered_hazard(body: Node2D)
## In side view, a player has touched a checkpoint for the first time. The journey keeps it.
signal checkpoint_reached(body: Node2D, checkpoint: LevelmillObject)

const _BodyShapes := preload("body_shapes.gd")
const _DoorAccess := preload("../play/door_access.gd")
const _GameParents := preload("game_parents.gd")
const _GoalFinder := preload("../play/goal_finder.gd")
const _LayerFiller := preload("layer_filler.gd")
const _Loader := preload("loader.gd")
const _PathGrid := preload("path_grid.gd")
const _GridRaycast := preload("../play/grid_raycast.gd")
const _RoomSensor := preload("room_sensor.gd")
const _SideView := preload("../side_view/side_view.gd")
const _TreeGeometry := preload("tree_geometry.gd")

## With none, the add-on's own is used. A change takes effect with the next [method show_level].
@export var skin: LevelmillSkin
## Loading starts nearest to this node, or else nearest to the level's start. A streamed level is
## shown around it.
@export var focus: Node2D
## The milliseconds that loading and freeing may take of each frame.
@export_range(0.1, 100.0, 0.1, "or_greater", "suffix:ms") var frame_budget := 4.0
## The width of the bodies that paths are for, in cells. With 0, it is the level's `player_width`.
## The navigation region follows a change with the next [method show_level].
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:cells") var body_width := 0.0
## The cells that can't be walked but can be seen across. `water` covers `water.deep` too.
@export var see_through := PackedStringArray(["water", "wall.fence"])
## A level with more cells than a square of this side is streamed: its tiles, collision, navigation
## mesh and nodes come and go around the camera, the players and [member focus]. With 2048, none is.
@export_range(0, 2048, 1, "suffix:cells") var stream_above := 1024

@export_group("Your own nodes")
## Takes the actors' nodes in place of the map. They lie where they would under the map, and go with
## the level. A change to this or the next three takes effect with the next level.
@export var actor_parent: Node
## Takes the nodes of doors, objects and all else that is no actor.
@export var object_parent: Node
## Takes the tile layers that the map makes, and painted rooms.
@export var tile_parent: Node
## TileMapLayers to fill in place of the map's own, by a drawn layer's name such as "ground" or
## "walls". One with no TileSet gets the skin's. When the level goes, each is as it was before.
@export var tile_layers: Dictionary[String, TileMapLayer] = {}

## The level that is shown or loading; null if there is none.
var level: LevelmillLevel:
	get:
		return _loader.level
## The shown level's keys and locks; null if there is no level.
var journey: LevelmillJourney:
	get:
		return level.journey if level else null
## From [signal level_ready] until the level is replaced or cleared.
var is_level_ready: bool:
	get:
		return _loader.is_ready
## Paths for a body of one cell. Its points are the middles of cells, in this node's coordinates.
var astar: AStarGrid2D:
	get:
		return _loader.view.navigation.astar if _loader.view else null
## For a NavigationAgent2D. Null if there is no level.
var navigation_region: NavigationRegion2D:
	get:
		return _loader.view.navigation if _loader.view else null
## Keeps the floors that stairs lead to and from. Save it with your game, or set your own.
var memory := LevelmillMemory.new()
## The node of the look `start`, or else a bare Node2D on that cell. Null until it is made.
var start_node: Node2D:
	get:
		return _loader.view.entities.registry.get_end("start") if _loader.view else null
## Likewise for `exit`. It is bare where a door or stairs are the exit, and null with no exit.
var exit_node: Node2D:
	get:
		return _loader.view.entities.registry.get_end("exit") if _loader.view else null
## For the add-on's own use.
var door_access: _DoorAccess:
	get:
		return _loader.view.entities.door_access if _loader.view else null
## For the add-on's own use.
var sensor: _RoomSensor:
	get:
		return _loader.view.sensor if _loader.view else null
## Null unless the level is seen from the side. For the add-on's own use.
var side_view: _SideView:
	get:
		return _loader.view.side_view if _loader.view else null

var _loader := _Loader.new()


func _init() -> void:
	name = "LevelmillMap"  # Godot's own choice would differ from run to run
	_loader.map = self
	add_child(_loader, false, Node.INTERNAL_MODE_FRONT)


## Draws a level into your own TileMapLayers with no map, and gives null or the error.
## [param layers] is as [member tile_layers]. Their cells within the level are replaced, and nothing
## follows later changes. With no [param with_skin], the add-on's own is used.
static func fill_layers(
	drawn: LevelmillLevel, layers: Dictionary, with_skin: LevelmillSkin = null
) -> LevelmillError:
	return _LayerFiller.fill(drawn, with_skin if with_skin else LevelmillSkin.get_default(), layers)


## The nearest map above a node, or the one that put the node or a parent of it there; or null.
static func find_above(node: Node) -> LevelmillMap:
	if is_instance_id_valid(node.get_meta(_GameParents.MAP_META, 0)):
		return instance_from_id(node.get_meta(_GameParents.MAP_META)) as LevelmillMap
	var above := node.get_parent()
	if above and above.has_meta(&"_levelmill_level") and above.has_node("LevelmillMap"):
		return above.get_node("LevelmillMap")  # a baked level's map lies beside its nodes
	return above if above is LevelmillMap or not above else find_above(above)


## Replaces the level, over as many frames as [member frame_budget] needs. Awaiting the call gives
## null once the level is ready, or else the error.
func show_level(new_level: LevelmillLevel) -> LevelmillError:
	var settled := begin_showing(new_level)
	new_level = null  # Godot would leak it if this node were freed during the wait
	return await settled


## Replaces the level in this one call, also outside the tree, and gives null or the error. Tiles,
## nodes, collision shapes, [member astar] and the navigation mesh are then there. Physics and
## the mesh answer queries from [signal level_ready], a few frames after the map is in the tree.
func show_level_now(new_level: LevelmillLevel) -> LevelmillError:
	return _loader.show_level_now(new_level)


## The signal that [method show_level] waits for. For the add-on's own use.
func begin_showing(new_level: LevelmillLevel) -> Signal:
	return _loader.show_level(new_level).settled


## Takes the level away at once, and frees it over several frames, which can be awaited.
func clear_level() -> void:
	await _settled_signal_of(_loader.clear_level)


## The middle of a cell, in global coordinates.
func cell_to_world(cell: Vector2i) -> Vector2:
	return _TreeGeometry.global_transform_of(self) * cell_to_local(cell)


## The cell at a point in global coordinates.
func world_to_cell(world: Vector2) -> Vector2i:
	return local_to_cell(_TreeGeometry.global_transform_of(self).affine_inverse() * world)


## The middle of a cell, in this node's own coordinates.
func cell_to_local(cell: Vector2i) -> Vector2:
	return _loader.get_grid() * (Vector2(cell) + Vector2.ONE / 2)


## The cell at a point in this node's own coordinates.
func local_to_cell(local: Vector2) -> Vector2i:
	return Vector2i((_loader.get_grid().affine_inverse() * local).floor())


## From cells, where (0.5, 0.5) is the first one's middle, to global coordinates.
func get_cell_transform() -> Transform2D:
	return _TreeGeometry.global_transform_of(self) * _loader.get_grid()


## The rectangle around some cells, in this node's own coordinates.
func cells_to_local_rect(cells: Rect2i) -> Rect2:
	return _loader.get_grid() * Rect2(cells)


## The rectangle around the whole level, in global coordinates.
func get_world_rect() -> Rect2:
	var cells := Rect2(Vector2.ZERO, level.size if level else Vector2i.ZERO)
	return get_cell_transform() * cells


## The points of a shortest path, in global coordinates, for a body [param width] cells wide; by
## default [member body_width]. Empty if there is none. A path to a blocking object ends beside it,
## on the side that it is used from. In side view, the points lie along the moves of
## [method find_moves], for a player who has every key and ability of the level.
func find_path(from_world: Vector2, to_world: Vector2, width := 0.0) -> PackedVector2Array:
	var stops := func(_door: LevelmillDoor) -> bool: return false
	return _find_path(
		from_world, to_world, width, stops, side_view.list_gifts() if side_view else []
	)


## In side view, the walks, jumps, drops and climbs between two points in global coordinates, for
## someone with no keys. Each point stands for the footing at or below it. [param figures] take the
## place of those in [member LevelmillLevel.physics]. Empty if there is no way.
func find_moves(from_world: Vector2, to_world: Vector2, figures := {}) -> Array[LevelmillSideMove]:
	if not side_view:
		return []
	var search := side_view.begin_search(
		_to_cells(from_world), _to_cells(to_world), side_view.complete(figures)
	)
	search.advance()
	return search.moves


## Stands a body at the last checkpoint that was reached, or else at the start.
func respawn(body: Node2D) -> void:
	if level:
		_place(body, side_view.get_respawn_cell() if side_view else level.start)


## Like [method find_path], for someone with no keys: it goes around locked and barred doors, and
## without [param opens_doors] around all that must be opened by hand.
func find_open_path(
	from_world: Vector2, to_world: Vector2, opens_doors := true, width := 0.0
) -> PackedVector2Array:
	if not astar:
		return PackedVector2Array()
	return _find_path(from_world, to_world, width, door_access.stops.bind(opens_doors))


## Where a body [param width] cells wide can stand on a cell, or else on the nearest floor that
## holds it, in global coordinates. The width is by default [member body_width].
func find_free_position(cell: Vector2i, width := 0.0) -> Vector2:
	if not astar:
		return cell_to_world(cell)
	var free := level.nearest_walkable(cell)
	return get_cell_transform() * get_path_grid(width).find_standing_point(free)


## For a body that stands where its width does not fit: the path, a cell wide, to where it does.
## Empty for any other. For the add-on's own use.
func find_path_out(from_world: Vector2, opens_doors: bool, width: float) -> PackedVector2Array:
	var here := world_to_cell(from_world)
	var roomy := get_path_grid(width).find_coverable_cell(here)
	if side_view or roomy == here or not level.is_passable(here):
		return PackedVector2Array()
	return find_open_path(from_world, cell_to_world(roomy), opens_doors, 1.0)


## For the add-on's own use.
func get_path_grid(width := 0.0) -> _PathGrid:
	if width <= 0 and level:
		width = body_width if body_width > 0 else float(level.player_width)
	return _loader.view.navigation.get_grid(width) if _loader.view else null


## Whether no wall or shut door lies between two points in global coordinates. Furniture is low.
func has_line_of_sight(from_world: Vector2, to_world: Vector2) -> bool:
	return level != null and _clear_share(from_world, to_world) >= 1.0


## Where a line of sight ends: at [param to_world], or on the first wall or shut door.
func cast_ray(from_world: Vector2, to_world: Vector2) -> Vector2:
	return from_world.lerp(to_world, _clear_share(from_world, to_world)) if level else from_world


## What the player should do next: take something, open a door or leave. Null if nothing is left
## that they can reach.
func find_goal(from_world: Vector2) -> LevelmillMove:
	return (
		_GoalFinder.new(level, get_path_grid(), side_view).find_goal(_to_cells(from_world))
		if astar
		else null
	)


## The next point on the path to [method find_goal], around doors that are still locked,
## in global coordinates. With no goal, it is [param from_world].
func get_next_step(from_world: Vector2) -> Vector2:
	var goal := find_goal(from_world)
	if not goal:
		return from_world
	var path := _GoalFinder.new(level, get_path_grid(), side_view).find_path_to(
		_to_cells(from_world), goal
	)
	return get_cell_transform() * path[mini(1, path.size() - 1)]


## [method LevelmillLevel.set_cell] on the shown level. Tiles and [member astar] follow at once;
## collision and the navigation region by [signal paths_updated].
func set_cell(cell: Vector2i, layer: String, cell_name: String, can_walk: bool) -> bool:
	return level != null and level.set_cell(cell, layer, cell_name, can_walk)


## Frees an actor's node, and notes `removed` in its data so that it is not shown again.
func remove_actor(actor: LevelmillActor) -> void:
	actor.data["removed"] = true
	if _loader.view:
		_loader.view.entities.registry.remove(actor)


## The node that shows a door, object or actor, or a placed room's own. Null if it has none.
## In a streamed level it is made if need be, and then stays and runs wherever it is.
func get_node_of(record: LevelmillRecord) -> Node2D:
	if _loader.view and record is LevelmillPlacement:
		return _loader.view.prefabs.get_node_of(record)
	return _loader.view.entities.get_node_of(record) if _loader.view else null


## The TileMapLayer that holds a cell of a drawn layer, such as "ground" or "ground_top". Its
## coordinates are the level's. Null if that layer has no tiles nearby. In a painted room, the
## layers have their author's names. One of [member tile_layers] keeps its own coordinates. In a
## streamed level it is drawn if need be, and then stays.
func get_tile_layer(cell: Vector2i, layer: String) -> TileMapLayer:
	if _loader.view and _loader.view.prefabs.covers(cell):
		return _loader.view.prefabs.get_tile_layer(cell, layer)
	return _loader.view.get_tile_layer(cell, layer) if _loader.view else null


## The names in this level that got a placeholder.
func get_unmapped_names() -> PackedStringArray:
	return _loader.view.palette.unmapped if _loader.view else PackedStringArray()


## The terrain patterns that this level needed and the TileSet lacks. Each has a `terrain`, its
## `edges` clockwise from the east, and the number of `cells` that got the nearest tile.
func get_missing_patterns() -> Array[Dictionary]:
	var missing: Array[Dictionary] = []
	return _loader.view.missing_patterns if _loader.view else missing


## Keeps the request off the awaiting caller's stack, where it would leak if this node were freed.
static func _settled_signal_of(make_request: Callable) -> Signal:
	return make_request.call().settled


## For subclasses of the add-on's own: the level's view is there, and nothing is built yet.
func _prepare_view() -> void:
	pass


## This and the next four are what the parts that both maps share ask of theirs.
func _is_showing(shown: LevelmillLevel) -> bool:
	return level == shown


## Whether a step on these stairs has another level shown.
func _changes_level_by(_stairs: LevelmillObject) -> bool:
	return true


## In cells.
func _width_of(body: Node2D) -> float:
	return _BodyShapes.width_of(body, get_cell_transform())


## Where a body is, in the cells of a level that is shown.
func _locate(body: Node2D, _shown: LevelmillLevel) -> Vector2:
	return _to_cells(body.global_position)


## Stands a body on a cell, or else on the nearest floor that holds it.
func _place(body: Node2D, cell: Vector2i) -> void:
	# In side view a body is taller than it is wide, and paths don't say where it can stand.
	body.global_position = find_free_position(cell, _width_of(body) if level.is_top_down() else 1.0)
	if side_view:
		side_view.stand(body, world_to_cell(body.global_position))


## Unlike [method get_node_of], it makes none.
func _find_made_node(record: LevelmillRecord) -> Node2D:
	return _loader.view.entities.registry.get_node_of(record) if _loader.view else null


func _to_cells(world: Vector2) -> Vector2:
	return get_cell_transform().affine_inverse() * world


func _find_path(
	from_world: Vector2, to_world: Vector2, width: float, stops: Callable, gifts := []
) -> PackedVector2Array:
	if side_view:
		var ends := [_to_cells(from_world), _to_cells(to_world)]
		var across := width if width > 0 else body_width
		return get_cell_transform() * side_view.find_points(ends[0], ends[1], across, stops, gifts)
	if not astar:
		return PackedVector2Array()
	var finder := _GoalFinder.new(level, get_path_grid(width))
	var path := finder.find_path_between(stops, _to_cells(from_world), _to_cells(to_world))
	return get_cell_transform() * path


func _clear_share(from_world: Vector2, to_world: Vector2) -> float:
	return _GridRaycast.clear_share(
		level, door_access, see_through, _to_cells(from_world), _to_cells(to_world)
	)
