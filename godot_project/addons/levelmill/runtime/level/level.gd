# gdlint:ignore=max-public-methods
class_name LevelmillLevel
extends LevelmillResult
## A level as data. A [LevelmillMap] shows it, and follows changes made here.

## A cell's name, or whether it can be walked, has changed.
signal cell_changed(cell: Vector2i)
## See [method remove_object].
signal object_removed(object: LevelmillObject)
## In co-op, these fields of a record have changed, here or on another peer; or it was "added" or
## "erased". The record is null for the level's own fields. Emit it to have an edit sent at once.
signal record_changed(record: LevelmillRecord, fields: PackedStringArray)

const _CellGeometry := preload("../map/cell_geometry.gd")
const _ArtLayer := preload("../rooms/art_layer.gd")
const _Changes := preload("../play/changes.gd")
const _Snapshot := preload("snapshot.gd")
const _PlainLevel := preload("../map/plain_level.gd")
const _Terrain := preload("../side_view/terrain.gd")
const _Reader := preload("level_reader.gd")
## The [member exit] of a level that has none.
const NO_EXIT := Vector2i(-1, -1)
const SIDES: Array[Vector2i] = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]

## What asks for this level again.
var ref: LevelmillLevelRef
## Whatever else the generators recorded.
var data := {}

## In cells.
var size := Vector2i.ZERO
## The cell where the player starts.
var start := Vector2i.ZERO
## The cell where the player leaves, or [constant NO_EXIT].
var exit := NO_EXIT
## By name, in drawing order.
var layers: Dictionary[String, LevelmillLayer] = {}
## Indexed by id, as is each list below. [method get_room_at] finds one by a cell.
var rooms: Array[LevelmillRoom] = []
## Every passage, with or without a lock. [method get_door_at] finds one by a cell.
var doors: Array[LevelmillDoor] = []
## What the locked doors need. Several doors may share one.
var locks: Array[LevelmillLock] = []
## Furniture, keys, traps and all else that stands still, including what was removed.
var objects: Array[LevelmillObject] = []
## The people and enemies, each on the cell where it starts.
var actors: Array[LevelmillActor] = []
## Named parts of the level, such as where enemies may spawn.
var areas: Array[LevelmillArea] = []
## The places that rooms offer for gameplay objects.
var slots: Array[LevelmillSlot] = []
## One way through the level, if its recipe has the step `route` or `locks`.
var walkthrough: Array[LevelmillMove] = []
## What the player holds and has opened. It lasts as long as this level does.
var journey: LevelmillJourney
## How the progress that a [LevelmillMemory] or the journey last restored fits this level.
var fit: LevelmillFit:
	get:
		return journey.fit if journey else LevelmillFit.new()
## The houses of a town, each with a ref to its inside. Empty in other levels.
var buildings: Array[LevelmillBuilding] = []
## Where each painted piece lies.
var placements: Array[LevelmillPlacement] = []
## The painted pieces' own tiles, in drawing order. For the add-on's own use.
var art: Array[_ArtLayer] = []
## "cells" for a top-down level, "side_view" for one that is proved against a jump, or "doors" for
## side-view rooms that are proved by their doors alone.
var proof := "cells"
## The settings of the movement that it was proved for. Those at their defaults may be left out.
var movement_settings := {}
## In side view, every figure of that movement, in cells and seconds: `gravity`, `jump_speed`,
## `run_speed`, the body's `width` and `height`, and more. Empty in other levels.
var physics := {}
## In side view, the proof's moves from the start to the exit. Empty in an edited bake.
var route: Array[LevelmillSideMove] = []
## In side view, the collision that does not fill its cells. For the add-on's own use.
var shapes := []
## The side, in cells, of the square that the proof moved.
var player_width := 1
## The rows of wall above every floor cell.
var wall_height := 1
## The cells across a wall between two floors that lie side by side.
var wall_width := 1
## The name that continues beyond the level's edge, or "".
var outside := ""
## The layer that [member outside] is on.
var outside_layer := ""

