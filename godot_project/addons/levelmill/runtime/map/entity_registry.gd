extends RefCounted
## Which node shows each of a level's records, in 2D and 3D alike. It tells the game of new nodes,
## and has them made again when their records change.
##
## Its host is the node that makes and holds them, with `show_spot`, `show_end`, `has_look`,
## `hides_a_key`, `is_told` and `move_to`.

const _Players := preload("../play/players.gd")
const _SpotMaker := preload("spot_maker.gd")
const _StairsWatcher := preload("../play/stairs_watcher.gd")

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

## For the editor, where scripts don't run: takes a new node and its spot, and gives one to use.
var set_up: Callable

var _host: Node
var _map: Node
var _level: LevelmillLevel
var _spots: _SpotMaker
## These four hold instance ids, not nodes: the game may free a node whenever it likes.
var _of_record: Dictionary[LevelmillRecord, int] = {}
var _of_cell: Dictionary[Vector2i, PackedInt64Array] = {}
var _of_end: Dictionary[String, int] = {}
var _hidden_keys: Dictionary[LevelmillRecord, int] = {}
## Null in a level without stairs.
var _stairs: _StairsWatcher


func begin(host: Node, map: Node, level: LevelmillLevel, spots: _SpotMaker) -> void:
	_host = host
	_map = map
	_level = level
	_spots = spots
	level.record_changed.connect(_follow)
	if level.objects.any(_StairsWatcher.is_stairs):
		_stairs = _StairsWatcher.new(map, level)
		host.add_child(_stairs, false, Node.INTERNAL_MODE_BACK)


static func cells_of(record: LevelmillRecord) -> Rect2i:
	if record is LevelmillActor:
		return Rect2i(record.cell, Vector2i.ONE)
	return record.get("rect")


static func is_an_end(spot: LevelmillSpot) -> bool:
	return not spot.record and spot.name in ENDS and not spot.id.begins_with("Cell_")


func show_record(record: LevelmillRecord) -> void:
	var is_gone: bool = record is LevelmillActor and record.data.get("removed", false)
	if is_gone or (record is LevelmillObject and record.removed) or _of_record.has(record):
		return
	_host.show_spot(_spots.make(record.get("kind"), cells_of(record), record))
	var node := get_node_of(record)
	if _host.hides_a_key(record) and not (node and node.has_method("use")):
		_host.show_spot(_spots.make(HIDDEN_KEY, cells_of(record), record))


## An area needs no look. If the skin has `area.NAME`, it gets that.
func show_area(area: LevelmillArea) -> void:
	if _host.has_look("area." + area.name) and not _of_record.has(area):
		_host.show_spot(_spots.make("area." + area.name, area.rect, area))


## Gives the node to use, or null if the game has freed it.
func introduce(node: Node, spot: LevelmillSpot) -> Node:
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


## Takes on a baked level's node, which has its name, place and properties already.
func adopt(node: Node, spot: LevelmillSpot, is_set_up: bool) -> void:
	spot.id = node.get_meta(ID_META, spot.id)
	spot.node_name = node.name
	if is_set_up:
		_register(node, spot)
	else:
		introduce(node, spot)


func get_node_of(record: LevelmillRecord) -> Node:
	return instance_from_id(_of_record.get(record, 0))


## The node of "start" or "exit".
func get_end(end: String) -> Node:
	return instance_from_id(_of_end.get(end, 0))


func remove(record: LevelmillRecord) -> void:
	for nodes: Dictionary in [_of_record, _hidden_keys]:
		_discard(nodes.get(record, 0))
		nodes.erase(record)


## Frees a record's node at once. Unlike one that the game has freed, it can be shown again.
func unload(node: Node, spot: LevelmillSpot) -> void:
	if _of_record.get(spot.record) == node.get_instance_id():
		_of_record.erase(spot.record)
	elif not spot.record and _of_cell.has(spot.rect.position):
		_of_cell[spot.rect.position].erase(node.get_instance_id())
		if _of_cell[spot.rect.position].is_empty():
			_of_cell.erase(spot.rect.position)
	node.free()


func remove_at(cell: Vector2i) -> void:
	for id: int in _of_cell.get(cell, PackedInt64Array()):
		_discard(id)
	_of_cell.erase(cell)


func _register(node: Node, spot: LevelmillSpot) -> void:
	var id := node.get_instance_id()
	var record := spot.record
	if is_an_end(spot):
		_of_end[spot.name] = id
	elif not record:
		_of_cell.get_or_add(spot.rect.position, PackedInt64Array()).append(id)
	elif spot.name == HIDDEN_KEY and record.get("kind") != HIDDEN_KEY:
		_hidden_keys[record] = id
	elif not get_node_of(record):
		_of_record[record] = id
		if _stairs and _StairsWatcher.is_stairs(record):
			var is_told: bool = _host.is_told(record, _StairsWatcher.DESTINATIONS)
			if is_told or _StairsWatcher.is_a_trigger(node):
				_stairs.left_to_scenes[record] = true


## Keeps a node in step with its record in co-op. With no record, the fields are the level's.
func _follow(record: LevelmillRecord, fields: PackedStringArray) -> void:
	if not _map._is_showing(_level):
		return
	if not record:
		for end: String in ENDS.filter(Array(fields).has):
			_discard(_of_end.get(end, 0))
			_of_end.erase(end)
			_host.show_end(end)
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
		if Vector2i(_map._locate(get_node_of(record), _level).floor()) != record.cell:
			_host.move_to(get_node_of(record), record.cell)


func _discard(instance_id: int) -> void:
	var node := instance_from_id(instance_id) as Node
	if node:
		node.name = "Removed%d" % instance_id  # its successor takes the name in this very frame
		node.queue_free()
