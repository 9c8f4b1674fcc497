extends Node2D
## The nodes of a level's doors, objects, actors, start and exit, and of cells whose look is a node.

const _Disguises := preload("disguises.gd")
const _DoorAccess := preload("../play/door_access.gd")
const _Palette := preload("../skin/palette.gd")
const _Placeholder := preload("../skin/placeholder.gd")
const _Players := preload("../play/players.gd")
const _SpotMaker := preload("spot_maker.gd")
const _StairsWatcher := preload("../play/stairs_watcher.gd")
const _Surroundings := preload("../world/surroundings.gd")

const SETUP_METHOD := &"_levelmill_setup"
const ID_META := &"levelmill_id"
const ENDS: Array[String] = ["start", "exit"]
const HIDDEN_KEY := "hidden_key"
## A change to one of these fields of a record calls for a new node.
const REMAKING_FIELDS: Array[String] = [
	"added",
	"erased",
	"removed",
	"kind",
	"name",
	"size",
	"facing",
	"mount",
	"look",
	"lock",
	"gives",
	"cells",
	"rect",
	"rects",
]

var door_access: _DoorAccess
## Null unless the level is a chunk of a world.
var surroundings: _Surroundings
## For the editor, where scripts don't run: takes a new node and its spot, and gives one to use.
var set_up: Callable
## Takes a finished node, the group that it is positioned in and its spot, and adds it to the tree.
var place := func(node: Node2D, group: Node2D, _spot: LevelmillSpot) -> void:
	group.add_child(node, true)

var _map: Node2D
var _level: LevelmillLevel
var _palette: _Palette
## From cells to its own pixels.
var _grid: Transform2D
var _spots: _SpotMaker
## Loaded late, since its script refers back to the map.
var _person_scene: PackedScene
## These four hold instance ids, not nodes: the game may free a node whenever it likes.
var _of_record: Dictionary[LevelmillRecord, int] = {}
var _of_cell: Dictionary[Vector2i, PackedInt64Array] = {}
var _of_end: Dictionary[String, int] = {}
var _hidden_keys: Dictionary[LevelmillRecord, int] = {}
## Rugs and the like, which lie under everything that is sorted.
var _flat := Node2D.new()
## Null in a level without stairs.
var _stairs: _StairsWatcher


func _init() -> void:
	name = "Things"
	_flat.name = "Flat"
	add_child(_flat)


func begin(map: Node2D, level: LevelmillLevel, palette: _Palette) -> void:
	_map = map
	_level = level
	_palette = palette
	var grid := transform * palette.reader.grid
	if not is_zero_approx(transform.x.y):  # on isometric rooms, a square skin's things stay upright
		transform = Transform2D(
			0, Vector2.ONE * sqrt(absf(transform.determinant())), 0, Vector2.ZERO
		)
	_grid = transform.affine_inverse() * grid
	_spots = _SpotMaker.new(level, palette, grid)
	door_access = _DoorAccess.new(map, level)
	y_sort_enabled = palette.skin.y_sort
	_flat.position.y = minf((_grid * Rect2(Vector2.ZERO, level.size)).position.y, 0)
	if surroundings:
		_flat.position.y -= surroundings.get_sort_step(_grid)
	level.record_changed.connect(_follow)
	if level.objects.any(_StairsWatcher.is_stairs):
		_stairs = _StairsWatcher.new(map, level)
		add_child(_stairs, false, INTERNAL_MODE_BACK)


static func cells_of(record: LevelmillRecord) -> Rect2i:
	if record is LevelmillActor:
		return Rect2i(record.cell, Vector2i.ONE)
	return record.get("rect")


## [param layer] is that of a cell.
func make_spot(
	look_name: String, rect: Rect2i, record: LevelmillRecord, layer := ""
) -> LevelmillSpot:
	return _spots.make(look_name, rect, record, layer)