## Row by row, 1 where the terrain can be walked with every door open.
var walkable := PackedByteArray()
## Row by row, 1 where it is walkable and no blocking object stands.
var passable := PackedByteArray()
## Row by row, the room id on a room's floor and -1 elsewhere.
var room_at := PackedInt32Array()
## The hash of all but the grids, as Python made them. For the add-on's own use.
var records_hash := ""
## What [method content_hash] gave before any change. For the add-on's own use.
var hash_as_made := ""
## For a baked level, its scene's file and node, as `FILE#NODE`. For the add-on's own use.
var baked_in := ""
## A copy from before any change. For the add-on's own use.
var as_made: _Snapshot
## The copy that a [LevelmillMemory] compares it with. For the add-on's own use.
var tracked_from: _Snapshot
## In a level with art, what [method get_grids] gave before any change. For the add-on's own use.
var grids_as_painted: Array[PackedByteArray] = []
## The cells that [method set_cell] has touched. For the add-on's own use.
var changed_cells: Dictionary[Vector2i, bool] = {}


## For the add-on's own use.
static func from_reply(wire: Dictionary, failure: LevelmillError) -> LevelmillLevel:
	return _Reader.from_reply(wire, failure)


## Opens a level that [method save_file] or `levelmill generate -o FILE.level` saved, without
## Python. Never returns null.
static func load_file(path: String) -> LevelmillLevel:
	return _Reader.from_file(path)


## Saves it with all that the game has changed in it. Returns null, or else why not.
func save_file(path: String) -> LevelmillError:
	return error if error else LevelmillSave.write(path, self)


## A copy as dictionaries, arrays and Godot's own values, with no object in it. It has this class's
## fields; each of `layers` is an array of rows of names, and `walkable`, `passable` and `room_at`
## are arrays of rows. Empty for a level that failed.
func to_dictionary() -> Dictionary:
	return {} if error else _PlainLevel.of(self)


## Whether bodies walk from cell to cell, and don't jump or fall. For the add-on's own use.
func is_top_down() -> bool:
	return proof == "cells"


## Whether it was proved against a jump.
func is_side_view() -> bool:
	return proof == "side_view" and not physics.is_empty()


## In side view, whether the cell can be climbed.
func is_ladder(cell: Vector2i) -> bool:
	return is_side_view() and _Terrain.named_flags(self, cell) & _Terrain.LADDER != 0


## In side view, whether the cell launches whoever stands there.
func is_spring(cell: Vector2i) -> bool:
	return is_side_view() and _Terrain.named_flags(self, cell) & _Terrain.SPRING != 0


## In side view, whether the cell kills, as all below the level does.
func is_deadly(cell: Vector2i) -> bool:
	var is_named := _Terrain.named_flags(self, cell) & _Terrain.DEADLY != 0
	return is_side_view() and (is_named or cell.y >= size.y)


## Whether the cell lies within the level.
func has_cell(cell: Vector2i) -> bool:
	return Rect2i(Vector2i.ZERO, size).has_point(cell)


## By the terrain alone, with every door open. False outside the level.
func is_walkable(cell: Vector2i) -> bool:
	return has_cell(cell) and walkable[_index(cell)] == 1


## Whether a body can stand here: it is walkable, and no blocking object covers it.
func is_passable(cell: Vector2i) -> bool:
	return has_cell(cell) and passable[_index(cell)] == 1


## The name of a cell in one layer, or by default in the top layer that has one there.
func get_cell_name(cell: Vector2i, layer := "") -> String:
	var found := ""
	for each in layers:
		if has_cell(cell) and layer in ["", each] and layers[each].cells[_index(cell)] != 0:
			found = layers[each].legend[layers[each].cells[_index(cell)]]
	return found


## Null on walls, in doorways and outside.
func get_room_at(cell: Vector2i) -> LevelmillRoom:
	var id := room_at[_index(cell)] if has_cell(cell) else -1
	return rooms[id] if id >= 0 else null


