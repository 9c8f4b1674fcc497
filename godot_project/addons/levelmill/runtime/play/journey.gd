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
signal object_taken(object: LevelmillObject)
signal door_unlocked(door: LevelmillDoor)
## [method open] has failed for lack of these gifts.
signal door_refused(door: LevelmillDoor, missing: PackedStringArray)
## A player has stepped on the exit.
signal exit_reached(body: Node2D)

## The group for the bodies that take keys, unlock doors and leave. See [method is_player].
const PLAYER_GROUP := &"levelmill_player"
## The group for enemies, which never count as players.
const ENEMY_GROUP := &"levelmill_enemy"
## The id under which all that lies in no room is visited.
const OUTSIDE := -1
const Players := preload("players.gd")

## How what [method restore] was last given fits this level.
var fit := LevelmillFit.new()

# The level holds its journey, so the journey holds only the level's parts.
var _level_hash: String
var _locks: Array[LevelmillLock]
var _held: Dictionary[String, int] = {}
var _taken: Dictionary[int, bool] = {}
var _unlocked: Dictionary[int, bool] = {}
var _visited: Dictionary[int, bool] = {}
var _room_count: int


func _init(level: LevelmillLevel) -> void:
	_level_hash = level.records_hash
	_locks = level.locks
	_room_count = level.rooms.size()


## A body in [constant PLAYER_GROUP]. With none there, any character but people, enemies and those
## that a map made.
static func is_player(body: Node) -> bool:
	return Players.is_player(body)


## Adds one of a gift to what the player holds.
func give(gift: String) -> void:
	_held[gift] = count(gift) + 1
	gained.emit(gift)
	changed.emit()


func has(gift: String) -> bool:
	return count(gift) > 0


## How many of a gift the player holds.
func count(gift: String) -> int:
	return _held.get(gift, 0)


## Each thing held, as often as it is held, in the order that they were first gained.
func get_held() -> PackedStringArray:
	var held := PackedStringArray()
	for gift in _held:
		for _each in _held[gift]:
			held.append(gift)
	return held


## Gains all that an object gives, once. Returns false if it was taken before.
func take(object: LevelmillObject) -> bool:
	if is_taken(object):
		return false
	_taken[object.id] = true
	for gift in object.gives:
		give(gift)
	object_taken.emit(object)
	changed.emit()
	return true


func is_taken(object: LevelmillObject) -> bool:
	return _taken.has(object.id)


## Whether it has a lock that has not been opened.
func is_locked(door: LevelmillDoor) -> bool:
	return door.lock >= 0 and not _unlocked.has(door.id)


## What a lock needs and the player lacks.
func get_missing(lock: LevelmillLock) -> PackedStringArray:
	var missing := PackedStringArray()
	var needed: Dictionary[String, int] = {}
	for gift in lock.needs:
		needed[gift] = needed.get(gift, 0) + 1
		if needed[gift] > count(gift):
			missing.append(gift)
	return missing


## Whether it is unlocked, or the player has what it needs.
func can_open(door: LevelmillDoor) -> bool:
	return not is_locked(door) or get_missing(_locks[door.lock]).is_empty()


## Unlocks a door if the player has what it needs, and uses that up if the lock consumes it.
func open(door: LevelmillDoor) -> bool:
	if not can_open(door):
		door_refused.emit(door, get_missing(_locks[door.lock]))
		return false
	if is_locked(door):
		_unlocked[door.id] = true
		for gift in _locks[door.lock].needs if _locks[door.lock].consumes else PackedStringArray():
			_held[gift] -= 1
		door_unlocked.emit(door)
		changed.emit()
	return true


## Notes that a room was seen, as fog and minimaps do. Null stands for the outside.
func visit(room: LevelmillRoom) -> void:
	if not has_visited(room):
		_visited[room.id if room else OUTSIDE] = true
		changed.emit()


func has_visited(room: LevelmillRoom) -> bool:
	return _visited.has(room.id if room else OUTSIDE)


## Room ids, in the order of visiting.
func get_visited() -> Array[int]:
	return _visited.keys()


## Plain data that survives JSON.
func save() -> Dictionary:
	var held := Array(get_held())
	return {
		"format": 1,
		"level": _level_hash,
		"held": held,
		"taken": _taken.keys(),
		"unlocked": _unlocked.keys(),
		"visited": _visited.keys(),
	}


## Goes back to what [method save] gave. Returns null, or else why not, as for a save of another
## level, and then changes nothing.
func restore(saved: Variant) -> LevelmillError:
	var lists := ["held", "taken", "unlocked", "visited"].map(
		func(key: String) -> Variant: return saved.get(key) if saved is Dictionary else null
	)
	if not lists.all(func(list: Variant) -> bool: return list is Array):
		return LevelmillError.new("save", "This is not a saved journey.")
	if str(saved.get("format")).to_int() != 1:
		return LevelmillError.new("save", "The saved journey has a newer format. Update levelmill.")
	if str(saved.get("level")) != _level_hash:
		return LevelmillError.new("save", "The saved journey belongs to another level.")
	_held.clear()
	for gift: Variant in saved.held:
		_held[str(gift)] = count(str(gift)) + 1
	_taken = _ids_in(saved.taken)
	_unlocked = _ids_in(saved.unlocked)
	_visited = _ids_in(saved.visited)
	for id: int in _visited.keys():
		if id < OUTSIDE or id >= _room_count:
			_visited.erase(id)
	changed.emit()
	return null


static func _ids_in(list: Array) -> Dictionary[int, bool]:
	var ids: Dictionary[int, bool] = {}
	for id: Variant in list:
		ids[str(id).to_int()] = true
	return ids
