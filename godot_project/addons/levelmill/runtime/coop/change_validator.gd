extends RefCounted
## Checks a peer's change before any of it is applied.

const _Applier := preload("../play/change_applier.gd")
const _Fields := preload("../level/fields.gd")
const _ResultSchemas := preload("../files/result_schemas.gd")
const _ResultValidator := preload("../files/result_validator.gd")
const _Schema := preload("../files/schema.gd")
const _Tracker := preload("tracker.gd")

const FORMAT := 1
const MAX_LAYERS := 64
const MAX_HELD := 65536
const ITEMS := [_ResultSchemas.ITEM]
const SHAPE := {
	"format": TYPE_INT,
	"level": TYPE_STRING,
	"number": TYPE_INT,
	"after": TYPE_INT,
	"+seen": TYPE_INT,
	"+player": TYPE_STRING,
	"edits": [{"list": TYPE_STRING, "key": TYPE_INT, "field": TYPE_STRING, "value": _Schema.ANY}],
	"+ask": [TYPE_STRING, TYPE_INT, _Schema.ANY],
	"+items": ITEMS,
}
## By action, the list that its key is in, and the schema of its value.
const ASKS := {
	"give": ["level", TYPE_STRING],
	"take": ["objects", TYPE_NIL],
	"open": ["doors", TYPE_NIL],
	"stairs": ["objects", TYPE_NIL],
	"move": ["objects", TYPE_INT],
	"items": ["objects", ITEMS],
}
const HELD_SHAPE := {"by_holder": {"*": {"*": "count"}}, "present": TYPE_PACKED_STRING_ARRAY}

var _level: LevelmillLevel
var _tracker: _Tracker
var _is_from_host: bool
var _fields := _Fields.new()
var _schema := _Schema.new()
## By list and key, the fields of the records that the change adds.
var _added: Dictionary[String, Dictionary] = {}
var _layers: Dictionary[String, bool] = {}
var _held := 0


func _init(level: LevelmillLevel, tracker: _Tracker, is_from_host: bool) -> void:
	_level = level
	_tracker = tracker
	_is_from_host = is_from_host
	_schema.rules["count"] = _is_count


## Why it is no change of this level, or "". It does not look into the edits.
func fault_in_header(change: Variant) -> String:
	if change is Dictionary and change.get("format") is int and change.format != FORMAT:
		return "The change is from another release of levelmill."
	var fault := _schema.fault_in(change, SHAPE) if _is_plain(change, 0) else "it is not plain data"
	if fault:
		return "The change is damaged: %s." % fault
	return "" if change.level == _level.hash_as_made else "The change belongs to another level."


## Why its edits or its request can't be applied, or "".
func fault_in_body(change: Dictionary) -> String:
	for layer in _level.layers:
		_layers[layer] = true
	for edit: Dictionary in change.edits:
		if edit.field == "added":
			_added.get_or_add(edit.list, {})[edit.key] = edit.value
		if edit.list == "layers" and not _are_legends(edit):
			return "The change is damaged: its layers are wrong."
	for edit: Dictionary in change.edits:
		var what := "'%s' of %s %d" % [edit.field.left(60), edit.list.left(60), edit.key]
		if not _is_from_host and _is_for_the_host(edit):
			return "Only the host may change %s." % what
		if not _is_right(edit, change.has("player")):
			return "The change is damaged: %s is wrong." % what
	if change.has("player") and not change.edits.any(_is_of_holdings):
		return "The change is damaged: it lacks the holdings."
	if change.has("ask") and not _is_request(change.ask):
		return "The change is damaged: its request '%s' is wrong." % change.ask[0].left(60)
	return ""


## Other records hold the indices of rooms and locks.
func _is_for_the_host(edit: Dictionary) -> bool:
	var moves_indices: bool = edit.list in ["rooms", "locks"] and edit.field in ["erased", "order"]
	return edit.list == "journey" or moves_indices or _is_of_moves(edit) or _is_of_stairs(edit)


## Where stairs lead decides what the host generates.
func _is_of_stairs(edit: Dictionary) -> bool:
	var data: Variant = edit.value.get("data") if edit.value is Dictionary else null
	var names: Array = data.keys() if data is Dictionary else [edit.get("name")]
	return (
		edit.list == "objects"
		and names.any(func(each: Variant) -> bool: return str(each) in ["to", "arrival"])
	)


func _is_of_moves(edit: Dictionary) -> bool:
	var is_named: bool = edit.field == "data" and is_same(edit.get("name"), "moves")
	return edit.list == "objects" and is_named and _count_parts(edit.key) > 0


func _is_right(edit: Dictionary, is_whole: bool) -> bool:
	match edit.list:
		"layers":
			return true
		"journey":
			return _is_of_journey(edit)
		"cells":
			return _is_of_cell(edit)
		"level":
			return edit.key == 0 and _level.as_made.values.has(edit.field) and _is_of_field(edit)
	return _tracker.records.has(edit.list) and _is_of_list(edit, is_whole)


func _is_of_list(edit: Dictionary, is_whole: bool) -> bool:
	var names := _fields.names_in(_level.get(edit.list).get_typed_script())
	match edit.field:
		"order":
			return (
				edit.value is PackedInt64Array
				and Array(edit.value).all(func(key: int) -> bool: return _has(edit.list, key))
			)
		"added":
			var is_new: bool = is_whole or not _tracker.records[edit.list].has(edit.key)
			if not (edit.key < 0 and is_new and edit.value is Dictionary):
				return false
			return Array(names).all(
				func(field: String) -> bool:
					return edit.value.has(field) and _fits(edit.list, field, edit.value[field])
			)
		"erased":
			return _has(edit.list, edit.key) and edit.value is bool
	return _has(edit.list, edit.key) and edit.field in names and _is_of_field(edit)


