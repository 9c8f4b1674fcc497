class_name LevelmillSlot
extends LevelmillRecord
## A place that offers to take a gameplay object of some type.

## What may stand here, such as "chest".
var type: String
## Its top left cell.
var cell: Vector2i
## Its size in cells.
var size: Vector2i
## The way that an object here is turned, such as [constant Vector2i.DOWN] for south.
var facing: Vector2i
## A room id, or -1.
var room: int

## The cells that it covers.
var rect: Rect2i:
	get:
		return Rect2i(cell, size)


func _init(wire: Dictionary) -> void:
	super(wire)
	type = wire.type
	cell = point_from(wire.cell)
	size = point_from(wire.size)
	facing = FACINGS[wire.facing]
	room = wire.room
