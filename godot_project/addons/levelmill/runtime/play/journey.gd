# gdlint:ignore=max-public-methods
class_name LevelmillJourney
extends RefCounted
## What the player holds and has taken, unlocked and seen in one level, by the rules of the proof.
##
## The add-on's doors, keys, switches and portals only call this and listen to it, so your own
## scenes can stand in for any of them.

## What is held, taken, unlocked or visited has changed.
signal changed
## A gift is a name that a lock may need, such as `red_key`.
signal gained(gift: String)
## An object has given what it gives. [method restore] emits this too: see [member is_restoring].
signal object_taken(object: LevelmillObject)
## A door's lock was opened, by [method open] or [method restore].
signal door_unlocked(door: LevelmillDoor)
## [method open] has failed for lack of these gifts.
signal door_refused(door: LevelmillDoor, missing: PackedStringArray)
## A player has stepped on the exit.
signal exit_reached(body: Node)
## On the host in co-op: a player of any peer has stepped on stairs. For the add-on's own use.
signal stairs_asked(stairs: LevelmillObject)

const _Deeds := preload("deeds.gd")
const _Holdings := preload("holdings.gd")
const _Origin := preload("origin.gd")
const _Schema := preload("../files/schema.gd")

## The group for the bodies that take keys, unlock doors and leave. See [method is_player].
const PLAYER_GROUP := &"levelmill_player"
## The group for enemies, which never count as players.
const ENEMY_GROUP := &"levelmill_enemy"
## The id under which all that lies in no room is visited.
const OUTSIDE := -1
const _Players := preload("players.gd")

## How what [method restore] was last given fits this level.
var fit := LevelmillFit.new()
## On while [method restore] emits its signals, and in co-op for what another player has taken or
## unlocked. Show that, but give no reward for it.
var is_restoring := false
## In co-op, takes an action, an id and a value to the host. For the add-on's own use.
var ask_host: Callable
## In co-op, the name of this peer's player.
var player := ""

# The level holds its journey, so the journey holds only the level's parts.
var _level_hash: String
var _locks: Array[LevelmillLock]
var _held := _Holdings.new()
## With the other storeys of a building. A memory then keeps them, apart from any storey.
var _shares_holdings := false
## By id, the player who did it.
var _taken: Dictionary[int, String] = {}
var _unlocked: Dictionary[int, String] = {}
var _visited: Dictionary[int, String] = {}
var _hash_as_made: String
var _ref: LevelmillLevelRef
var _params: Dictionary
var _keyed_by: PackedStringArray
var _baked_in: String
var _records: Dictionary[String, Array]
var _deeds: _Deeds


func _init(level: LevelmillLevel) -> void:
	_level_hash = level.records_hash
	_locks = level.locks
	_hash_as_made = level.hash_as_made
	_ref = level.ref
	_params = level.params
	_keyed_by = level.keyed_by
	_baked_in = level.baked_in
	_records = {"taken": level.objects, "unlocked": level.doors, "visited": level.rooms}
	_deeds = _Deeds.new(_records, _locks)


## A body in [constant PLAYER_GROUP]. With none there, any character but people, enemies and those
## that a map made. In co-op, only a body of which this peer is the multiplayer authority.
static func is_player(body: Node) -> bool:
	return _Players.is_player(body)


## Adds one of a gift to what the player holds.
func give(gift: String) -> void:
	if ask_host.is_valid():
		ask_host.call("give", 0, gift)
	else:
		give_for(player, gift)


## Whether the player holds at least one of a gift.
func has(gift: String) -> bool:
	return count(gift) > 0


## How many of a gift the player holds.
func count(gift: String) -> int:
	return _held.count(gift, player)


## Each gift held, as often as it is held, in the order that they were first gained.
func get_held() -> PackedStringArray:
	return _held.list(player)


## Gains all that an object gives, once. Returns false if it was taken before. A guest in co-op asks
## the host and gets false, and then [signal object_taken].
func take(object: LevelmillObject) -> bool:
	if ask_host.is_valid() and not is_taken(object):
		return ask_host.call("take", object.id)
	return take_for(player, object)


## Whether [method take] has had this object, here or in a restored save.
func is_taken(object: LevelmillObject) -> bool:
	return _taken.has(object.id)


## Whether it has a lock that has not been opened.
func is_locked(door: LevelmillDoor) -> bool:
	return door.lock >= 0 and not _unlocked.has(door.id)


## What a lock needs and the player lacks.
func get_missing(lock: LevelmillLock) -> PackedStringArray:
	return _held.get_missing(lock.needs, player)


