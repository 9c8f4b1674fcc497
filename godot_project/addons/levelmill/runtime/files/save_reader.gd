extends RefCounted
## Turns a save back into a game's data. It builds only the types that are named here.

const _Archive := preload("archive.gd")
const _Decoded := preload("decoded.gd")
const _Applier := preload("../play/change_applier.gd")
const _Format1 := preload("../play/format_1_changes.gd")
const _Changes := preload("../play/changes.gd")
const _FileErrors := preload("file_errors.gd")
const _Schema := preload("schema.gd")
const _ResultSchemas := preload("result_schemas.gd")
const _Values := preload("save_values.gd")

var error: LevelmillError
var data: Variant

var _path: String
var _parts: Array[PackedByteArray] = []
## A result that the data held twice comes back as one.
var _results: Dictionary[int, RefCounted] = {}
var _schema := _Schema.new()


func _init(path: String) -> void:
	_path = path
	error = _read_parts(_Archive.new(path, _Archive.SAVE))
	if error:
		return
	var index := _Decoded.new()
	index.read_map(_parts[0], path, {})
	error = index.error
	var value: Variant = _value(index.wire.get("data"))
	data = null if error else value


func _read_parts(archive: _Archive) -> LevelmillError:
	if archive.error:
		return archive.error
	var total := 0
	for size in archive.sizes:
		total += size
	if total > _FileErrors.MAX_BYTES:
		return _FileErrors.over_limit(_path)
	for number in archive.sizes.size():
		var part := archive.read(number)
		if part.error:
			return part.error
		_parts.append(part.bytes)
	return _Decoded.check_limits(_parts, _path)


func _value(plain: Variant) -> Variant:
	if error or not (plain is Array or plain is Dictionary):
		return plain
	if plain is Array:
		return plain.map(_value)
	var map := {}
	for key: Variant in plain:
		map[key] = _value(plain[key])
		if not error and key is String and key.begins_with("$"):
			return _tagged(key, map[key])
	return map


func _tagged(tag: String, inner: Variant) -> Variant:
	var type: Variant = _Values.NAMES.find_key(tag)
	if type != null and _fits(inner, _Values.SCHEMAS[type]):
		return _Values.value_of(type, inner)
	if tag == "$StringName" and inner is String:
		return StringName(inner)
	if tag == "$Dictionary" and inner is Array and inner.size() % 2 == 0:
		var map := {}
		for index in range(0, inner.size(), 2):
			map[inner[index]] = inner[index + 1]
		return map
	var record := _record(tag, inner)
	if not (record or error):
		error = _FileErrors.damaged(_path, "its '%s' can't be read" % tag.left(40))
	return record


func _record(tag: String, inner: Variant) -> RefCounted:
	if tag == "$ref" and _fits(inner, _ResultSchemas.REF):
		return LevelmillLevelRef.new(inner)
	var origin := {"room_kind": TYPE_STRING, "object_kind": TYPE_STRING}
	if tag == "$item" and _fits(inner, _ResultSchemas.ITEM.merged(origin)):
		return LevelmillItem.new(inner)
	if tag == "$result" and _fits(inner, {"part": TYPE_INT}):
		if inner.part > 0 and inner.part < _parts.size() and not _results.has(inner.part):
			_results[inner.part] = _result(inner)
		return _results.get(inner.part)
	return null


func _result(entry: Dictionary) -> RefCounted:
	var decoded := _Decoded.new()
	decoded.read_result(_parts[entry.part], _path)
	error = decoded.error
	match decoded.wire.get("type"):
		"level":
			return _level(decoded.wire, entry)
		"run_map":
			var map := LevelmillRunMap.from_reply(decoded.wire, null)
			map.ref = entry.ref if entry.get("ref") is LevelmillLevelRef else map.ref
			return map
		"crowd":
			return LevelmillCrowd.from_reply(decoded.wire, null)
		"task_board":
			return LevelmillTaskBoard.from_reply(decoded.wire, null)
	return null


func _level(wire: Dictionary, entry: Dictionary) -> LevelmillLevel:
	if not (entry.get("ref") is LevelmillLevelRef and entry.get("changes") is Dictionary):
		return null
	var level := LevelmillLevel.from_reply(wire, null)
	level.ref.recipe = entry.ref.recipe
	level.ref.params = entry.ref.params
	var problem := LevelmillError.new("save", "The changes saved for this level are damaged.")
	var fit := LevelmillFit.new()
	if _apply(level, entry.changes, fit):
		problem = level.journey.restore(entry.changes.get("journey"))
		level.fit.left_out.append_array(fit.left_out)
	if problem:
		error = _FileErrors.damaged(_path, problem.message.trim_suffix("."))
	return level


func _apply(level: LevelmillLevel, changes: Dictionary, fit: LevelmillFit) -> bool:
	if changes.has("edits"):
		if not _Changes.is_well_formed(changes.edits):
			return false
		_Applier.new(level, level.as_made, true, fit).apply(changes.edits)
		return true
	var older := _Format1.new(level)
	if not older.can_apply(changes):
		return false
	older.apply(changes)
	return true


func _fits(value: Variant, schema: Variant) -> bool:
	return _schema.find_mismatch(value, schema) == null
