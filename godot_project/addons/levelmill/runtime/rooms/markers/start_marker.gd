@tool
@icon("icons/start.svg")
class_name LevelmillStartMarker
extends "marker.gd"
## The cell where the player starts, if this room is the level's first.


func get_mark_type() -> String:
	return "start"


func _get_color() -> Color:
	return Color("ffe45c")