func _is_of_field(edit: Dictionary) -> bool:
	if edit.field == "items" and not _is(edit.get("was"), ITEMS):
		return false
	if edit.field != "data":
		return not edit.has("name") and _fits(edit.list, edit.field, edit.value)
	if not (edit.has("name") and edit.value is Array and edit.value.size() <= 1):
		return false
	if not _is_of_moves(edit) or edit.value.is_empty():
		return true
	return (
		_is(edit.value[0], [[TYPE_INT, TYPE_STRING]])
		and edit.value[0].all(func(move: Array) -> bool: return _is_part(edit.key, move[0]))
	)


## By trying it on a spare record.
func _fits(list: String, field: String, value: Variant) -> bool:
	var spare: Object = (
		LevelmillLevel.new()
		if list == "level"
		else _level.get(list).get_typed_script().new(_Fields.BLANK.duplicate(true))
	)
	if not _fields.assign(spare, field, value):
		return false
	if _Applier.LINKS.has(field):
		var indices := Array(value) if value is PackedInt32Array else [value]
		var has_both_sides := field != "rooms" or indices.size() == 2
		return has_both_sides and indices.all(_is_index.bind(_Applier.LINKS[field]))
	if field == "player_width":
		return value >= 1 and value <= _ResultValidator.MAX_SIDE
	return _is_in_place(field, value)


func _is_in_place(field: String, value: Variant) -> bool:
	if value is Array:
		return value.all(func(each: Variant) -> bool: return _is_in_place(field, each))
	if value is Rect2i:
		var around := Rect2i(Vector2i.ZERO, _level.size).grow(0 if field == "bounds" else 1)
		return _is_in_place("size", value.size) and around.encloses(value)
	if value is not Vector2i:
		return true
	if field in ["facing", "used_from"]:
		return value in LevelmillLevel.SIDES or value == Vector2i.ZERO
	if field == "size":
		return Rect2i(Vector2i.ZERO, _level.size + Vector2i.ONE).has_point(value)
	return _level.has_cell(value) or (field == "exit" and value == LevelmillLevel.NO_EXIT)


func _is_of_cell(edit: Dictionary) -> bool:
	if edit.key < 0 or edit.key >= _level.walkable.size():
		return false
	if edit.field == "passable":
		return edit.value == null or edit.value is bool
	return (
		edit.field == "cell"
		and _is(edit.value, _Applier.CELL_SHAPE)
		and _layers.has_all(edit.value.names.keys())
		and _is_index(edit.value.room, "rooms")
	)


func _is_of_journey(edit: Dictionary) -> bool:
	if edit.field == "held":
		return edit.key == 0 and _is(edit.value, HELD_SHAPE)
	return edit.field in ["taken", "unlocked"] and (edit.value == null or edit.value is String)


func _are_legends(edit: Dictionary) -> bool:
	if not (edit.field == "legends" and _is(edit.value, [[TYPE_STRING, [TYPE_STRING]]])):
		return false
	for pair: Array in edit.value:
		_layers[pair[0]] = true
		if pair[1].is_empty() or pair[1][0] or pair[1].size() > LevelmillLayer.MAX_NAMES:
			return false
	return _layers.size() <= MAX_LAYERS


func _is_request(ask: Array) -> bool:
	if _is_from_host or not ASKS.has(ask[0]):
		return false
	var is_whole: bool = _has(ASKS[ask[0]][0], ask[1]) and _is(ask[2], ASKS[ask[0]][1])
	return is_whole and (ask[0] != "move" or _is_part(ask[1], ask[2]))


func _is_part(puzzle: int, part: int) -> bool:
	return part >= 0 and part < _count_parts(puzzle)


func _count_parts(key: int) -> int:
	var object: Variant = _tracker.records.objects.get(key, _added.get("objects", {}).get(key))
	var data: Variant = object.get("data") if object is Object or object is Dictionary else null
	return data.parts.size() if data is Dictionary and data.get("parts") is Array else 0


func _has(list: String, key: int) -> bool:
	return _tracker.records[list].has(key) or _added.get(list, {}).has(key)


func _is_index(index: int, list: String) -> bool:
	var is_new := func(key: int) -> bool: return not _tracker.records[list].has(key)
	var added: int = _added.get(list, {}).keys().filter(is_new).size()
	return index >= -1 and index < _level.get(list).size() + added


func _is_count(value: Variant) -> bool:
	_held += clampi(value, 0, MAX_HELD + 1) if value is int else 0
	return value is int and value >= 0 and _held <= MAX_HELD


func _is(value: Variant, schema: Variant) -> bool:
	return _schema.find_mismatch(value, schema) == null


static func _is_of_holdings(edit: Dictionary) -> bool:
	return edit.list == "journey" and edit.field == "held"


static func _is_plain(value: Variant, depth: int) -> bool:
	if value is Array or value is Dictionary:
		var parts: Array = value if value is Array else value.keys() + value.values()
		return depth < 2 * _Fields.MAX_DEPTH and parts.all(_is_plain.bind(depth + 1))
	return typeof(value) not in [TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID]
