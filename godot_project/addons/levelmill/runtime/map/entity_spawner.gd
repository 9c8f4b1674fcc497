extends Node2D
## The nodes of a level's doors, objects, actors and exit, and of cells whose look is a node.
##
## Each is named for its record or its cell, so that equal levels give equal node paths.

const _Brush := preload("../skin/brush.gd")
const _DoorAccess := preload("../play/door_access.gd")
const _Palette := preload("../skin/palette.gd")
const _Placeholder := preload("../skin/placeholder.gd")
const _Players := preload("../play/players.gd")

const SETUP_METHOD := &"_levelmill_setup"

var door_access: _DoorAccess
## For the editor, where scripts don't run: takes a new node and its spot, and gives one to use.
var set_up: Callable

var _map: Node2D
var _level: LevelmillLevel
var _palette: _Palette
var _salt: int
## Loaded late, since its script refers back to the map.
var _person_scene: PackedScene
var _of_record: Dictionary[LevelmillRecord, int] = {}
## Instance ids, not nodes: the game may free a node whenever it likes.
var _of_cell: Dictionary[Vector2i, PackedInt64Array] = {}
## Rugs and the like, which lie under everything that is sorted.
var _flat := Node2D.new()


func _init() -> void:
	name = "Things"
	_flat.name = "Flat"
	add_child(_flat)


func begin(map: Node2D, level: LevelmillLevel, palette: _Palette) -> void:
	_map = map
	_level = level
	_palette = palette
	door_access = _DoorAccess.new(map, level)
	_salt = _Brush.salt_of(level.seed)
	y_sort_enabled = palette.skin.y_sort
	_flat.position.y = minf((palette.reader.grid * Rect2(Vector2.ZERO, level.size)).position.y, 0)


static func cells_of(record: LevelmillRecord) -> Rect2i:
	if record is LevelmillActor:
		return Rect2i(record.cell, Vector2i.ONE)
	return record.get("rect")


func show_record(record: LevelmillRecord) -> void:
	var is_gone: bool = record is LevelmillActor and record.data.get("removed", false)
	if not (is_gone or (record is LevelmillObject and record.removed)):
		var node := _show(record.get("kind"), _name_of(record), cells_of(record), record)
		if node:
			_of_record[record] = node.get_instance_id()
		if _hides_a_key(record) and not (node and node.has_method("use")):
			_show("hidden_key", _name_of(record) + "Key", cells_of(record), record)


## An area needs no look. If the skin has `area.NAME`, it gets that.
func show_area(area: LevelmillArea) -> void:
	var look := _palette.look_of("area." + area.name)
	var node := _show("area." + area.name, _name_of(area), area.rect, area) if look else null
	if node:
		_of_record[area] = node.get_instance_id()


## The exit needs no look, and gets none where it is a door.
func show_exit() -> void:
	var exit := _level.exit
	if _level.has_cell(exit) and _palette.look_of("exit") and not _level.get_door_at(exit):
		_show("exit", "Exit", Rect2i(exit, Vector2i.ONE), null, true)


## Makes the nodes of these cells anew.
func show_cells(window: Rect2i) -> void:
	if window.size == Vector2i.ONE:
		for id: int in _of_cell.get(window.position, PackedInt64Array()):
			_discard(id)
		_of_cell.erase(window.position)
		_hide_if_walled_up(window.position)
	for layer in _level.layers:
		var legend := _level.layers[layer].legend
		for legend_index in legend.size():
			var look := _palette.look_of(legend[legend_index])
			if look and look.is_made_of_nodes():
				_show_cells_named(layer, legend_index, window)


func get_node_of(record: LevelmillRecord) -> Node2D:
	return instance_from_id(_of_record.get(record, 0))


func remove(record: LevelmillRecord) -> void:
	_discard(_of_record.get(record, 0))
	_of_record.erase(record)


static func _name_of(record: LevelmillRecord) -> String:
	if record is LevelmillDoor:
		return "Door%d" % record.id
	if record is LevelmillObject:
		return "Object%d" % record.id
	return ("Actor%d" if record is LevelmillActor else "Area%d") % record.id


## A container with a key in it gets the look `hidden_key` on top, if the skin has that.
func _hides_a_key(record: LevelmillRecord) -> bool:
	if not (record is LevelmillObject and record.gives and _palette.look_of("hidden_key")):
		return false
	return _level.locks.any(
		func(lock: LevelmillLock) -> bool: return Array(lock.needs).any(Array(record.gives).has)
	)


func _hide_if_walled_up(cell: Vector2i) -> void:
	for door in _level.doors:
		if cell in door.cells and get_node_of(door):
			get_node_of(door).visible = door.cells.any(_level.is_walkable)


func _show_cells_named(layer_name: String, legend_index: int, window: Rect2i) -> void:
	var layer := _level.layers[layer_name]
	for y in range(window.position.y, window.end.y):
		var row := layer.cells.slice(y * _level.size.x, y * _level.size.x + window.end.x)
		var x := row.find(legend_index, window.position.x)
		while x >= 0:
			var node_name := "Cell_%s_%d_%d" % [layer_name, x, y]
			var node := _show(layer.legend[legend_index], node_name, Rect2i(x, y, 1, 1), null)
			_of_cell.get_or_add(Vector2i(x, y), PackedInt64Array()).append(node.get_instance_id())
			x = row.find(legend_index, x + 1)


func _show(
	level_name: String, node_name: String, rect: Rect2i, record: LevelmillRecord, flat := false
) -> Node2D:
	var grid := _palette.reader.grid
	var spot := LevelmillSpot.new()
	spot.name = level_name
	spot.rect = rect
	spot.pixels = (grid * Rect2(rect)).size
	spot.record = record
	spot.tile_set = _palette.reader.tile_set
	var matches: bool = record is LevelmillObject and record.room >= 0
	matches = matches and level_name in _palette.skin.matching_kinds
	spot.roll = _Brush.roll(_salt, _level.rooms[record.room].center if matches else rect.position)
	if record is LevelmillDoor or record is LevelmillObject:
		spot.facing = record.get("facing")
	var node := _make(spot)
	if node:
		var parent := _flat if flat or (record and record.get("mount") == "flat") else self
		node.position += (
			grid * Rect2(rect).get_center() - (parent.position if parent == _flat else Vector2.ZERO)
		)
		node.name = node_name
		if record is LevelmillActor:
			_Players.mark_actor(node)
		else:
			_Players.mark_characters(node)
		if set_up:
			node = set_up.call(node, spot)
		elif node.has_method(SETUP_METHOD):
			node.call(SETUP_METHOD, _map, spot)
		parent.add_child(node, true)
	return node


func _make(spot: LevelmillSpot) -> Node2D:
	var look := _palette.look_of(spot.name)
	if look and look.get_script() == LevelmillLook:
		return null
	if not look and spot.record is LevelmillActor and spot.record.look:
		if not _person_scene:
			_person_scene = load(LevelmillPerson.SCENE_PATH)
		return _person_scene.instantiate()
	var node := look.make_node(spot) if look else null
	if node:
		return node
	if look:
		_palette.note_unmapped(
			spot.name, "It needs a tile, a picture or a scene with a Node2D root."
		)
	else:
		_palette.note_unmapped(spot.name)
	return _Placeholder.make_node(spot.name, spot.rect.size, _palette.reader.grid)


func _discard(instance_id: int) -> void:
	var node := instance_from_id(instance_id) as Node
	if node:
		node.name = "Removed%d" % instance_id  # its successor takes the name in this very frame
		node.queue_free()
