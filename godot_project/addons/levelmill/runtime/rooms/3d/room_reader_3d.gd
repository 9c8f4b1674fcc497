extends RefCounted
## Describes one 3D room as a `Drawing` of Python's importers/drawing.py: floor and wall tiles in a
## layer that is not drawn, and marks.

const _CollisionProbe := preload("collision_probe.gd")
const _FloorScan := preload("floor_scan.gd")
const _Opening := preload("opening.gd")
const _ScriptlessScene := preload("../scriptless_scene.gd")

const NO_COLLISION := (
	"it has no collision to read its floor from. Give its meshes StaticBody3Ds with shapes, its "
	+ "GridMap's items shapes, or its CSG nodes Use Collision. A body with a script does not count."
)
const NO_FLOOR := "its collision has no floor that a body can stand on. Give the floor a shape too."
const NO_DOOR := (
	"it has no door. Put a LevelmillMarker3D in each doorway, or a Marker3D whose name or group "
	+ "is Door."
)
const BAD_CELL_SIZE := "its metadata cell_size is %s. Give it metres, from 0.1 to 100."
const TOO_LARGE := "its collision is %d cells across, and the most is %d. Raise its cell_size."
const BLOCKED := (
	"%s: The door %s is blocked by %s. Remove that, or name it Plug to have it only while the door "
	+ "is unused."
)
const ASTRAY := "%s: The door %s is left out: it is in no opening of the outer wall."
const MAX_CELLS := 256
## In cells, from a door's node to its opening.
const REACH := 2.0
## Where a door has no jambs, and says no width.
const DOOR_WIDTH := 2
const FACINGS := ["north", "east", "south", "west"]
## By a word of a plain marker's name or group.
const ROLES := {
	"door": "connector",
	"connector": "connector",
	"start": "start",
	"player": "start",
	"portal": "portal",
	"spawn": "spawn_area",
	"slot": "slot",
}
const PLUGS := ["plug", "seal", "blocker"]

var _room: Node
var _scriptless: _ScriptlessScene
var _nodes: Array[Node]
## They are left out of the collision.
var _plugs: Array[Node]
var _probe: _CollisionProbe
var _scan: _FloorScan
var _openings: Array[_Opening] = []
var _drawing: Dictionary


func _init(room: Node, scriptless: _ScriptlessScene) -> void:
	_room = room
	_scriptless = scriptless
	_nodes = room.find_children("*", "Node3D", true, false)
	_plugs = _nodes.filter(_is_plug)


## Those with the metadata `levelmill_room`, or else the whole scene. None in a 2D scene.
static func rooms_in(root: Node) -> Array:
	var nodes := root.find_children("*", "Node3D", true, false)
	var declared := nodes.filter(
		func(each: Node) -> bool: return each.get_meta("levelmill_room", false)
	)
	return declared if declared else [root] if root is Node3D else []


func describe(path: String, root: Node) -> Dictionary:
	var node := str(root.get_path_to(_room))
	var stem := path.get_file().get_basename()
	_drawing = {
		"name": stem if _room == root else stem + "/" + node,
		"origin": path if _room == root else "%s, node %s" % [path, node],
		"properties": _scriptless.properties_of(_room),
		"layers": [],
		"warnings": [],
	}
	_drawing.fault = _scan_room()
	if _drawing.fault:
		return _drawing
	_drawing.marks = _nodes.map(_mark_of).filter(
		func(mark: Dictionary) -> bool: return not mark.is_empty()
	)
	if _drawing.marks.is_empty():
		_drawing.fault = "\n".join(_drawing.warnings) if _drawing.warnings else NO_DOOR
	for plug in _plugs:
		for opening: _Opening in _openings_near(plug).slice(0, 1):
			opening.plugs.append(plug)
	var openings := _openings.map(
		func(each: _Opening) -> Dictionary: return each.describe(_probe, _room)
	)
	_drawing.layers = [_layer()]
	var in_3d := {
		"cell_size": _scan.cell_size,
		"floor": _scan.floor_y,
		"height": _probe.bounds.size.y,
		"openings": openings
	}
	_drawing.scene = _ScriptlessScene.plain(
		{"path": path, "node": node, "origin": _scan.origin, "in_3d": in_3d}
	)
	return _drawing


