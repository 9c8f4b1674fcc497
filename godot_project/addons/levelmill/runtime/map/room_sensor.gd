extends Area2D
## Notices which room and areas each moving body is in.
##
## One shape covers the level and finds the bodies; their cells then say where they are. That suits
## rooms of any shape and number.

const _CellGeometry := preload("cell_geometry.gd")
const _RegionTracker := preload("region_tracker.gd")

var tracker := _RegionTracker.new()

var _level: LevelmillLevel
var _to_grid: Transform2D


func begin(level: LevelmillLevel, grid: Transform2D, mask: int) -> void:
	name = "Sensor"
	_level = level
	_to_grid = grid.affine_inverse()
	collision_layer = 0
	tracker.mask = mask
	collision_mask = 0xFFFFFFFF  # an exit needs to know of its players, whatever is signalled
	monitorable = false
	input_pickable = false
	var shape := ConvexPolygonShape2D.new()
	shape.points = grid * _CellGeometry.corners_of(Rect2(Vector2.ZERO, level.size))
	shape_owner_add_shape(create_shape_owner(self), shape)
	body_entered.connect(_on_body_entered)
	body_exited.connect(tracker.remove)
	level.cell_changed.connect(tracker.note_change)


func _physics_process(_delta: float) -> void:
	var to_grid := _to_grid * global_transform.affine_inverse()
	tracker.update(
		func(body: Node2D) -> void: tracker.move(body, _level, to_grid * body.global_position)
	)


## Every moving body in the level.
func get_bodies() -> Array[Node2D]:
	return Array(tracker.get_bodies(), TYPE_OBJECT, &"Node2D", null)


func _on_body_entered(body: Node2D) -> void:
	if body is PhysicsBody2D and (body is not StaticBody2D or body is AnimatableBody2D):
		tracker.add(body)
