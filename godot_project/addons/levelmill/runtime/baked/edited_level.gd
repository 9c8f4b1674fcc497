extends RefCounted
## A baked level as its nodes now have it: the level that Python made, with the designer's edits.
##
## Records keep their ids. A copy gets a new one, and what was deleted stays in its list, removed.

const _CellEditor := preload("cell_editor.gd")
const _CellGeometry := preload("../map/cell_geometry.gd")
const _Fields := preload("../level/fields.gd")
const _FileErrors := preload("../files/file_errors.gd")
const _Packer := preload("../msgpack/packer.gd")
const _Stored := preload("stored.gd")
const _TileReader := preload("tile_reader.gd")

const DAMAGED := "The data of the baked level '%s' is damaged. Bake it again."
const LISTS: Array[String] = ["doors", "objects", "actors"]
## Those that the scene keeps, whatever becomes of its skin.
const SKIN_SETTINGS: Array[String] = [
	"collision",
	"collision_layer",
	"clearance",
	"closed_edges",
	"sensor_mask",
	"navigation_layers",
	"agent_radius"
]
const CHECKSUM_BYTES := 32

var root: Node2D
## It has an error if the scene's data is damaged.
var level: LevelmillLevel
## It has only the `SKIN_SETTINGS`.
var skin := LevelmillSkin.new()
## Empty if the skin had no file.
var skin_path := ""
var tiles_collide := false
## In side view, the platforms and slopes whose tiles have collision of their own.
var tiled_names := PackedStringArray()
## Of the level before any edit.
var baked_hash: String
## From the cells that it was baked in to the root's pixels.
var grid: Transform2D
## Which of those is the level's first cell. It is zero unless floor was painted beyond the edge.
var origin := Vector2i.ZERO
## What blocks outside the level, in the cells that it was baked in.
var strays: Array[Rect2] = []
## The things to set up, each with its `rect` in the level and its `record`, which may be null.
var things: Dictionary[Node2D, Dictionary] = {}
## Those of them that the designer copied or pasted.
var copies: Array[Node2D] = []

var _wire: Dictionary
var _cells: _CellEditor
## By thing, the list and the id of its record.
var _ids: Dictionary[Node2D, Array] = {}
var _deleted: Array[Array] = []


func _init(baked: Node2D) -> void:
	root = baked
	var stored := _Stored.read(root, _Stored.LEVEL)
	if not stored.has_all(["wire", "grid", "skin", "skin_path", "tiles", "tiles_collide"]):
		level = LevelmillLevel.from_reply({}, LevelmillError.new("damaged", DAMAGED % root.name))
		return
	_wire = stored.wire
	baked_hash = _Stored.short_hash(_wire.records_hash)
	grid = stored.grid
	skin_path = stored.skin_path
	tiles_collide = stored.tiles_collide
	tiled_names = stored.get("tiled_names", tiled_names)
	for setting: String in stored.skin:
		skin.set(setting, stored.skin[setting])

	var as_baked := var_to_bytes(_wire)
	var tiles := _TileReader.new(root, grid)
	_cells = _CellEditor.new(_wire)
	if stored.tiles.has("tops"):
		_cells.repaint(tiles.find_repainted(stored.tiles))
	else:
		_cells.apply(tiles.find_changes(stored.tiles), tiles.examples)
	origin = _cells.bounds.position
	strays = _cells.strays
	var nodes := _Stored.parts_of(root).filter(
		func(node: Node) -> bool: return node.has_meta(_Stored.SPOT)
	)
	for list in LISTS:
		_read_list(list, nodes.filter(_is_in.bind(list)))
	_read_ends(nodes)
	_follow_with_walkthrough()
	_make_level(var_to_bytes(_wire) != as_baked)
	for node: Node2D in nodes:
		_list_thing(node)


## From the level's own cells to the root's pixels.
func get_level_grid() -> Transform2D:
	return grid.translated_local(origin)


func _is_in(node: Node2D, list: String) -> bool:
	return node.get_meta(_Stored.SPOT).list == list


func _is_ours(node: Node2D) -> bool:
	return node.get_meta(_Stored.SPOT).level == baked_hash


func _rect_of(node: Node2D) -> Rect2i:
	var rect := _Stored.cells_of(node, root, grid)
	return Rect2i(rect.position - origin, rect.size)


