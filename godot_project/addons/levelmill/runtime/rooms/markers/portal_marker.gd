@tool
@icon("icons/portal.svg")
class_name LevelmillPortalMarker
extends "marker.gd"
## A cell where the level's exit may stand. The one farthest from the start is chosen.


func get_mark_type() -> String:
	return "portal"


func _get_color() -> Color:
	return Color("c58cff")
