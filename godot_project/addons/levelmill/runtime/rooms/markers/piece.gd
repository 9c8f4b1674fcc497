@tool
@icon("icons/piece.svg")
class_name LevelmillPiece
extends Node2D
## The root of a painted room, which says how often, where and which way round it may be placed.
##
## Put the room's TileMapLayers, markers and other nodes below it. A scene may hold several.

const NO_LIMIT := -1

## "spawn", "end_cap" and "corridor" have a meaning. Any other word is yours.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "room,spawn,corridor,end_cap") var kind := "room"
## Words of your own, by which recipes and plans choose rooms.
@export var tags: PackedStringArray = []
## Its chance, relative to the other rooms'.
@export_range(0.0, 10.0, 0.05, "or_greater") var weight := 1.0

@export_group("Counts")
## How often it must appear in a level.
@export_range(0, 10, 1, "or_greater") var least_count := 0:
	set(value):
		least_count = value
		update_configuration_warnings()
## How often it may appear; -1 for no limit.
@export_range(-1, 10, 1, "or_greater") var most_count := NO_LIMIT:
	set(value):
		most_count = value
		update_configuration_warnings()

@export_group("Doors from the spawn room")
## The fewest doors between it and the spawn room.
@export_range(0, 10, 1, "or_greater") var least_depth := 0:
	set(value):
		least_depth = value
		update_configuration_warnings()
## The most doors between it and the spawn room; -1 for no limit.
@export_range(-1, 10, 1, "or_greater") var most_depth := NO_LIMIT:
	set(value):
		most_depth = value
		update_configuration_warnings()

@export_group("Orientation")
## The clockwise turns that it may take, as flags: 1 for none, 2 for 90 degrees, 4 for 180 and 8 for
## 270.
@export_flags("0", "90", "180", "270") var turns := 1:
	set(value):
		turns = value
		update_configuration_warnings()
## Whether it may be mirrored left to right.
@export var mirror := false


func _get_configuration_warnings() -> PackedStringArray:
	var faults := PackedStringArray()
	if most_count != NO_LIMIT and most_count < least_count:
		faults.append("Most Count is below Least Count.")
	if most_depth != NO_LIMIT and most_depth < least_depth:
		faults.append("Most Depth is below Least Depth.")
	if turns == 0:
		faults.append("No turn is allowed. Tick 0 under Turns to place it as painted.")
	return faults


## Puts its settings among [param properties] as Python reads them. Those that were left as they
## were are left out, so that the room set's own apply. For the add-on's own use.
func describe_room(properties: Dictionary) -> Dictionary:
	var described := properties.duplicate()
	described.turns = [0, 90, 180, 270].filter(
		func(degrees: int) -> bool: return turns & (1 << int(degrees / 90.0))
	)
	var script: Script = get_script()
	for each in script.get_script_property_list():
		if is_same(get(each.name), script.get_property_default_value(each.name)):
			described.erase(each.name)
	if tags.is_empty():
		described.erase("tags")
	return described
