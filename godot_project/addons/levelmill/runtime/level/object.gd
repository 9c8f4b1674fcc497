class_name LevelmillObject
extends LevelmillRecord
## Furniture, a pickup or anything else that stands still.

## A skin draws it by this name.
var kind: String
## Its top left cell.
var cell: Vector2i
## Its size in cells, as placed.
var size: Vector2i
## The way that its front points, such as [constant Vector2i.DOWN] for south.
var facing: Vector2i
## The only side from which it can be used, such as [constant Vector2i.DOWN] for south, or
## [constant Vector2i.ZERO] for any side.
var used_from := Vector2i.ZERO
## A room id, or -1.
var room: int
## Whether nobody can stand on its cells.
var blocks: bool
## "floor"; "wall" if its cells are the wall that it hangs on; "flat" if it lies under other things.
var mount: String
## The gifts, such as keys, that [method LevelmillJourney.take] gains from it.
var gives: PackedStringArray
## What lies in it. Your game may change the list.
var items: Array[LevelmillItem] = []
## Set by [method LevelmillLevel.remove_object]. It stays in the list, so that ids hold.
var removed := false
## The cells that it covers.
var rect: Rect2i:
	get:
		return Rect2i(cell, size)


func _init(wire: Dictionary) -> void:
	super(wire)
	kind = wire.kind
	cell = point_from(wire.cell)
	size = point_from(wire.size)
	facing = FACINGS[wire.facing]
	used_from = FACINGS.get(str(wire.get("used_from")), Vector2i.ZERO)
	room = wire.room
	blocks = wire.blocks
	mount = wire.mount
	gives = wire.gives
	for each: Dictionary in wire.items:
		items.append(LevelmillItem.new(each))
	if kind.begins_with("stairs") and data.has("arrival") and _is_a_ref(data.get("to")):
		data = data.merged({"to": LevelmillLevelRef.new(data.to)}, true)


## The cells along the side that it is used from, or else along the side that it faces.
func get_front() -> Rect2i:
	var side := used_from if used_from else facing
	var corner := cell + side.max(Vector2i.ZERO) * size + side.min(Vector2i.ZERO)
	return Rect2i(corner, Vector2i(1, size.y) if side.x else Vector2i(size.x, 1))


static func _is_a_ref(to: Variant) -> bool:
	var has_fields: bool = to is Dictionary and to.get("recipe") is String and to.has("seed")
	return has_fields and to.get("params", {}) is Dictionary