## Whether it is unlocked, or the player has what it needs.
func can_open(door: LevelmillDoor) -> bool:
	return not is_locked(door) or get_missing(_locks[door.lock]).is_empty()


## Unlocks a door if the player has what it needs, and uses that up if the lock consumes it. A
## guest in co-op asks the host and gets false, and then [signal door_unlocked].
func open(door: LevelmillDoor) -> bool:
	if not can_open(door):
		door_refused.emit(door, get_missing(_locks[door.lock]))
		return false
	if ask_host.is_valid() and is_locked(door):
		return ask_host.call("open", door.id)
	return open_for(player, door)


## Notes that a room was seen, as fog and minimaps do. Null stands for the outside.
func visit(room: LevelmillRoom) -> void:
	if not has_visited(room):
		_visited[room.id if room else OUTSIDE] = player
		changed.emit()


## Whether [method visit] has noted this room. Null stands for the outside.
func has_visited(room: LevelmillRoom) -> bool:
	return _visited.has(room.id if room else OUTSIDE)


## Room ids, in the order of visiting.
func get_visited() -> Array[int]:
	return _visited.keys()


## For the add-on's own use.
func give_for(holder: String, gift: String) -> void:
	var before := count(gift)
	_held.add(gift, holder)
	if count(gift) > before:
		gained.emit(gift)
	changed.emit()


## For the add-on's own use.
func take_for(taker: String, object: LevelmillObject) -> bool:
	if is_taken(object):
		return false
	_taken[object.id] = taker
	# Nobody carries off a switch or a solved puzzle.
	var is_carried := object.mount != "wall" and not object.data.has("parts")
	for gift in object.gives:
		give_for(taker if is_carried else _Holdings.PARTY, gift)
	_tell(object_taken, object, taker != player)
	changed.emit()
	return true


## For the add-on's own use.
func open_for(opener: String, door: LevelmillDoor) -> bool:
	if is_locked(door) and _held.get_missing(_locks[door.lock].needs, opener).is_empty():
		_unlocked[door.id] = opener
		for gift in _locks[door.lock].needs if _locks[door.lock].consumes else PackedStringArray():
			_held.spend(gift, opener)
		_tell(door_unlocked, door, opener != player)
		changed.emit()
	return not is_locked(door)


## Whether all players together hold what a locked door needs. For the add-on's own use.
func can_party_open(door: LevelmillDoor) -> bool:
	return _held.get_missing(_locks[door.lock].needs, null).is_empty()


## Says whose holdings are their own. For the add-on's own use.
func set_present(players: PackedStringArray) -> void:
	if players != _held.present:
		var before := get_held()
		_held.present = players
		_tell_gains(before)
		changed.emit()


## Takes on the holdings of the building's other storeys, or with null offers its own.
## For the add-on's own use.
func share_holdings(holdings: _Holdings) -> _Holdings:
	_shares_holdings = true
	if holdings and holdings != _held:
		_held = holdings
		changed.emit()
	return _held


## What is alike on every peer, each part by id. For the add-on's own use.
func get_shared_state() -> Dictionary:
	var held := {"by_holder": {}.merged(_held.by_holder), "present": _held.present.duplicate()}
	var state := {"taken": {}.merged(_taken), "unlocked": {}.merged(_unlocked), "held": {0: held}}
	return state.duplicate(true)


## Takes on the host's state. What [param is_old] brings no reward. For the add-on's own use.
func set_shared_state(state: Dictionary, is_old: bool) -> void:
	if state == get_shared_state():
		return
	var before := get_held()
	var was_taken := _taken.duplicate()
	var was_unlocked := _unlocked.duplicate()
	_held.by_holder.assign(state.held[0].by_holder)
	_held.present = state.held[0].present
	_taken.assign(state.taken)
	_unlocked.assign(state.unlocked)
	if not is_old:
		_tell_gains(before)
	_tell_deeds(was_taken, was_unlocked, is_old)
	changed.emit()


## Both as sorted ids. For the add-on's own use.
func get_taken_and_unlocked() -> Array:
	var lists := [[] + _taken.keys(), [] + _unlocked.keys()]
	for list: Array in lists:
		list.sort()
	return lists


## Plain data that survives JSON.
func save() -> Dictionary:
	var saved := {
		"format": 1,
		"level": _level_hash,
		"hash": _hash_as_made,
		"held": Array(_held.list()),
		"taken": _taken.keys(),
		"unlocked": _unlocked.keys(),
		"visited": _visited.keys(),
		"left_out": _deeds.left_out.duplicate(true),
	}
	if _held.save_holders():
		saved["holders"] = _held.save_holders()
	saved["deeds"] = _deeds.describe(saved)
	if _ref:
		saved["origin"] = _Origin.of(_ref, _params, _keyed_by, _baked_in)
	return saved


