class_name LevelmillRecord
extends RefCounted
## The base of everything that a level lists.

## Each direction by the name that Python and a record's [member data] give it.
const FACINGS: Dictionary[String, Vector2i] = {
	"north": Vector2i.UP, "east": Vector2i.RIGHT, "south": Vector2i.DOWN, "west": Vector2i.LEFT
}

## Its index in the level's list.
var id: int
## Whatever else its generator recorded.
var data: Dictionary


func _init(wire: Dictionary) -> void:
	id = wire.id
	data = wire.get("data", {})


## For the add-on's own use.
static func point_from(wire: Array) -> Vector2i:
	return Vector2i(wire[0], wire[1])


## For the add-on's own use.
static func rect_from(wire: Array) -> Rect2i:
	return Rect2i(wire[0], wire[1], wire[2], wire[3])