## The nearest cell that a body can stand on, in the same room if [param near] is in one. A room's
## center, for one, is often under a table. With none in reach it gives [param near].
func find_free_cell(near: Vector2i, reach := 16) -> Vector2i:
	var room := get_room_at(near)
	var queue: Array[Vector2i] = [near]
	var seen: Dictionary[Vector2i, bool] = {near: true}
	for cell in queue:
		if is_passable(cell) and (not room or get_room_at(cell) == room):
			return cell
		for side in SIDES:
			if not seen.has(cell + side) and (cell + side).distance_to(near) <= reach:
				seen[cell + side] = true
				queue.append(cell + side)
	return near


## Where to put a player who should stand at [param cell], such as a saved one: there if a body can
## stand there, or else on the nearest cell that they can reach from the start. Once an update has
## changed the level (see [member fit]), a cell that they can't reach is given up too.
func nearest_walkable(cell: Vector2i) -> Vector2i:
	if is_passable(cell) and fit.state in [LevelmillFit.NEW, LevelmillFit.SAME]:
		return cell
	var unseen := passable.duplicate()
	for door in doors:
		for each: Vector2i in door.cells.filter(has_cell) if journey.is_locked(door) else []:
			unseen[_index(each)] = 0
	var queue: Array[Vector2i] = [find_free_cell(start)]
	var nearest := queue[0]
	for each in queue:
		if each == cell:
			return cell
		if each != exit and each.distance_squared_to(cell) < nearest.distance_squared_to(cell):
			nearest = each
		for side in SIDES:
			if has_cell(each + side) and unseen[_index(each + side)] == 1:
				unseen[_index(each + side)] = 0
				queue.append(each + side)
	return nearest


## Its floor, in reading order.
func get_room_cells(room: LevelmillRoom) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y in range(room.bounds.position.y, room.bounds.end.y):
		for x in range(room.bounds.position.x, room.bounds.end.x):
			if room_at[y * size.x + x] == room.id:
				cells.append(Vector2i(x, y))
	return cells


## Those whose kind is exactly this, in the order of their ids.
func get_rooms_of_kind(kind: String) -> Array[LevelmillRoom]:
	return rooms.filter(func(room: LevelmillRoom) -> bool: return room.kind == kind)


## Null for a room that is no painted piece.
func get_placement_of(room: LevelmillRoom) -> LevelmillPlacement:
	for placement in placements:
		if room and placement.room == room.id:
			return placement
	return null


## Each layer's cells, and then [member walkable]. For the add-on's own use.
func get_grids() -> Array[PackedByteArray]:
	var grids: Array[PackedByteArray] = []
	for layer: LevelmillLayer in layers.values():
		grids.append(layer.cells)
	grids.append(walkable)
	return grids


## Null where there is none.
func get_door_at(cell: Vector2i) -> LevelmillDoor:
	var index := doors.find_custom(func(door: LevelmillDoor) -> bool: return cell in door.cells)
	return doors[index] if index >= 0 and is_walkable(cell) else null


## The building whose front door this is, or null.
func get_building_behind(door: LevelmillDoor) -> LevelmillBuilding:
	for building in buildings:
		if door and building.door == door.id:
			return building
	return null


## Those that cover the cell and have not been removed.
func get_objects_at(cell: Vector2i) -> Array[LevelmillObject]:
	var found: Array[LevelmillObject] = []
	for object in objects:  # with no call for each, since a large town has 80,000
		if Rect2i(object.cell, object.size).has_point(cell) and not object.removed:
			found.append(object)
	return found


## Every area that holds the cell, since areas may overlap.
func get_areas_at(cell: Vector2i) -> Array[LevelmillArea]:
	return areas.filter(func(area: LevelmillArea) -> bool: return area.has_cell(cell))