## Goes back to what [method save] gave. If an update has changed the level since, it keeps what
## still fits: see [member fit]. Returns null, or else why not, as for a save of another level, and
## then changes nothing.
func restore(saved: Variant) -> LevelmillError:
	var fault := find_fault(saved)
	if not (fault or _is_of_this_level(saved)):
		fault = "The saved journey belongs to another level."
	if fault:
		return LevelmillError.new("save", fault)
	_held.restore(saved)
	carry_over(saved, LevelmillFit.new())
	return null


## Why this is no saved journey, or "". For the add-on's own use.
static func find_fault(saved: Variant) -> String:
	var lists := {
		"held": TYPE_ARRAY, "taken": TYPE_ARRAY, "unlocked": TYPE_ARRAY, "visited": TYPE_ARRAY
	}
	if _Schema.new().find_mismatch(saved, lists) != null:
		return "This is not a saved journey."
	if str(saved.get("format")).to_int() != 1:
		return "The saved journey has a newer format. Update levelmill."
	if not [saved.get("deeds", []), saved.get("left_out", [])].all(_Deeds.are_well_formed):
		return "The saved journey is damaged."
	if _Schema.new().find_mismatch(saved.get("holders", {}), {"*": [TYPE_STRING]}) != null:
		return "The saved journey is damaged."
	return ""


## [method restore], for a save that has no fault and is known to be of some version of this level.
## For the add-on's own use.
func carry_over(saved: Dictionary, new_fit: LevelmillFit) -> void:
	fit = new_fit
	if fit.state == LevelmillFit.NEW:
		var is_same_level: bool = str(saved.get("hash", _hash_as_made)) == _hash_as_made
		fit.state = LevelmillFit.SAME if is_same_level else LevelmillFit.CHANGED
	if not _shares_holdings:
		_held.restore(saved)
	_deeds.left_out = saved.get("left_out", []).duplicate(true)
	var ids := saved
	if str(saved.get("level")) != _level_hash:
		ids = _deeds.find_ids(saved.get("deeds", []), _held)
		if OUTSIDE in _ids_in(saved.visited):
			ids.visited.push_front(OUTSIDE)
	_deeds.report_left_out(fit)
	var was_taken := _taken
	var was_unlocked := _unlocked
	_taken = _ids_in(ids.taken)
	_unlocked = _ids_in(ids.unlocked)
	_visited = _ids_in(ids.visited)
	for id: int in _visited.keys():
		if id < OUTSIDE or id >= _records.visited.size():
			_visited.erase(id)
	is_restoring = true
	_tell_deeds(was_taken, was_unlocked, true)
	changed.emit()
	is_restoring = false


func _tell(deed: Signal, record: LevelmillRecord, is_unearned: bool) -> void:
	var was_restoring := is_restoring
	is_restoring = was_restoring or is_unearned
	deed.emit(record)
	is_restoring = was_restoring


func _tell_deeds(was_taken: Dictionary, was_unlocked: Dictionary, is_old: bool) -> void:
	# Listed first, since a listener may take or unlock more.
	var deeds := []
	for object: LevelmillObject in _records.taken:
		if _taken.has(object.id) and not was_taken.has(object.id):
			deeds.append([object_taken, object, _taken[object.id]])
	for door: LevelmillDoor in _records.unlocked:
		if _unlocked.has(door.id) and not was_unlocked.has(door.id):
			deeds.append([door_unlocked, door, _unlocked[door.id]])
	for deed: Array in deeds:
		_tell(deed[0], deed[1], is_old or deed[2] != player)


func _tell_gains(before: PackedStringArray) -> void:
	for gift in get_held():
		if not before.erase(gift):
			gained.emit(gift)


func _is_of_this_level(saved: Dictionary) -> bool:
	var has_same_records := str(saved.get("level")) == _level_hash
	if not (_ref and _Origin.is_well_formed(saved.get("origin"))):
		return has_same_records
	var origin := _Origin.of(_ref, _params, _keyed_by, _baked_in)
	return (
		str(saved.get("hash")) == _hash_as_made
		or (has_same_records and _Origin.is_same_place(saved.origin, origin))
		or _Origin.is_same_request(saved.origin, origin)
	)


static func _ids_in(list: Array) -> Dictionary[int, String]:
	var ids: Dictionary[int, String] = {}
	for id: Variant in list:
		ids[str(id).to_int()] = ""
	return ids
