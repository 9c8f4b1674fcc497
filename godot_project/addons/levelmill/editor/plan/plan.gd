extends RefCounted
## A plan as its file holds it. Every edit gives a new one, so undo is a swap.

## Only `rooms` is always there. Each link is a dictionary.
var data: Dictionary
var rooms: Array:
	get:
		return data.rooms
var links: Array:
	get:
		return data.links
var start: String:
	get:
		return data.get("start", rooms[0].name)


func _init(content := {"rooms": [{"name": "start", "at": [0, 0]}]}) -> void:
	data = content.duplicate(true)
	data.get_or_add("links", [])


func find_room(room_name: String) -> int:
	return rooms.find_custom(func(room: Dictionary) -> bool: return room.name == room_name)


func find_link(first: String, second: String) -> int:
	return links.find_custom(
		func(link: Dictionary) -> bool: return first in link.rooms and second in link.rooms
	)


func has_corridor(link: Dictionary) -> bool:
	return true if link.get("corridor", data.get("corridors", false)) else false


## With a new last room, which may use the same shapes as the one that it is linked to.
func with_room(at: Vector2, linked_to := "") -> RefCounted:
	var number := rooms.size() + 1
	while find_room("room %d" % number) >= 0:
		number += 1
	var next := _copy()
	next.rooms.append({"name": "room %d" % number, "at": [roundi(at.x), roundi(at.y)]})
	if linked_to:
		_put(next.rooms[-1], "shapes", rooms[find_room(linked_to)].get("shapes"))
		next.links.append({"rooms": [linked_to, next.rooms[-1].name]})
	return next


func with_link(first: String, second: String) -> RefCounted:
	var next := _copy()
	next.links.append({"rooms": [first, second]})
	return next


func without_link(link: int) -> RefCounted:
	var next := _copy()
	next.links.remove_at(link)
	return next


func without_rooms(names: Array) -> RefCounted:
	var next := _copy()
	next.data.rooms = next.rooms.filter(
		func(room: Dictionary) -> bool: return room.name not in names
	)
	next.data.links = next.links.filter(
		func(link: Dictionary) -> bool: return not link.rooms.any(names.has)
	)
	for end: String in ["start", "exit"]:
		if data.get(end) in names:
			next.data.erase(end)
	return next


func with_name(room: int, new_name: String) -> RefCounted:
	var old: String = rooms[room].name
	var next := _copy()
	next.rooms[room].name = new_name
	for link: Dictionary in next.links:
		if old in link.rooms:
			link.rooms[link.rooms.find(old)] = new_name
	for end: String in ["start", "exit"]:
		if data.get(end) == old:
			next.data[end] = new_name
	return next


## Sets a key of a room or a link, or with no [param list] of the plan. An empty value removes it.
func with_value(key: String, value: Variant, list := "", index := 0) -> RefCounted:
	var next := _copy()
	_put(next.data[list][index] if list else next.data, key, value)
	return next


func with_positions(positions: PackedVector2Array) -> RefCounted:
	var next := _copy()
	for room in positions.size():
		next.rooms[room].at = [roundi(positions[room].x), roundi(positions[room].y)]
	return next


## One room, link or shape a line, so that version control shows each change as one.
func to_text() -> String:
	var entries := PackedStringArray()
	for key: String in data:
		var value: Variant = data[key]
		var lines := PackedStringArray()
		if value is Dictionary:
			for shape: String in value:
				lines.append("%s: %s" % [_json(shape), _json(value[shape])])
		elif value is Array:
			for part: Dictionary in value:
				lines.append(_json(part.rooms if key == "links" and part.size() == 1 else part))
		var brackets := "{}" if value is Dictionary else "[]"
		var block := "%s\n\t\t%s\n\t%s" % [brackets[0], ",\n\t\t".join(lines), brackets[1]]
		entries.append("\t%s: %s" % [_json(key), block if lines else _json(value)])
	return "{\n%s\n}\n" % ",\n".join(entries)


func _copy() -> RefCounted:
	return get_script().new(data)


static func _put(record: Dictionary, key: String, value: Variant) -> void:
	if value or value is bool:
		record[key] = value
	else:
		record.erase(key)


static func _json(value: Variant) -> String:
	return JSON.stringify(value, "", false)