## Returns the fault, if there is one.
func _scan_room() -> String:
	var metres: Variant = _drawing.properties.get("cell_size", _usual_cell_size())
	if not (metres is float or metres is int) or metres < 0.1 or metres > 100:
		return BAD_CELL_SIZE % str(metres)
	_probe = _CollisionProbe.new(_room, _scriptless, _plugs)
	if _probe.boxes.is_empty():
		return NO_COLLISION
	var across: float = maxf(_probe.bounds.size.x, _probe.bounds.size.z) / metres
	if across > MAX_CELLS:
		return TOO_LARGE % [across, MAX_CELLS]
	var doors := _nodes.filter(func(each: Node) -> bool: return _role_of(each) == "connector")
	_scan = _FloorScan.new(
		_probe, metres, doors.map(func(door: Node) -> float: return _position_of(door).y)
	)
	_find_openings()
	var at_openings := _plugs.filter(
		func(plug: Node) -> bool: return not _openings_near(plug).is_empty()
	)
	if at_openings.size() < _plugs.size():  # the others always stay, so they are walls
		_plugs = at_openings
		return _scan_room()
	return "" if true in _scan.cells.values() else NO_FLOOR


## About a metre, so that a GridMap's cells are whole numbers of them.
func _usual_cell_size() -> float:
	for grid: GridMap in ([_room] + _nodes).filter(
		func(each: Node) -> bool: return each is GridMap
	):
		var metres := (
			grid.cell_size.x * _CollisionProbe.transform_within(grid, _room).basis.x.length()
		)
		return snappedf(metres / roundf(metres) if metres >= 1 else 1.0, 0.0001)
	return 1.0


func _find_openings() -> void:
	_openings.clear()
	for side in _FloorScan.SIDES:
		var before := Vector2i(side.y, side.x).abs() * -1
		for cell in _scan.cells:
			if _Opening.is_on(_scan, cell, side) and not _Opening.is_on(_scan, cell + before, side):
				_openings.append(_Opening.new(_scan, cell, side))


## The nearest first.
func _openings_near(node: Node) -> Array[_Opening]:
	var at := _scan.to_cells(_position_of(node))
	var near := _openings.filter(func(each: _Opening) -> bool: return each.distance_to(at) <= REACH)
	near.sort_custom(
		func(one: _Opening, other: _Opening) -> bool:
			return one.distance_to(at) < other.distance_to(at)
	)
	return near


## A passage through a thick wall is drawn shut, so that nothing is put where a seal may stand.
func _layer() -> Dictionary:
	for opening in _openings:
		for cell in opening.passage:
			_scan.cells[cell] = false
	var rows := PackedInt32Array()
	_scan.cells.sort()
	for cell in _scan.cells:
		rows.append_array([cell.x, cell.y, 0, int(_scan.is_solid(cell)), 0, 0])
	return {
		"name": "collision_3d",
		"style": null,
		"tiles": Marshalls.raw_to_base64(rows.to_byte_array()),
		"traits": [{"tile": [0, 1, 0, 0], "physics": true, "collision": "full"}],
	}


## Empty for a part of the room's building, which no rule of a set need see.
func _mark_of(node: Node3D) -> Dictionary:
	var role := _role_of(node)
	var groups := _groups_of(node)
	var is_bare := node.get_class() == "Node3D" and node.get_child_count() == 0
	if not (
		role
		or groups
		or is_bare
		or node is Marker3D
		or node is Area3D
		or _scriptless.has_script(node)
	):
		return {}
	var at := _scan.to_cells(_position_of(node))
	var mark := {
		"name": str(node.name),
		"type": role if role else _scriptless.type_of(node),
		"parent": str(node.get_parent().name),
		"origin": str(_room.get_path_to(node)),
		"properties": _scriptless.properties_of(node),
		"shape": "point",
		"points": [at],
	}
	for group: String in groups:
		mark.properties[group] = mark.properties.get(group, true)
	if role == "connector":
		mark = _as_door(mark, node)
	elif role in ["spawn_area", "slot"]:
		var size: Variant = mark.properties.get("size")
		var half: Vector2 = (
			(Vector2(size[0], size[1]) if size is Array and size.size() == 2 else Vector2.ONE) / 2
		)
		var front := _CollisionProbe.transform_within(node, _room).basis.z
		mark.merge({"shape": "rectangle", "points": [at - half, at + half]}, true)
		mark.properties.facing = FACINGS[posmod(
			roundi(Vector2.UP.angle_to(Vector2(front.x, front.z)) / PI * 2), 4
		)]
	return _ScriptlessScene.plain(mark)


