class_name LevelmillItem
extends RefCounted
## Something that lies in an object.

## Its row in the table of items.
var name: String
## Its group in that table, which loot and tasks can ask for.
var category: String
## Its worth, as the table of items gives it.
var value: int
## In the table's own unit, for your game to limit what is carried.
var weight: float
## How much of a container's `capacity` it takes up.
var volume: float
## Whatever else its generator recorded.
var data: Dictionary
## The kind of room that it was found in, which some tasks ask about.
var room_kind: String
## The kind of object that it was found in.
var object_kind: String


## An item of your own. Each key is named after a member, and only `name` is needed.
func _init(fields: Dictionary) -> void:
	name = fields.name
	category = fields.get("category", "")
	value = fields.get("value", 0)
	weight = fields.get("weight", 0.0)
	volume = fields.get("volume", 0.0)
	data = fields.get("data", {})
	room_kind = str(fields.get("room_kind", ""))
	object_kind = str(fields.get("object_kind", ""))
