class_name LevelmillJumper
extends Node
## Moves its parent, a CharacterBody2D, through a side-view level as the proof did: it runs, jumps,
## drops and climbs, and bounces on springs.
##
## For a player, set [member stick] and the buttons. For an enemy, set [member target] or call
## [method go_to]. The body's size is that of its collision shapes.

## The last move of [method go_to] or [method follow] is made.
signal arrived
## There is no way to the goal, or a move of [method follow] has failed.
signal stuck

const _BodyShapes := preload("../map/body_shapes.gd")
const _Motion := preload("motion.gd")
const _Pilot := preload("pilot.gd")
const _Players := preload("../play/players.gd")
const _Search := preload("search.gd")
const _Trial := preload("trial.gd")

# Of flight, which a search may try out in one frame.
const _SEARCH_TICKS := 200
const _MAX_RETRIES := 3

## With none, the nearest one above.
@export var map: LevelmillMap
## In place of those of [member LevelmillLevel.physics], in cells and seconds, as in
## [code]{"run_speed": 3.0}[/code].
@export var figures := {}:
	set(value):
		figures = value
		_level = null
## It keeps going after this node.
@export var target: Node2D
## How long it keeps to one plan for reaching [member target].
@export_range(0.05, 3.0, 0.05, "suffix:s") var think_seconds := 0.4

## Sideways it runs. Up and down take hold of a ladder and climb it.
var stick := Vector2.ZERO
## Letting go cuts a jump short. With the stick down, a press drops off a ladder, or through a
## platform if the movement allows that.
var holds_jump := false
## A press dashes. A player has the abilities that the journey holds.
var holds_dash := false
## Only read it.
var is_on_ladder: bool:
	get:
		return motion != null and motion.is_on_ladder
## Only read it.
var is_dashing: bool:
	get:
		return motion != null and motion.dash_left > 0
## Null until it has met a side-view level. For the add-on's own use.
var motion: _Motion

var _body: CharacterBody2D
var _level: LevelmillLevel
var _figures: Dictionary
## From the body's origin to the middle of its feet, in cells.
var _to_feet: Vector2
var _cell_size: Vector2
var _pilot: _Pilot
var _search: _Search
var _goal := Vector2.INF
var _retries := 0
var _until_thought := 0.0
var _last_stick := Vector2.ZERO


func _ready() -> void:
	_body = get_parent() as CharacterBody2D
	map = map if map else LevelmillMap.find_above(self)
	if not (_body and map):
		push_error("levelmill: %s needs a CharacterBody2D as its parent, and a map." % get_path())


func _physics_process(delta: float) -> void:
	if not (_body and is_instance_valid(map) and map.is_level_ready and map.side_view and delta):
		return
	if _level != map.level:
		_begin()
	_cell_size = map.get_cell_transform().get_scale().abs()
	motion.velocity = _body.velocity / _cell_size  # so that a game can push the body
	if _Players.is_player(_body):
		motion.abilities = _figures.abilities + Array(map.journey.get_held())
	_think(delta)
	# A movement with more ticks than the game gets them all, so that its jumps are as proved.
	var steps := maxi(roundi(float(motion.ticks) / Engine.physics_ticks_per_second), 1)
	for _step in steps:
		if _pilot:
			_take_pilots_input(delta / steps)
		_tick(delta / steps, steps)
	_body.velocity = motion.velocity * _cell_size


## Finds a way to a point in global coordinates, and goes there. A long search takes a few frames.
func go_to(world: Vector2) -> void:
	_goal = world
	_retries = 0
	_until_thought = 0.0
	_search = null


## Makes these moves, such as those of [method LevelmillMap.find_moves] or a level's `route`. The
## body should stand where the first begins.
func follow(moves: Array[LevelmillSideMove]) -> void:
	stop()
	_pilot = _Pilot.new(moves)


## Gives up its moves, its goal and its [member target].
func stop() -> void:
	target = null
	_goal = Vector2.INF
	_search = null
	_release()


## The middle of the body's feet, in cells. For the add-on's own use.
func get_feet() -> Vector2:
	return map.get_cell_transform().affine_inverse() * _body.global_position + _to_feet


func _begin() -> void:
	_level = map.level
	var box := _BodyShapes.box_of(_body, map.get_cell_transform())
	_to_feet = Vector2.ZERO
	_to_feet = Vector2(box.get_center().x, box.end.y) - get_feet()
	var size := box.size.snappedf(0.001)
	_figures = map.side_view.complete(figures.merged({"width": size.x, "height": size.y}))
	motion = _Motion.new(_figures)
	_search = null


