class_name LevelmillRoom
extends LevelmillRecord
## A room. [method LevelmillLevel.get_room_cells] gives its exact floor.

## What it is for, such as "kitchen" or "end_cap".
var kind: String
## What its plan calls it. Empty in levels that were not made from a plan.
var name: String
## Words that its author or its layout gave it, beside its kind.
var tags: PackedStringArray
## The smallest rectangle around its floor.
var bounds: Rect2i
## A floor cell near its middle.
var center: Vector2i
## Doors from the start. The step `route` or `locks` sets this and the next two.
var depth: int
## The progress locks on the way here.
var zone: int
## Whether the way from the start to the exit leads through it.
var on_main_route: bool


func _init(wire: Dictionary) -> void:
	super(wire)
	kind = wire.kind
	name = wire.name
	tags = wire.tags
	depth = wire.depth
	zone = wire.zone
	on_main_route = wire.on_main_route
	bounds = rect_from(wire.bounds)
	center = point_from(wire.center)
