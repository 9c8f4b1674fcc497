extends RefCounted
## Turns a game's data into the parts of a save. What msgpack has no type for becomes a map of one
## key, its tag, which begins with "$".

const _Changes := preload("../play/changes.gd")
const _Decoded := preload("decoded.gd")
const _Fields := preload("../level/fields.gd")
const _Format1 := preload("../play/format_1_changes.gd")
const _Packer := preload("../msgpack/packer.gd")
const _FileErrors := preload("file_errors.gd")
const _Archive := preload("archive.gd")
const _ResultSchemas := preload("result_schemas.gd")
const _Values := preload("save_values.gd")

const MAX_DEPTH := 32

var error: LevelmillError
## The data, and then each result that is in it.
var parts: Array[PackedByteArray] = [PackedByteArray()]

var _part_of: Dictionary[Object, int] = {}
var _key_path := ["data"]


func _init(data: Variant) -> void:
	var plain := {"data": _plain(data)}
	var packer := _Packer.new()
	if not error:
		parts[0] = packer.pack(plain)
		error = _too_deep() if packer.fault else _Decoded.check_limits(parts, "The save")
	if not error and parts.size() > _Archive.MAX_PARTS:
		error = _FileErrors.over_limit("The save", "100,000 parts")


func _plain(value: Variant) -> Variant:
	var type := typeof(value)
	if type <= TYPE_STRING or type == TYPE_PACKED_BYTE_ARRAY:
		return value
	if type == TYPE_STRING_NAME:
		return {"$StringName": str(value)}
	if _Values.NAMES.has(type):
		return {_Values.NAMES[type]: _plain_list(_Values.list_of(value))}
	if value is Array:
		return _plain_list(value)
	if value is Dictionary:
		return _plain_map(value)
	return _plain_object(value) if type == TYPE_OBJECT else _refuse("a " + type_string(type))


func _plain_at(key: Variant, value: Variant) -> Variant:
	if not error and _key_path.size() > MAX_DEPTH:
		error = _too_deep()
	_key_path.append(key)
	var plain: Variant = null if error else _plain(value)
	_key_path.pop_back()
	return plain


func _plain_list(list: Array) -> Array:
	var plain := []
	for index in list.size():
		plain.append(_plain_at(index, list[index]))
	return plain


func _plain_map(map: Dictionary) -> Dictionary:
	if map.keys().all(_is_plain_key):
		var plain := {}
		for key: String in map:
			plain[key] = _plain_at(key, map[key])
		return plain
	var pairs := []
	for key: Variant in map:
		pairs.append_array([_plain_at("key", key), _plain_at(key, map[key])])
	return {"$Dictionary": pairs}


func _plain_object(value: Variant) -> Variant:
	if not is_instance_valid(value):
		return null
	if value is LevelmillLevelRef:
		return {"$ref": _fields_of(value, _ResultSchemas.REF.keys())}
	if value is LevelmillItem:
		return {"$item": _plain_map(_Fields.new().plain(value))}
	if value is LevelmillResult:
		return _plain_result(value) if value.packed else _refuse("a result that failed")
	var script: Script = value.get_script()
	var own_name := script.get_global_name() if script else &""
	return _refuse("a %s" % (own_name if own_name else value.get_class()))


func _plain_result(result: LevelmillResult) -> Dictionary:
	if _part_of.has(result):
		return {"$result": {"part": _part_of[result]}}
	_part_of[result] = parts.size()
	parts.append(result.packed)
	var entry := {"part": _part_of[result]}
	if result is LevelmillLevel:
		if result.size != result.as_made.size:
			_refuse("a level whose size was changed")
			return {}
		var changes := _Format1.new(result).save()
		changes["edits"] = _Changes.new(result.as_made, result).found
		entry.merge({"ref": result.ref, "changes": changes})
	elif result is LevelmillRunMap:
		entry["ref"] = result.ref
	return {"$result": _plain_map(entry)}


func _fields_of(record: Object, names: Array) -> Dictionary:
	var fields := {}
	for field: String in names:
		fields[field] = _plain_at(field, record.get(field))
	return fields


func _refuse(what: String) -> Variant:
	var message := "A save can't hold %s, which is at %s." % [what, ".".join(_key_path.map(str))]
	error = LevelmillError.new("parameter", message)
	return null


static func _is_plain_key(key: Variant) -> bool:
	return (key is String or key is StringName) and not key.begins_with("$")


static func _too_deep() -> LevelmillError:
	return _FileErrors.over_limit("The save", "%d levels of nesting" % MAX_DEPTH)
