extends Area2D
## Notices which room and areas each moving body is in.
##
## One shape covers the level and finds the bodies; their cells then say where they are. That suits
## rooms of any shape and number.

## [param region] is a [LevelmillRoom] or a [LevelmillArea].
signal crossed(body: Node2D, region: LevelmillRecord, entered: bool)
## A body is seen in this level for the first time.
signal met(body: Node2D)

const _PathGrid := preload("path_grid.gd")
const _CellGeometry := preload("cell_geometry.gd")
const NOWHERE := Vector2i(-1, -1)

## Off until the level is ready, since bodies may still stand where the last level left them.
var is_watching := false

var _level: LevelmillLevel
var _to_grid: Transform2D
var _mask: int
var _new_bodies: Array[Node2D] = []
var _cell_of: Dictionary[Node2D, Vector2i] = {}
var _regions_of: Dictionary[Node2D, Array] = {}


func begin(level: LevelmillLevel, grid: Transform2D, mask: int) -> void:
	name = "Sensor"
	_level = level
	_to_grid = grid.affine_inverse()
	collision_layer = 0
	_mask = mask
	collision_mask = 0xFFFFFFFF  # an exit needs to know of its players, whatever is signalled
	monitorable = false
	input_pickable = false
	var shape := ConvexPolygonShape2D.new()
	shape.points = grid * _CellGeometry.corners_of(Rect2(Vector2.ZERO, level.size))
	shape_owner_add_shape(create_shape_owner(self), shape)
	body_entered.connect(_on_body_entered)
	body_exited.connect(_on_body_exited)
	level.cell_changed.connect(_on_cell_changed)


func _physics_process(_delta: float) -> void:
	if not is_watching:
		return
	while _new_bodies:
		met.emit(_new_bodies.pop_back())
	var to_grid := _to_grid * global_transform.affine_inverse()
	for body: Node2D in _cell_of.keys():
		# A listener may have freed a body that this loop has yet to reach.
		if is_instance_valid(body) and _cell_of.has(body):
			var point := to_grid * body.global_position
			var cell := Vector2i(point.floor())
			if not _level.is_walkable(cell):
				cell = _PathGrid.cell_under(_level, point)
			if cell != _cell_of[body]:
				_move(body, cell)


## Every moving body in the level.
func get_bodies() -> Array[Node2D]:
	return _cell_of.keys()


func _on_body_entered(body: Node2D) -> void:
	if body is PhysicsBody2D and (body is not StaticBody2D or body is AnimatableBody2D):
		_cell_of[body] = NOWHERE
		_regions_of[body] = []
		_new_bodies.append(body)


func _on_body_exited(body: Node2D) -> void:
	if _cell_of.has(body):
		_move(body, NOWHERE)
		_cell_of.erase(body)
		_regions_of.erase(body)
		_new_bodies.erase(body)


func _on_cell_changed(cell: Vector2i) -> void:
	for body in _cell_of:
		if _cell_of[body] == cell:
			_cell_of[body] = NOWHERE  # so that its room is looked up again


func _move(body: Node2D, cell: Vector2i) -> void:
	if not body.collision_layer & _mask:
		cell = NOWHERE
	var before := _regions_of[body]
	var now := []
	if _level.get_room_at(cell):
		now.append(_level.get_room_at(cell))
	if _level.areas:
		now.append_array(_level.get_areas_at(cell))
	_cell_of[body] = cell
	_regions_of[body] = now
	for region: LevelmillRecord in before + now:
		if (region in before) != (region in now) and is_instance_valid(body):
			crossed.emit(body, region, region in now)