func _is_inside(rect: Rect2i) -> bool:
	return Rect2i(Vector2i.ZERO, _cells.bounds.size).encloses(rect)


func _has_moved(node: Node2D) -> bool:
	return _Stored.cells_of(node, root, grid) != node.get_meta(_Stored.SPOT).rect


func _read_list(list: String, nodes: Array) -> void:
	var baked: Array = _wire[list].duplicate(true)
	var inside := nodes.filter(func(node: Node2D) -> bool: return _is_inside(_rect_of(node)))
	for node: Node2D in nodes:
		var spot: Dictionary = node.get_meta(_Stored.SPOT)
		if spot.blocks and not _is_inside(_rect_of(node)):
			var moved: Vector2 = _Stored.transform_in(root, node).origin - spot.at
			var corner := Vector2(spot.rect.position) + grid.affine_inverse().basis_xform(moved)
			strays.append(Rect2(corner, spot.rect.size))
	# The node that kept its name keeps the id, wherever its copies lie in the tree.
	var originals := {}
	for node: Node2D in inside.filter(_is_ours):
		var spot: Dictionary = node.get_meta(_Stored.SPOT)
		if node.name == spot.name or not originals.has(spot.id):
			originals[spot.id] = node
	for node: Node2D in inside:
		var id: int = node.get_meta(_Stored.SPOT).id
		var record := _record_of(node, baked[id].duplicate(true) if _is_ours(node) else {})
		if originals.get(id) != node:
			id = _wire[list].size()
			_wire[list].append({})
		elif list == "objects" and record.kind.begins_with("stairs"):
			_carry_ends(baked[id], record)
		record.id = id
		_wire[list][id] = record
		_ids[node] = [list, id]
		if id >= baked.size():
			copies.append(node)
	for id in baked.size():
		if not originals.has(id):
			_delete(list, _wire[list][id])


## [param record] is the one that it was baked from, or empty.
func _record_of(node: Node2D, record: Dictionary) -> Dictionary:
	var spot: Dictionary = node.get_meta(_Stored.SPOT)
	var moved := _rect_of(node).position - (spot.rect.position as Vector2i) + origin
	var is_pasted := record.is_empty()
	if is_pasted:
		record = _blank_for(node, spot)
	if node.has_meta("data") or record.get("data"):
		var data: Dictionary = node.get_meta("data", {}).duplicate(true)
		_CellEditor.shift_data(data, -origin)
		if data != record.get("data"):
			record.data = data
	_CellEditor.shift(record, moved)
	if spot.list == "objects":
		record.gives = Array(node.get_meta("gives", []))
	if spot.list == "doors":
		record.lock = _lock_for(node, record.get("lock"))
	if moved or is_pasted:
		_find_rooms(record, _rect_of(node))
	return record


func _blank_for(node: Node2D, spot: Dictionary) -> Dictionary:
	var rect := Rect2i(spot.rect.position - origin, spot.rect.size)
	var record := _Fields.BLANK.duplicate(true)
	record.kind = node.get_meta("kind", "")
	record.cell = [rect.position.x, rect.position.y]
	record.size = [rect.size.x, rect.size.y]
	record.facing = LevelmillRecord.FACINGS.find_key(node.get_meta("facing", Vector2i.DOWN))
	record.blocks = spot.blocks
	record.mount = spot.mount
	if spot.list == "doors":
		record.rooms = [-1, -1]
		for cell in _CellGeometry.cells_in(rect):
			record.cells.append([cell.x, cell.y])
	return record


func _find_rooms(record: Dictionary, rect: Rect2i) -> void:
	if record.get("cells"):
		var way: Vector2i = LevelmillRecord.FACINGS[record.facing]
		var far := (rect.size - Vector2i.ONE) * way.abs()
		var ends := [rect.position - way.abs(), rect.position + far + way.abs()]
		record.rooms = ends.map(_cells.get_room_at)
		if way != way.abs():
			record.rooms.reverse()
	else:
		record.room = _cells.get_room_at(rect.position)


