extends RefCounted
## When a door's node opens, shuts and blocks, in 2D and 3D alike.
##
## The node has the settings and signals of [LevelmillDoorNode], `_show_state` and
## `_start_swinging`. Its own `open` and `close` are called, since a game may override them.

const _Players := preload("players.gd")

## Null unless a map placed the node.
var level: LevelmillLevel

var _node: Node
## In co-op, the host has been asked to unlock it.
var _is_asked := false
var _visitors := 0


func _init(node: Node) -> void:
	_node = node


## Call it once the node is ready.
func begin() -> void:
	if _node.door:
		level.record_changed.connect(_on_record_changed)
	if _node.door and _node.door.lock >= 0:
		level.journey.changed.connect(_follow_lock)
		_follow_lock()
	if not _node.opens_by_itself:
		_show_as_left()
	_node._show_state()


func is_locked() -> bool:
	return _node.door != null and level.journey.is_locked(_node.door)


func is_barred() -> bool:
	return _node.door != null and _node.door.data.get("barred", false)


func blocks() -> bool:
	return not (_node.is_open or (_node.opens_by_itself and _is_free()))


func bar(barred: bool) -> void:
	if _node.door:
		_node.door.data["barred"] = barred
	if barred:
		_set_open(false)
	_node._show_state()
	_share()


func open() -> bool:
	_is_asked = is_locked() and _is_coop() and level.journey.can_open(_node.door)
	if not is_barred() and (not is_locked() or level.journey.open(_node.door)):
		_set_open(true)
	return _node.is_open


func close() -> void:
	_set_open(_node.stays_open and _is_free())


func use(body: Node) -> bool:
	if not (_Players.is_remote(body) or (is_locked() and _Players.is_npc(body))):
		_node.toggle()
	return _is_free()


## After the node's `opens_by_itself` was set, with what it was before.
func note_mode(opened_by_itself: bool) -> void:
	if opened_by_itself and not _node.opens_by_itself and _node.is_node_ready():
		_show_as_left()
	_node._show_state()


## [param change] is 1 for a body that has come near, and -1 for one that has left.
func note_visitor(body: Node, change: int) -> void:
	_visitors += change
	if not (_node.opens_by_itself and _node.is_inside_tree()):
		return
	if _visitors == 0:
		_node.close()
	elif change > 0 and (not is_locked() or _Players.is_player(body)):
		_node.open()


func _is_free() -> bool:
	return not (is_locked() or is_barred())


func _is_coop() -> bool:
	return level.journey.ask_host.is_valid()


func _follow_lock() -> void:
	if is_locked() or _node.stays_open:
		_set_open(_is_free())
	var is_awaited: bool = _is_coop() and _node.opens_by_itself and _visitors > 0
	if not is_locked() and (_is_asked or is_awaited):
		_is_asked = false
		_set_open(not is_barred())
	_node._show_state()


func _show_as_left() -> void:
	if _node.door and _node.door.data.get("open", false) and _is_free():
		_set_open(true)
	else:
		_node.close()


func _set_open(value: bool) -> void:
	if value == _node.is_open:
		return
	_node.is_open = value
	if _node.door and not _node.opens_by_itself:
		_node.door.data["open"] = value
	_node._show_state()
	_node._start_swinging()
	(_node.opened if value else _node.closed).emit()
	if not _node.opens_by_itself:
		_share()


## In co-op, sends a change to the door's data at once.
func _share() -> void:
	if _node.door and _is_coop():
		level.record_changed.emit(_node.door, PackedStringArray())


func _on_record_changed(record: LevelmillRecord, fields: PackedStringArray) -> void:
	if record == _node.door and "data" in fields:
		var wants_open := is_same(record.data.get("open"), true)
		if _node.opens_by_itself:
			wants_open = (_node.stays_open and _node.door.lock >= 0) or _visitors > 0
		_set_open(wants_open and _is_free())
		_node._show_state()