func show_record(record: LevelmillRecord) -> void:
	var is_gone: bool = record is LevelmillActor and record.data.get("removed", false)
	if is_gone or (record is LevelmillObject and record.removed) or _of_record.has(record):
		return
	_show(make_spot(record.get("kind"), cells_of(record), record))
	var node := get_node_of(record)
	if _hides_a_key(record) and not (node and node.has_method("use")):
		_show(make_spot(HIDDEN_KEY, cells_of(record), record))


## An area needs no look. If the skin has `area.NAME`, it gets that.
func show_area(area: LevelmillArea) -> void:
	if _palette.look_of("area." + area.name) and not _of_record.has(area):
		_show(make_spot("area." + area.name, area.rect, area))


## The start and the exit.
func show_exit() -> void:
	for end in ENDS:
		_show_end(end)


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


## Takes on a baked level's node, which has its name, place and properties already.
func adopt(node: Node2D, spot: LevelmillSpot, is_set_up: bool) -> void:
	spot.id = node.get_meta(ID_META, spot.id)
	spot.node_name = node.name
	if is_set_up:
		_register(node, spot)
	else:
		_introduce(node, spot)


func get_node_of(record: LevelmillRecord) -> Node2D:
	return instance_from_id(_of_record.get(record, 0))


## The node of "start" or "exit".
func get_end(end: String) -> Node2D:
	return instance_from_id(_of_end.get(end, 0))


func remove(record: LevelmillRecord) -> void:
	for nodes: Dictionary in [_of_record, _hidden_keys]:
		_discard(nodes.get(record, 0))
		nodes.erase(record)


## Each needs no look, and shows none in a door or under stairs. A bare node stands for it then, but
## not in the editor, where a bake makes its own.
func _show_end(end: String) -> void:
	var cell: Vector2i = _level.get(end)
	# Every chunk has a start for its proof, and only the first one's is the world's.
	var is_inner_start := end == "start" and surroundings and surroundings.origin != Vector2i.ZERO
	if is_inner_start or not _level.has_cell(cell):
		return
	var spot := make_spot(end, Rect2i(cell, Vector2i.ONE), null)
	var look := _palette.look_of(end)
	var is_covered := _level.get_objects_at(cell).any(_StairsWatcher.is_stairs)
	is_covered = is_covered or _level.get_door_at(cell) != null
	# A game's scene at the start is its spawn point, which it needs in every level.
	if look and not (is_covered and (end == "exit" or look is not LevelmillSceneLook)):
		_show(spot)
	if not (_of_end.has(end) or set_up):
		_add(Node2D.new(), spot)


## A container with a key in it gets the look `hidden_key` on top, if the skin has that. It gets
## none where the game's own scenes both give that key and ask for it.
func _hides_a_key(record: LevelmillRecord) -> bool:
	if not (record is LevelmillObject and record.gives and _palette.look_of(HIDDEN_KEY)):
		return false
	var locks := _level.locks.filter(
		func(lock: LevelmillLock) -> bool: return Array(lock.needs).any(Array(record.gives).has)
	)
	if locks.is_empty() or not _is_told(record, ["items", "gives"]):
		return not locks.is_empty()
	return _level.doors.any(
		func(door: LevelmillDoor) -> bool:
			return door.lock >= 0 and _level.locks[door.lock] in locks and not _is_the_games(door)
	)


func _is_the_games(record: LevelmillRecord) -> bool:
	var look := _palette.look_of(record.get("kind")) as LevelmillSceneLook
	var folder := LevelmillSkin.DEFAULT_PATH.get_base_dir()
	return look and look.scene and not look.scene.resource_path.begins_with(folder)


## Whether its scene has a property set from one of these sources, or from a part of one.
func _is_told(record: LevelmillRecord, sources: Array) -> bool:
	var look := _palette.look_of(record.get("kind"))
	for each: LevelmillLook in look.variants if look is LevelmillVariedLook else [look]:
		for source: String in each.properties.values() if each is LevelmillSceneLook else []:
			if ".".join(source.strip_edges().split(".").slice(0, 2)) in sources:
				return true
	return false


func _hide_if_walled_up(cell: Vector2i) -> void:
	for door in _level.doors:
		if cell in door.cells and get_node_of(door):
			get_node_of(door).visible = door.cells.any(_level.is_walkable)


