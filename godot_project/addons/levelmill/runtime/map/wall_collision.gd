extends Node2D
## A level's collision: one static body for each chunk, of merged shapes.

const _WallShapes := preload("wall_shapes.gd")

## Whether the rooms' own tiles stop bodies, so that only objects need shapes here.
var tiles_collide := false

var _level: LevelmillLevel
var _grid: Transform2D
var _skin: LevelmillSkin
var _bodies: Dictionary[Rect2i, StaticBody2D] = {}


func begin(level: LevelmillLevel, grid: Transform2D, skin: LevelmillSkin) -> void:
	name = "Collision"
	_level = level
	_grid = grid
	_skin = skin
	if skin.closed_edges and skin.collision != LevelmillSkin.Collision.NONE:
		_add_body(_shapes().rim(), "Rim")


## Builds the body for these cells, in place of any that they had.
func build(window: Rect2i) -> void:
	if _bodies.has(window):
		_bodies[window].free()
		_bodies.erase(window)
	var outlines: Array[PackedVector2Array] = []
	if tiles_collide or (_skin.collision == LevelmillSkin.Collision.TILES and not _level.art):
		for object in _level.objects:
			if object.blocks and not object.removed and window.intersects(object.rect):
				outlines.append_array(_shapes().outlines(object.rect.intersection(window)))
	elif _skin.collision != LevelmillSkin.Collision.NONE:
		outlines = _shapes().outlines(window)
	if outlines:
		_bodies[window] = _add_body(outlines, "%d_%d" % [window.position.x, window.position.y])


func _shapes() -> _WallShapes:
	return _WallShapes.new(_level.passable, _level.size, _skin.get_clearance_in(_level))


func _add_body(outlines: Array[PackedVector2Array], body_name: String) -> StaticBody2D:
	var body := StaticBody2D.new()
	body.name = body_name
	body.collision_layer = _skin.collision_layer
	body.collision_mask = 0
	var shapes := body.create_shape_owner(body)
	for outline in outlines:
		var shape := ConvexPolygonShape2D.new()
		shape.points = _grid * outline
		body.shape_owner_add_shape(shapes, shape)
	add_child(body)
	return body
