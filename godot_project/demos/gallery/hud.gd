class_name GalleryHud
extends Control
## What is on the screen during play: the level's name, the room, the haul and the controls.

var _has_several_rooms := false


static func title_of(room: LevelmillRoom) -> String:
	return (room.name if room.name else room.kind).capitalize()


func show_level(title: String, level: LevelmillLevel, town: GalleryTown) -> void:
	_has_several_rooms = level.rooms.size() > 1 and not level.is_side_view()
	%Jump.visible = level.is_side_view()
	%Title.text = title
	%Seed.text = "seed " + level.seed.left(24)
	%Seed.visible = not town.building
	%Tasks.visible = town.city != null
	%RoomPlate.hide()
	%Toast.clear()


func show_view(is_first_person: bool) -> void:
	%View.text = "2D" if is_first_person else "First person"
	%Look.visible = is_first_person
	%Zoom.visible = not is_first_person
	%Whole.visible = not is_first_person


func say(text: String) -> void:
	%Toast.say(text)


func _on_body_entered_room(body: Node2D, room: LevelmillRoom) -> void:
	if body is DemoPlayer and _has_several_rooms:
		%Room.text = title_of(room)
		%RoomPlate.show()


func _on_body_exited_room(body: Node2D, room: LevelmillRoom) -> void:
	if body is DemoPlayer and %Room.text == title_of(room):
		%RoomPlate.hide()


func _on_collected(found: int, total: int, gifts: PackedStringArray) -> void:
	%HaulPlate.visible = total > 0
	%Haul.text = "%d / %d" % [found, total]
	if gifts:
		%Toast.say(
			"You found them all!" if found == total else "Found: " + ", ".join(gifts).capitalize()
		)
