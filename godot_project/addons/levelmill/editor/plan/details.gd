@tool
extends VBoxContainer
## The fields of the chosen room or link.

signal edited(action: String, next: _Plan)

const _Plan := preload("plan.gd")

const NAME_TAKEN := "A room needs a name that no other has."

## What a room's pieces may name: the set's kinds and tags, and then its pieces.
var piece_words: Array = []

var _plan: _Plan
var _room := -1
var _link := -1


func _ready() -> void:
	var texts := {
		%RoomName: _rename,
		%RoomKind: _set_of_room.bind("kind"),
		%RoomKeys: func(text: String) -> void: _set_of_room(_names_in(text), "keys"),
		%LinkLock: func(text: String) -> void: _set_of_link(_names_in(text), "lock"),
	}
	for line: LineEdit in texts:
		var take := func() -> void: texts[line].call(line.text.strip_edges())
		line.text_submitted.connect(take.unbind(1))
		line.focus_exited.connect(take)
	%IsStart.toggled.connect(_set_end.bind("start"))
	%IsExit.toggled.connect(_set_end.bind("exit"))
	%HasCorridor.toggled.connect(_set_of_link.bind("corridor"))
	for menu: MenuButton in [%RoomPieces, %RoomShapes]:
		menu.get_popup().hide_on_checkable_item_selection = false
		menu.get_popup().index_pressed.connect(_toggle.bind(menu))


## [param room] and [param link] are indices in the plan's lists, or -1.
func show_part(plan: _Plan, room: int, link: int) -> void:
	var is_same_part := _plan and _plan.data == plan.data and room == _room and link == _link
	_plan = plan
	_room = room
	_link = link
	%RoomFields.visible = room >= 0
	%LinkFields.visible = link >= 0
	%Hint.visible = room < 0 and link < 0
	if is_same_part:  # a level that arrives must not undo what is being typed
		return
	if room >= 0:
		_show_room(plan.rooms[room])
	if link >= 0:
		%LinkTitle.text = " – ".join(plan.links[link].rooms)
		%LinkLock.text = ", ".join(plan.links[link].get("lock", []))
		%HasCorridor.set_pressed_no_signal(plan.has_corridor(plan.links[link]))


func _show_room(room: Dictionary) -> void:
	%RoomName.text = room.name
	%RoomKind.text = room.get("kind", "")
	%RoomKeys.text = ", ".join(room.get("keys", []))
	%IsStart.set_pressed_no_signal(room.name == _plan.start)
	%IsExit.set_pressed_no_signal(room.name == _plan.data.get("exit"))
	var shapes: Array = _plan.data.get("shapes", {}).keys()
	%ShapesLabel.visible = not shapes.is_empty()
	%RoomShapes.visible = not shapes.is_empty()
	_fill(%RoomShapes, shapes, room.get("shapes", []))
	_fill(%RoomPieces, piece_words, room.get("pieces", []))


func _fill(menu: MenuButton, known: Array, taken: Array) -> void:
	var popup := menu.get_popup()
	popup.clear()
	for word: String in known + taken.filter(func(each: String) -> bool: return each not in known):
		popup.add_check_item(word)
		popup.set_item_checked(-1, word in taken)
	menu.text = ", ".join(taken) if taken else "(none named)"


func _toggle(item: int, menu: MenuButton) -> void:
	var key := "pieces" if menu == %RoomPieces else "shapes"
	var word := menu.get_popup().get_item_text(item)
	var taken: Array = _plan.rooms[_room].get(key, [])
	var others := taken.filter(func(each: String) -> bool: return each != word)
	_set_of_room(others if word in taken else taken + [word], key)


func _rename(new_name: String) -> void:
	if _room < 0 or new_name == _plan.rooms[_room].name:
		return
	if new_name and _plan.find_room(new_name) < 0:
		edited.emit("Rename Room", _plan.with_name(_room, new_name))
	else:
		%RoomName.text = _plan.rooms[_room].name
		EditorInterface.get_editor_toaster().push_toast(NAME_TAKEN, EditorToaster.SEVERITY_WARNING)


func _set_of_room(value: Variant, key: String) -> void:
	if _room >= 0:
		edited.emit("Set Room's " + key, _plan.with_value(key, value, "rooms", _room))


func _set_of_link(value: Variant, key: String) -> void:
	if _link >= 0:
		edited.emit("Set Link's " + key, _plan.with_value(key, value, "links", _link))


func _set_end(is_on: bool, key: String) -> void:
	edited.emit("Set " + key, _plan.with_value(key, _plan.rooms[_room].name if is_on else ""))
	_show_room(_plan.rooms[_room])


static func _names_in(text: String) -> Array:
	var names := Array(text.split(",")).map(func(each: String) -> String: return each.strip_edges())
	return names.filter(func(each: String) -> bool: return each != "")
