extends Node
## What a map adds for a side-view level: its paths, hazards and checkpoints. Points are in cells.

const _BodyShapes := preload("../map/body_shapes.gd")
const _Graph := preload("graph.gd")
const _Players := preload("../play/players.gd")
const _Search := preload("search.gd")
const _Terrain := preload("terrain.gd")

const ABILITIES: Array[String] = ["double_jump", "dash", "wall_jump"]
const MAX_GRAPHS := 16
const TOO_LARGE := (
	"%s is %s by %s cells, but the level was proved for a body of %s by %s, so it may get stuck. "
	+ "Make its collision shape smaller, or give its size as the movement's `body`."
)

var terrain: _Terrain

var _map: LevelmillMap
var _level: LevelmillLevel
var _checkpoints: Array[LevelmillObject]
## By the figures of a body, and the cells that are shut to it.
var _graphs: Dictionary[Array, _Graph] = {}
## The instance ids of the bodies that are in a hazard.
var _hurt: Dictionary[int, bool] = {}


func _init(map: LevelmillMap, level: LevelmillLevel) -> void:
	name = "SideView"
	_map = map
	_level = level
	terrain = _Terrain.new(level)
	_checkpoints = level.objects.filter(
		func(each: LevelmillObject) -> bool: return each.kind.begins_with("checkpoint")
	)
	level.cell_changed.connect(_forget_graphs.unbind(1))
	level.object_removed.connect(_on_object_removed)


func _physics_process(_delta: float) -> void:
	var before := _hurt
	_hurt = {}
	for body: Variant in _map.sensor.get_bodies() if _is_shown() else []:
		if is_instance_valid(body) and _is_shown() and not _Players.is_remote(body):
			_watch(body, before.has(body.get_instance_id()))


## The level's figures, with some in their place.
func complete(figures: Dictionary) -> Dictionary:
	for figure: Variant in figures:
		var own: Variant = _level.physics.get(figure)
		var is_number := typeof(figures[figure]) in [TYPE_INT, TYPE_FLOAT]
		var fits: bool = is_number and figures[figure] >= 0
		if typeof(own) not in [TYPE_INT, TYPE_FLOAT]:
			fits = own != null and typeof(own) == typeof(figures[figure])
		if not fits:
			var known := [figure, var_to_str(figures[figure]), _level.physics]
			push_error("levelmill: The figure '%s' can't be %s. The level's are %s." % known)
			return _level.physics.duplicate()
	return _level.physics.merged(figures, true)


## For someone with no keys. [param figures] are complete.
func begin_search(from: Vector2, to: Vector2, figures: Dictionary) -> _Search:
	return _begin_search(from, to, figures, _map.door_access.stops.bind(false))


## The middles of a body along its moves, through no door for which [param stops] is true.
## It has those of the [param gifts] that are abilities.
func find_points(
	from: Vector2, to: Vector2, width: float, stops: Callable, gifts: Array
) -> PackedVector2Array:
	var figures := _level.physics.duplicate()
	figures.abilities = ABILITIES.filter((figures.abilities + gifts).has)
	figures.width = width if width > 0 else figures.width
	var search := _begin_search(from, to, figures, stops)
	search.advance()
	var points := PackedVector2Array()
	for move in search.moves:
		points.append_array(move.path.slice(1) if points else move.path)
	return Transform2D(0, Vector2(0, -minf(figures.height / 2, 0.5))) * points


## All that the level's objects give.
func list_gifts() -> Array:
	var gifts := []
	for object in _level.objects:
		gifts.append_array(object.gives)
	return gifts


## Where the player last reached a checkpoint, or else the start.
func get_respawn_cell() -> Vector2i:
	var cell := _level.start
	var taken: Array = _level.journey.get_shared_state().taken.keys()
	var latest := -1
	for each in _checkpoints:
		if taken.find(each.id) > latest:
			latest = taken.find(each.id)
			cell = each.cell
	return cell


## Puts a body's feet on the floor of a cell, wherever its origin is.
func stand(body: Node2D, cell: Vector2i) -> void:
	var to_world := _map.get_cell_transform()
	var box := _BodyShapes.box_of(body, to_world)
	var feet := Vector2(cell) + Vector2(0.5, 0.99)
	for lift: float in [0.0, 0.25, 0.5, 0.75, 1.0]:  # out of a slope
		if terrain.is_free(Rect2(feet - Vector2(box.size.x / 2, box.size.y + lift), box.size)):
			feet.y -= lift
			break
	body.global_position += to_world.basis_xform(feet - Vector2(box.get_center().x, box.end.y))
	if body is CharacterBody2D:
		body.velocity = Vector2.ZERO
	body.reset_physics_interpolation()


## Empty unless the body is larger than the one that the level was proved for.
func find_misfit(body: Node2D, who: String) -> String:
	var size := _BodyShapes.box_of(body, _map.get_cell_transform()).size
	var proved := Vector2(_level.physics.width, _level.physics.height)
	if size.x < proved.x + 0.01 and size.y < proved.y + 0.01:
		return ""
	return TOO_LARGE % ([who] + [size.x, size.y, proved.x, proved.y].map(snappedf.bind(0.01)))


func _is_shown() -> bool:
	return _map.is_level_ready and _map.level == _level


func _begin_search(from: Vector2, to: Vector2, figures: Dictionary, stops: Callable) -> _Search:
	var shut: Array[Vector2i] = []
	for door: LevelmillDoor in _level.doors.filter(stops):
		shut.append_array(door.cells)
	var key := [figures, shut]
	if not _graphs.has(key):
		if _graphs.size() >= MAX_GRAPHS:
			_graphs.erase(_graphs.keys()[0])
		var trapped := []
		for object in _level.objects:
			trapped += [] if object.removed else object.data.get("hurts", [])
		var own := _Terrain.new(_level, shut, trapped.map(LevelmillRecord.point_from))
		_graphs[key] = _Graph.new(own, figures)
	return _Search.new(_graphs[key], from, to)


func _forget_graphs() -> void:
	_graphs.clear()


func _on_object_removed(object: LevelmillObject) -> void:
	if object.data.has("hurts"):
		_forget_graphs()


func _watch(body: Node2D, was_hurt: bool) -> void:
	var box := _BodyShapes.box_of(body, _map.get_cell_transform())
	if terrain.is_deadly(box) or _stands_on_hazard(body, box):
		_hurt[body.get_instance_id()] = true
		if not was_hurt and body.collision_layer & _map.sensor.tracker.mask:
			_map.body_entered_hazard.emit(body)
	elif _checkpoints and _Players.is_player(body):
		for each in _checkpoints:
			if box.intersects(each.rect) and not each.removed and _level.journey.take(each):
				_map.checkpoint_reached.emit(body, each)


## A game's own tile of spikes may be solid, but to the proof it is no floor.
func _stands_on_hazard(body: Node2D, box: Rect2) -> bool:
	if not (body is CharacterBody2D and body.is_on_floor()):
		return false
	var soles := Rect2(box.position.x, box.end.y, box.size.x, 0.1)
	var under := terrain.obstacles_in(_Terrain.cells_under(soles.grow_side(SIDE_TOP, -0.05)))
	return under.deadly and under.solid.is_empty() and under.one_way.is_empty()