func _show_cells_named(layer_name: String, legend_index: int, window: Rect2i) -> void:
	var layer := _level.layers[layer_name]
	var cells := _Disguises.get_cells(_level, layer_name)
	for y in range(window.position.y, window.end.y):
		var row := cells.slice(y * _level.size.x, y * _level.size.x + window.end.x)
		var x := row.find(legend_index, window.position.x)
		while x >= 0:
			_show(make_spot(layer.legend[legend_index], Rect2i(x, y, 1, 1), null, layer_name))
			x = row.find(legend_index, x + 1)


func _show(spot: LevelmillSpot) -> void:
	var node := _make(spot)
	if node:
		_add(node, spot)


func _add(node: Node2D, spot: LevelmillSpot) -> void:
	var is_flat: bool = _is_an_end(spot) or (spot.record and spot.record.get("mount") == "flat")
	node.position += _grid * Rect2(spot.rect).get_center()
	node.position -= _flat.position if is_flat else Vector2.ZERO
	node.name = spot.node_name
	var ready_node := _introduce(node, spot)
	if ready_node and not ready_node.get_parent():
		place.call(ready_node, _flat if is_flat else self, spot)


## Gives the node to use, or null if the game has freed it.
func _introduce(node: Node2D, spot: LevelmillSpot) -> Node2D:
	node.set_meta(ID_META, spot.id)
	if spot.record is LevelmillActor:
		_Players.mark_actor(node)
	else:
		_Players.mark_characters(node)
	if set_up:
		node = set_up.call(node, spot)
	elif node.has_method(SETUP_METHOD):
		node.call(SETUP_METHOD, _map, spot)
	_register(node, spot)
	_map.node_created.emit(node, spot)
	return node if is_instance_valid(node) else null


func _register(node: Node2D, spot: LevelmillSpot) -> void:
	var id := node.get_instance_id()
	var record := spot.record
	if _is_an_end(spot):
		_of_end[spot.name] = id
	elif not record:
		_of_cell.get_or_add(spot.rect.position, PackedInt64Array()).append(id)
	elif spot.name == HIDDEN_KEY and record.get("kind") != HIDDEN_KEY:
		_hidden_keys[record] = id
	elif not get_node_of(record):
		_of_record[record] = id
		if _stairs and _StairsWatcher.is_stairs(record):
			if _is_told(record, _StairsWatcher.DESTINATIONS) or _StairsWatcher.is_a_trigger(node):
				_stairs.left_to_scenes[record] = true


static func _is_an_end(spot: LevelmillSpot) -> bool:
	return not spot.record and spot.name in ENDS and not spot.id.begins_with("Cell_")


## Keeps a node in step with its record in co-op. With no record, the fields are the level's.
func _follow(record: LevelmillRecord, fields: PackedStringArray) -> void:
	if _map.get("level") != _level:
		return
	if not record:
		for end: String in ENDS.filter(Array(fields).has):
			_discard(_of_end.get(end, 0))
			_of_end.erase(end)
			_show_end(end)
		return
	var is_actor := record is LevelmillActor
	var is_area := record is LevelmillArea
	if not (is_actor or is_area or record is LevelmillDoor or record is LevelmillObject):
		return
	if Array(fields).any(REMAKING_FIELDS.has) or ("cell" in fields and not is_actor):
		remove(record)
		if "erased" not in fields:
			(show_area if is_area else show_record).call(record)
	elif "cell" in fields and get_node_of(record) and get_node_of(record).is_inside_tree():
		if _map.world_to_cell(get_node_of(record).global_position) != record.cell:
			get_node_of(record).global_position = _map.cell_to_world(record.cell)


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
	return _Placeholder.make_node(spot.name, spot.rect.size, _grid)


func _discard(instance_id: int) -> void:
	var node := instance_from_id(instance_id) as Node
	if node:
		node.name = "Removed%d" % instance_id  # its successor takes the name in this very frame
		node.queue_free()
