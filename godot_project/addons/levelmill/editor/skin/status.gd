extends RefCounted
## How one name is drawn just now, in a few words and a picture.

enum _State { OWN, AUTOMATIC, UNMAPPED, BROKEN }

var state := _State.OWN
var summary := ""
var icon: Texture2D


func _break(why: String) -> void:
	state = _State.BROKEN
	summary += ": " + why
	icon = _editor_icon("StatusError")


static func _editor_icon(icon_name: String) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(icon_name, "EditorIcons")
