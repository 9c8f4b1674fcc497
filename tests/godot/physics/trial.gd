extends SubViewport
## One level in a world of its own, and a body that replays moves in it or plays at random.

const Body := preload("body.gd")

var report := {"fault": "", "places": {}}
var is_done := false
var _trial: Dictionary
var _cell: float
var _body := Body.new()
var _deadly: Dictionary
var _doors := {}
var _runs: Array = []
var _move: Dictionary
var _ticks := 0
var _is_stopping := false
var _random := RandomNumberGenerator.new()
var _rests: Array[Vector2] = []


func _init(trial: Dictionary) -> void:
	_trial = trial
	_cell = trial.cell
	size = Vector2i(2, 2)
	render_target_update_mode = UPDATE_DISABLED
	disable_3d = true
	_add_polygons(trial.solid, false)
	_add_polygons(trial.one_way, true)
	for door: String in trial.doors:
		_doors[door] = _add_polygons(trial.doors[door], false)
	_deadly = _cells(trial.deadly)
	_body.figures = trial.figures
	_body.abilities = trial.figures.abilities.duplicate()
	_body.cell = _cell
	_body.ladders = _cells(trial.ladders)
	_body.springs = _cells(trial.springs)
	_body.collision_layer = 0
	_body.collision_mask = 3
	_body.position = _pixels(trial.start)
	var box := CollisionShape2D.new()
	box.shape = RectangleShape2D.new()
	box.shape.size = Vector2(trial.figures.width, trial.figures.height)
	box.position.y = -trial.figures.height / 2
	_body.add_child(box)
	add_child(_body)
	_random.seed = 1


func tick() -> void:
	_ticks += 1
	if _trial.random_ticks:
		_play_at_random()
	elif _is_dead():
		_end("died")
	elif _ticks > 60 * Engine.physics_ticks_per_second:
		_end("is stuck")
	elif _move:
		_replay()
	elif _trial.moves:
		_move = _trial.moves.pop_front()
		_runs = _move.get("inputs", []).duplicate(true)
		_ticks = 0
	else:
		_end("")


func _replay() -> void:
	var end := _pixels(_move.end)
	if _runs:
		_body.step(_runs[0][1], _runs[0][2])
		_runs[0][0] -= 1
		if _runs[0][0] == 0:
			_runs.pop_front()
	elif _move.kind in ["take", "open"]:
		_body.abilities.append_array(_move.gives)
		for door: String in _move.opens:
			_doors[door].collision_layer = 0
		_move = {}
	elif _move.kind == "walk":
		_walk(end)
	elif _move.kind == "climb" or _move.get("grabs"):
		if not _body.climb(end):
			_end("can't climb")
		elif _body.position.distance_to(end) < 0.3:
			_move = {}
	elif _move.get("is_last") and _body.position.distance_to(end) < _cell / 8:
		_move = {}
	else:
		_body.step(0, "")
		if _is_at_rest():
			_arrive(end, 0.5)


func _walk(end: Vector2) -> void:
	var figures: Dictionary = _trial.figures
	var distance := end.x - _body.position.x
	# On a slope, Godot undoes the smallest steps, so there the body stops at its first chance.
	var is_sloped := _body.is_on_floor() and _body.get_floor_angle() > 0.1
	var is_near := absf(distance) < 0.06 * _cell and _body.velocity.length() < 2 * _cell
	_is_stopping = _is_stopping or (is_sloped and is_near and _ticks > 5 * figures.ticks)
	if (_is_stopping or absf(distance) < 0.003 * _cell) and _is_at_rest():
		_is_stopping = false
		_arrive(end, 0.3)
		return
	var braking: float = minf(figures.acceleration, maxf(figures.air_acceleration, _cell))
	var speed := minf(sqrt(braking * absf(distance)), absf(distance) * figures.ticks / 2)
	speed = speed if absf(distance) > 0.002 * _cell and not _is_stopping else 0.0
	# Slow downhill, where a fast body would leave the floor.
	var most := 1.0 if _body.is_on_floor() else 0.1
	_body.step(clampf(signf(distance) * speed / figures.run_speed, -most, most), "")


func _is_at_rest() -> bool:
	var is_still := _body.velocity.length() < 0.01
	return _body.is_on_floor() and is_still and not (_body.on_ladder or _body.is_on_spring())


func _arrive(end: Vector2, cells: float) -> void:
	# On a slope, it comes to rest a little higher or lower than it landed.
	if ((_body.position - end) * Vector2(1, 0.5)).length() > cells * _cell:
		_end("ends elsewhere")
	_move = {}


func _play_at_random() -> void:
	if _ticks > _trial.random_ticks:
		is_done = true
		return
	# It goes back to where it has stood, most often to the newest places.
	if _is_dead() or (_rests and _random.randf() < 0.3 / Engine.physics_ticks_per_second):
		_body.position = (
			_rests[-1 - int(pow(_random.randf(), 3) * (_rests.size() - 1))]
			if _rests
			else _pixels(_trial.start)
		)
		_body.velocity = Vector2.ZERO
		_body.on_ladder = false
		_runs = [[2, 0.0, ""]]
		_body.move_and_slide()
	if not _runs:
		var ticks := _random.randi_range(1, Engine.physics_ticks_per_second / 2)
		var button: String = ["", "", "jump", "jump", "jump", "dash", "down", "up"][
			_random.randi() % 8
		]
		_runs = [[ticks, [-1.0, 0.0, 1.0, 1.0][_random.randi() % 4], button]]
	if not (_runs[0][2] == "up" and _body.climb(_body.position + Vector2(0, -_cell))):
		_body.step(_runs[0][1], _runs[0][2])
	_runs[0][0] -= 1
	if _runs[0][0] == 0:
		_runs.pop_front()
	if _body.is_on_floor() and not _body.on_ladder and not _is_dead():
		var key := str((_body.position / _cell * Vector2(1, 4)).round())
		# Sound only where it can stay: Godot still says floor in the tick that leaves an edge.
		if not report.places.has(key) and _body.test_move(_body.global_transform, Vector2.DOWN):
			report.places[key] = [_body.position.x / _cell, _body.position.y / _cell]
			_rests.append(_body.position)


func _is_dead() -> bool:
	var half: float = _trial.figures.width / 2 - 0.1
	var first := _body.cell_at(Vector2(-half, 0.1 - _trial.figures.height))
	var last := _body.cell_at(Vector2(half, -0.1))
	for y in range(first.y, last.y + 1):
		for x in range(first.x, last.x + 1):
			if _deadly.has(Vector2i(x, y)):
				return true
	return first.y >= _trial.height


func _end(fault: String) -> void:
	is_done = true
	report.end = [_body.position.x / _cell, _body.position.y / _cell]
	if fault:
		report.fault = "At %s it %s, in %s" % [report.end, fault, _move]


func _add_polygons(polygons: Array, one_way: bool) -> StaticBody2D:
	var wall := StaticBody2D.new()
	wall.collision_layer = 2 if one_way else 1
	for points: Array in polygons:
		var shape := CollisionPolygon2D.new()
		shape.polygon = points.map(_pixels)
		shape.one_way_collision = one_way
		wall.add_child(shape)
	add_child(wall)
	return wall


func _pixels(at: Array) -> Vector2:
	return Vector2(at[0], at[1]) * _cell


func _cells(listed: Array) -> Dictionary:
	var cells := {}
	for each: Array in listed:
		cells[Vector2i(each[0], each[1])] = true
	return cells