## Gives a cell a new name in one layer ("" empties it) and says whether it can now be walked.
## Returns false, with an error in the log, if there is no such cell or layer.
func set_cell(cell: Vector2i, layer: String, cell_name: String, can_walk: bool) -> bool:
	if not (has_cell(cell) and layers.has(layer)):
		var known := [layer, cell, size, layers.keys()]
		push_error("Can't set '%s' at %s: the level is %s cells, with the layers %s." % known)
		return false
	var entry := layers[layer].find_or_add(cell_name)
	if entry < 0:
		push_error("Layer '%s' is at its limit of 255 names." % layer)
		return false
	layers[layer].cells[_index(cell)] = entry
	changed_cells[cell] = true
	if can_walk != is_walkable(cell):
		walkable[_index(cell)] = int(can_walk)
		_assign_room(cell)
		for object in get_objects_at(cell):
			if object.mount == "wall" and can_walk:
				remove_object(object)
	_refresh(cell)
	return true


## Takes an object out of the level, and frees the cells that it blocked.
func remove_object(object: LevelmillObject) -> void:
	if object.removed:
		return
	object.removed = true
	object_removed.emit(object)
	for cell in _CellGeometry.cells_in(_blocked_by(object)):
		_refresh(cell)


## [member passable], as the terrain and the objects now have it. For the add-on's own use.
func compute_passable() -> PackedByteArray:
	var free := walkable.duplicate()
	for object in objects:
		if object and object.blocks and not object.removed:
			var rect := _blocked_by(object)
			for y in range(rect.position.y, rect.end.y):
				for x in range(rect.position.x, rect.end.x):
					free[y * size.x + x] = 0
	return free


## 64 hex digits that are equal for equal levels, for peers to compare. It equals Python's
## `Level.content_hash()`, and follows every edit, and what the journey has taken and unlocked. What
## a player holds or has seen is their own, and no part of it.
func content_hash() -> String:
	var parts: Array[PackedByteArray] = [records_hash.to_utf8_buffer()]
	for layer in layers:
		var names := PackedStringArray([layer]) + layers[layer].legend
		parts.append_array(["\n".join(names).to_utf8_buffer(), layers[layer].cells])
	parts.append_array([walkable, room_at.to_byte_array()])
	for object in objects:
		if object.removed:
			parts.append(("-%d" % object.id).to_utf8_buffer())
	var edits := _Changes.new(as_made, self).found.filter(_is_unhashed) if as_made else []
	var progress := journey.get_taken_and_unlocked() if journey else [[], []]
	if edits or progress != [[], []]:
		parts.append(var_to_str([edits, progress]).to_utf8_buffer())
	var context := HashingContext.new()
	context.start(HashingContext.HASH_SHA256)
	for part in parts:
		if part:
			context.update(part)
	return context.finish().hex_encode()


func _to_string() -> String:
	if error:
		return "<LevelmillLevel that failed: %s>" % error
	return "<LevelmillLevel %s, seed %s, %dx%d cells>" % [recipe, seed, size.x, size.y]


## Whether the grids and the removed objects leave this change out of the hash.
func _is_unhashed(change: Dictionary) -> bool:
	if change.list == "rooms" and change.field == "bounds":
		return not (changed_cells and change.value.encloses(change.was))
	return (
		change.field not in ["legends", "removed"]
		and [change.list, change.field] != ["cells", "cell"]
	)


func _blocked_by(object: LevelmillObject) -> Rect2i:
	return (
		object.rect.abs().intersection(Rect2i(Vector2i.ZERO, size)) if object.blocks else Rect2i()
	)


## New floor joins the room beside it, unless it links two rooms, as a doorway does.
func _assign_room(cell: Vector2i) -> void:
	var beside := {}
	for side in SIDES:
		if get_room_at(cell + side):
			beside[get_room_at(cell + side)] = true
	room_at[_index(cell)] = -1
	if is_walkable(cell) and beside.size() == 1 and not get_door_at(cell):
		var room: LevelmillRoom = beside.keys()[0]
		room_at[_index(cell)] = room.id
		room.bounds = room.bounds.merge(Rect2i(cell, Vector2i.ONE))


func _refresh(cell: Vector2i) -> void:
	var covered := get_objects_at(cell).any(func(each: LevelmillObject) -> bool: return each.blocks)
	passable[_index(cell)] = int(is_walkable(cell) and not covered)
	cell_changed.emit(cell)


func _index(cell: Vector2i) -> int:
	return cell.y * size.x + cell.x