## The door's own lock, or a new one if its metadata now asks for something else.
func _lock_for(node: Node2D, own: Variant) -> Variant:
	var needs := Array(node.get_meta("needs", []))
	if needs.is_empty():
		return own if own != null and _wire.locks[own].needs.is_empty() else null
	var lock: Dictionary = {"role": "progress", "kind": "key"} if own == null else _wire.locks[own]
	var wanted := {"needs": needs, "consumes": node.get_meta("consumes", false)}
	if lock.merged(wanted, true) == lock:
		return own
	_wire.locks.append(lock.merged(wanted, true).merged({"id": _wire.locks.size()}, true))
	return _wire.locks.size() - 1


func _delete(list: String, record: Dictionary) -> void:
	if list == "doors":
		record.merge({"lock": null, "kind": "archway"}, true)
	elif list == "actors":
		record.get_or_add("data", {})["removed"] = true
	else:
		record.merge({"blocks": false, "gives": [], "items": []}, true)
	_deleted.append([list, record.id])


## Stairs that are the start or the exit take it along.
func _carry_ends(baked: Dictionary, stairs: Dictionary) -> void:
	var was := LevelmillRecord.rect_from(baked.cell + baked.size)
	for end: String in ["start", "exit"]:
		if _wire[end] != null and was.has_point(LevelmillRecord.point_from(_wire[end])):
			var moved := LevelmillRecord.point_from(stairs.cell) - was.position
			_wire[end] = _CellEditor.shifted(_wire[end], moved)


## Each has a marker, and may have a look. Dragging either moves it.
func _read_ends(nodes: Array) -> void:
	for end: String in ["start", "exit"]:
		var own := nodes.filter(_is_in.bind(end)).filter(_is_ours)
		var moved := own.filter(_has_moved)
		if moved:
			_wire[end] = [_rect_of(moved[0]).position.x, _rect_of(moved[0]).position.y]
		elif own.is_empty() and end == "exit":
			_wire.exit = null


func _follow_with_walkthrough() -> void:
	var moves := []
	for move: Dictionary in _wire.walkthrough:
		var list: String = {"take": "objects", "open": "doors"}.get(move.action, "")
		var id: Variant = move.get("object" if list == "objects" else "door")
		var node: Variant = _ids.find_key([list, id])
		if node and _has_moved(node):
			move.cell = [_rect_of(node).position.x, _rect_of(node).position.y]
		elif move.action == "exit":
			move.cell = _wire.exit
		if move.cell != null and [list, id] not in _deleted:
			moves.append(move)
	_wire.walkthrough = moves


## An edited level gets hashes of its own, so that a memory takes it for a new version.
func _make_level(is_edited: bool) -> void:
	if is_edited:
		_wire.records_hash = _FileErrors.sha256_of(var_to_bytes(_wire)).hex_encode()
		_wire.erase("hash")
		_wire.erase("route")
	_wire.baked_in = _find_address()
	var blank := PackedByteArray()
	blank.resize(CHECKSUM_BYTES)
	var body := _Packer.new().pack(_wire.merged({"checksum": blank})).slice(0, -CHECKSUM_BYTES)
	_wire.packed = body + _FileErrors.sha256_of(body)
	level = LevelmillLevel.from_reply(_wire, null)
	for each in _deleted:
		if each[0] == "objects":
			level.objects[each[1]].removed = true
	for move in level.walkthrough:
		move.cell = level.find_free_cell(move.cell)


## What tells it from other bakes of its request. With no file, only its edits can.
func _find_address() -> String:
	var scene := root if root.scene_file_path or not root.owner else root.owner
	if not scene.scene_file_path:
		return "#" + _Stored.short_hash(_wire.records_hash)
	return "%s#%s" % [scene.scene_file_path, scene.get_path_to(root)]


func _list_thing(node: Node2D) -> void:
	var spot: Dictionary = node.get_meta(_Stored.SPOT)
	var record: LevelmillRecord
	if _ids.has(node):
		record = level.get(spot.list)[_ids[node][1]]
		if not _is_ours(node) and (record.data.has("puzzle") or record.data.has("parts")):
			return  # the rest of its puzzle is in another level
	elif spot.list in LISTS or not (_is_ours(node) or spot.list == "cells"):
		return
	elif spot.list == "areas":
		record = level.areas[spot.id]
	elif spot.list == "on_objects":
		record = level.objects[spot.id]
	things[node] = {"rect": _rect_of(node), "record": record}
