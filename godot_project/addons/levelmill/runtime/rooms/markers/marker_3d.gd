@tool
@icon("icons/connector.svg")
class_name LevelmillMarker3D
extends Marker3D
## Marks a door of a 3D room, its start, a place for the exit, an area for enemies, or a slot.
##
## A door goes in or near an opening of the outer wall, and may face any way. Its children are shown
## only while it is used, but for one named Plug, which is shown only while it is not.

## What it marks.
@export_enum("door", "start", "portal", "spawn_area", "slot") var role := "door":
	set(value):
		role = value
		notify_property_list_changed()
## A door mates only with doors of the same type. For a slot, what may stand there, such as "chest".
@export var type := ""
## With 0, a door is as wide as its opening.
@export_range(0, 16, 1, "or_greater", "suffix:cells") var width := 0
## Of a spawn area or a slot, around the marker. What stands in a slot faces the marker's +Z.
@export_custom(PROPERTY_HINT_NONE, "suffix:cells") var size := Vector2i.ONE


func _validate_property(property: Dictionary) -> void:
	var roles := {"type": ["door", "slot"], "width": ["door"], "size": ["spawn_area", "slot"]}
	if role not in roles.get(property.name, [role]):
		property.usage &= ~PROPERTY_USAGE_EDITOR


## What Python calls this kind of mark. For the add-on's own use.
func get_mark_type() -> String:
	return "connector" if role == "door" else role