## It covers the nearest opening, whichever way its node is turned.
func _as_door(mark: Dictionary, node: Node3D) -> Dictionary:
	var near := _openings_near(node)
	if near.is_empty():
		if node is Marker3D:  # any other node may be a door inside the room
			_warn_of_door(mark)
		return {}
	var width: Variant = mark.properties.get("width", 0)
	var cells: int = width if width is int or width is float else 0
	var part := near[0].part_at(
		mark.points[0], cells if cells or near[0].has_jambs() else DOOR_WIDTH
	)
	if _scriptless.has_script(node) and not node.has_method("get_mark_type"):
		near[0].doors.append(node)
	elif node is Marker3D:
		near[0].doors.append_array(
			node.get_children().filter(func(each: Node) -> bool: return not _is_plug(each))
		)
	var type: Variant = mark.properties.get("type")
	var properties := {
		"facing": FACINGS[_FloorScan.SIDES.find(near[0].side)],
		"type": type if type is String else ""
	}
	return mark.merged(
		{"shape": "rectangle", "points": [part.position, part.end], "properties": properties}, true
	)


func _warn_of_door(mark: Dictionary) -> void:
	var obstacle := _scan.find_obstacle(Rect2(mark.points[0], Vector2.ZERO).grow(0.6))
	var names := [_drawing.origin, mark.origin]
	_drawing.warnings.append(
		BLOCKED % (names + [_room.get_path_to(obstacle)]) if obstacle else ASTRAY % names
	)


## A Marker3D can be anything. Another node can only be a door, and then its name must begin so.
func _role_of(node: Node) -> String:
	if node.has_method("get_mark_type"):
		return node.call("get_mark_type")
	var words := _words_of(node)
	if node is not Marker3D:
		var is_door := (
			_words_in(node.name).slice(0, 1) == ["door"]
			or "door" in _groups_of(node).map(_singular)
		)
		var is_folder := node.get_children().any(
			func(each: Node) -> bool: return _role_of(each) == "connector"
		)
		return "connector" if is_door and not (is_folder or _is_plug(node)) else ""
	var roles := ROLES.keys().filter(words.map(_singular).has)
	return ROLES[roles[0]] if roles and not _is_plug(node) else ""


## So is the leaf that a kit's doorway comes with, unless a script may open it.
func _is_plug(node: Node) -> bool:
	var is_part := node is MeshInstance3D and node.get_parent() is MeshInstance3D
	var is_leaf := is_part and _words_in(node.name).slice(-1) == ["door"]
	var above := node
	while is_leaf and above != _room:
		is_leaf = not _scriptless.has_script(above)
		above = above.get_parent()
	return is_leaf or PLUGS.any(_words_of(node).has)


func _position_of(node: Node) -> Vector3:
	return _CollisionProbe.transform_within(node, _room).origin


static func _words_of(node: Node) -> Array:
	return _words_in(" ".join([node.name] + _groups_of(node)))


static func _words_in(text: String) -> Array:
	var found := RegEx.create_from_string("[a-z]+").search_all(text.to_snake_case())
	return found.map(func(each: RegExMatch) -> String: return each.get_string())


static func _groups_of(node: Node) -> Array:
	return Array(PackedStringArray(node.get_groups())).filter(
		func(each: String) -> bool: return not each.begins_with("_")
	)


static func _singular(word: String) -> String:
	return word.to_lower().trim_suffix("s")
