class_name LevelmillTrapNode
extends Area2D
## The base of a trap. It only says who was hit; what a hit does is your game's rule.
##
## A body counts as on the cell that holds its origin, so a trap hurts no cell beyond those that
## the proof kept off the route. A body's `_levelmill_hit(trap)` is called too, if it has one.

## At most once for each body in a cycle.
signal hit(body: Node2D, damage: int)

const _Players := preload("../play/players.gd")

const HIT_METHOD := &"_levelmill_hit"

## Off, it rests.
@export var is_armed := true

## Null unless a [LevelmillMap] placed it.
var object: LevelmillObject
## From the table of traps.
var damage: int
## The length of one cycle.
var seconds: float
## Every cell that it can hurt.
var cells: Array[Vector2i] = []

var _map: LevelmillMap
## Where each of the cells lies, measured from this node.
var _rects: Array[Rect2] = []
var _struck: Dictionary[int, bool] = {}


func _levelmill_setup(map: LevelmillMap, spot: LevelmillSpot) -> void:
	_map = map
	object = spot.record as LevelmillObject
	damage = object.data.damage
	seconds = object.data.seconds
	cells.assign(object.data.hurts.map(LevelmillRecord.point_from))
	var middle := map.cells_to_local_rect(object.rect).get_center()
	for cell in cells:
		var rect := map.cells_to_local_rect(Rect2i(cell, Vector2i.ONE))
		_rects.append(Rect2((rect.position - middle) / scale, rect.size / scale))
	var area := _rects[0].merge(_rects[-1])
	var shape := RectangleShape2D.new()
	shape.size = area.size
	var holder := create_shape_owner(self)
	shape_owner_add_shape(holder, shape)
	shape_owner_set_transform(holder, Transform2D(0, area.get_center()))


## Not before the level is ready: the player may still stand where the last level left them.
func _is_running() -> bool:
	return is_armed and object != null and _map.is_level_ready


func _bodies_on(some_cells: Array[Vector2i]) -> Array[Node2D]:
	return get_overlapping_bodies().filter(
		func(body: Node2D) -> bool:
			var can_move := body is CharacterBody2D or body is RigidBody2D
			return can_move and _map.world_to_cell(body.global_position) in some_cells
	)


## Hits each body there, once until the next cycle begins.
func _strike(some_cells: Array[Vector2i]) -> void:
	for body in _bodies_on(some_cells):
		var is_here := is_instance_valid(body) and not _Players.is_remote(body)  # or its peer hits it
		if is_here and not _struck.has(body.get_instance_id()):
			_struck[body.get_instance_id()] = true
			hit.emit(body, damage)
			if is_instance_valid(body) and body.has_method(HIT_METHOD):
				body.call(HIT_METHOD, self)


func _begin_cycle() -> void:
	_struck.clear()