func _think(delta: float) -> void:
	_until_thought -= delta
	var is_flying := _pilot and _pilot.is_flying()
	if is_flying or motion.is_on_spring or not (motion.is_on_floor or motion.is_on_ladder):
		_search = null
		return
	if _until_thought <= 0 and not _search:
		var is_chasing := is_instance_valid(target) and target.is_inside_tree()
		if is_chasing or _goal.is_finite():
			var to := target.global_position if is_chasing else _goal
			var cell := map.get_cell_transform().affine_inverse() * to
			_search = map.side_view.begin_search(get_feet(), cell, _figures)
			_until_thought = think_seconds if is_chasing else INF
	if _search and _search.advance(_SEARCH_TICKS):
		_pilot = _Pilot.new(_search.moves)
		_pilot.is_lost = _search.moves.is_empty()
		_retries = _MAX_RETRIES if _pilot.is_lost else _retries
		_search = null
	elif _search:
		_release()  # or the moves would begin where it no longer is


func _release() -> void:
	_pilot = null
	stick = Vector2.ZERO
	holds_jump = false
	holds_dash = false


func _take_pilots_input(delta: float) -> void:
	_pilot.advance(motion, get_feet(), delta)
	stick = _pilot.stick
	holds_jump = _pilot.holds_jump
	holds_dash = _pilot.holds_dash
	if not _pilot.is_done():
		return
	var is_lost := _pilot.is_lost
	_release()
	if is_lost and _goal.is_finite() and _retries < _MAX_RETRIES:
		_retries += 1
		_until_thought = 0.0
	else:
		_goal = Vector2.INF
		(stuck if is_lost else arrived).emit()


func _tick(delta: float, steps: int) -> void:
	motion.axis = clampf(stick.x, -1, 1)
	motion.holds_jump = holds_jump
	motion.holds_dash = holds_dash
	var lets_go := motion.is_jump_new() or (stick.x and not stick.y)
	if motion.is_jump_new() and stick.y > 0.5:
		_drop()
	elif not (lets_go or motion.is_on_ladder) and _can_grab():
		motion.reset()
		motion.is_on_ladder = true
		motion.is_on_floor = false
	_last_stick = stick
	if motion.is_on_ladder and not lets_go and _climb(delta):
		motion.ignore_jump()
		return
	motion.advance(delta)
	_body.velocity = motion.velocity * _cell_size / steps
	_body.move_and_slide()
	motion.velocity = _body.velocity / _cell_size * steps
	motion.finish(delta)
	motion.is_on_floor = _body.is_on_floor()
	motion.is_on_spring = motion.is_on_floor and map.side_view.terrain.is_on_spring(get_feet())
	motion.wall = 0
	for side: int in [] if motion.is_on_floor or "wall_jump" not in motion.abilities else [-1, 1]:
		if _is_blocked(Vector2(side * _Trial.WALL_REACH, 0)):
			motion.wall = side


func _drop() -> void:
	var nudge := Vector2(0, 2 * _Trial.WALL_REACH)
	if motion.is_on_ladder:
		motion.ignore_jump()
	elif motion.drop_through and motion.is_on_floor and _can_sink(nudge):
		motion.ignore_jump()
		_body.global_position += nudge * _cell_size


func _can_grab() -> bool:
	# Whoever jumps off a ladder may still be holding the stick up.
	if not stick.y or (motion.velocity.y < 0 and _last_stick.y):
		return false
	if motion.is_on_floor:
		return _is_ladder(Vector2(0, 0.1 if stick.y > 0 else -0.5))
	return _is_ladder(Vector2(0, -0.01))


## Returns false if it has let go.
func _climb(delta: float) -> bool:
	var by := stick.limit_length() * motion.climb_speed * delta
	motion.velocity = by / delta
	var is_held := _is_ladder(by - Vector2(0, 0.01)) or _is_ladder(by + Vector2(0, 0.01))
	if by.y < 0 and not is_held and _is_ladder(Vector2(0, -0.01)):
		by.y = floorf(get_feet().y - 0.01) - get_feet().y - 0.005  # onto its top
	elif not (is_held or _is_ladder(by - Vector2(0, 0.5))):
		by = Vector2.ZERO
	elif by.y > 0 and _is_ladder(by) and _can_sink(by):
		_body.global_position += by * _cell_size  # physics would stop it at a one-way floor
		return true
	elif by or not _is_blocked(Vector2(0, 0.02)):
		var hit := _body.move_and_collide(by * _cell_size)
		if not (hit and by.y > 0):
			return true
		by = Vector2.ZERO
	_body.move_and_collide(by * _cell_size)
	motion.velocity = Vector2.ZERO
	return false


func _is_ladder(offset: Vector2) -> bool:
	return map.level.is_ladder(Vector2i((get_feet() + offset).floor()))


func _is_blocked(by: Vector2) -> bool:
	return _body.test_move(_body.global_transform, by * _cell_size)


func _can_sink(by: Vector2) -> bool:
	var feet := get_feet() + by
	var is_shut := map.door_access.get_shut_at(Vector2i(feet.floor())) != null
	return not is_shut and map.side_view.terrain.is_free(motion.box_at(feet))
