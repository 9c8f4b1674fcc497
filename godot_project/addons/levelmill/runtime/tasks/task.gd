class_name LevelmillTask
extends RefCounted
## Asks for [member count] items that meet every condition. An empty condition is always met.

const _ResultSchemas := preload("../files/result_schemas.gd")

## Its index in the board's tasks.
var id: int
## One of item, several, category, distinct, valuable, room and object.
var kind: String
## In English. For other languages, build your own from the fields.
var text: String
## How many items must be handed in.
var count: int
## The name that each item must have.
var item: String
## The [member LevelmillItem.category] that each item must have.
var category: String
## The kind of room that each item must come from.
var room_kind: String
## The kind of object that each item must come from.
var object_kind: String
## What each item must be worth, at least.
var least_value: int
## Whether each item must have another name.
var distinct: bool
## A score that rises with the work. The board is sorted by it.
var difficulty: int
## The difficulty, from 1 to 5.
var stars: int
## What it pays: [member difficulty] times the parameter `pay`.
var reward: int
## One way to do it: for each item, the building's id (x), the object's id in its interior (y) and
## the index in that object's items (z).
var sources: Array[Vector3i] = []


## From what [method to_dict] gave.
func _init(fields: Dictionary) -> void:
	for field: String in _ResultSchemas.TASK:
		if field != "sources":
			set(field, fields[field])
	for source: Dictionary in fields.sources:
		sources.append(Vector3i(source.building, source.object, source.item))


## Plain data for a save.
func to_dict() -> Dictionary:
	var fields := {}
	for field: String in _ResultSchemas.TASK:
		fields[field] = get(field)
	fields.sources = []
	for source in sources:
		fields.sources.append({"building": source.x, "object": source.y, "item": source.z})
	return fields


## Whether one item meets every condition.
func accepts(found: LevelmillItem) -> bool:
	return (
		item in ["", found.name]
		and category in ["", found.category]
		and room_kind in ["", found.room_kind]
		and object_kind in ["", found.object_kind]
		and found.value >= least_value
	)


## What to hand in: the cheapest of [param items] that count, up to as many as it asks for.
func pick(items: Array[LevelmillItem]) -> Array[LevelmillItem]:
	var by_value: Array[Vector2i] = []
	for index in items.size():
		if accepts(items[index]):
			by_value.append(Vector2i(items[index].value, index))
	by_value.sort()
	var picked: Array[LevelmillItem] = []
	var names: Dictionary[String, bool] = {}
	for entry in by_value:
		var found := items[entry.y]
		if picked.size() < count and not (distinct and names.has(found.name)):
			picked.append(found)
			names[found.name] = true
	return picked


## Whether [method pick] finds all that it asks for among [param items].
func is_completed_by(items: Array[LevelmillItem]) -> bool:
	return pick(items).size() == count
