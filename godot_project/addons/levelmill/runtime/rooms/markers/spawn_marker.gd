@tool
@icon("icons/spawn.svg")
class_name LevelmillSpawnMarker
extends "marker.gd"
## An area of a room's floor where enemies may appear.

## In cells, to the right of the node and down from it.
@export_custom(PROPERTY_HINT_NONE, "suffix:cells") var size := Vector2i(2, 2):
	set(value):
		size = value.maxi(1)
		_refresh()


func get_mark_type() -> String:
	return "spawn_area"


func get_size() -> Vector2i:
	return size


func _get_color() -> Color:
	return Color("ffa94d")
