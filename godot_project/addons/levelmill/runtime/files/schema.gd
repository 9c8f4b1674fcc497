extends RefCounted
## Checks decoded data against a schema, so that no file can raise a script error in its reader.
##
## A schema is a `TYPE_` constant or ANY; `[schema]` for a list, or several for a tuple; the name of
## one of [member rules]; or a dictionary of keys, beyond which more are allowed. There "key?" may
## be null, "+key" may be absent because older files lack it, and "*" stands for every key.

const ANY := -1

## By name, each a function that says whether a value is right.
var rules: Dictionary[String, Callable] = {}


## Null if it fits, or else the path that does not, such as "rooms.3.kind".
func find_mismatch(value: Variant, schema: Variant) -> Variant:
	match typeof(schema):
		TYPE_INT:
			var fits: bool = typeof(value) == schema or schema == ANY
			return null if fits or (schema == TYPE_FLOAT and value is int) else ""
		TYPE_STRING:
			return null if rules[schema].call(value) else ""
		TYPE_ARRAY:
			return _mismatch_in_list(value, schema) if value is Array else ""
	return _mismatch_in_map(value, schema) if value is Dictionary else ""


## Why it does not fit, or "".
func fault_in(value: Variant, schema: Variant) -> String:
	var path: Variant = find_mismatch(value, schema)
	if path == null:
		return ""
	return "'%s' is missing or wrong" % path.left(120) if path else "it is of the wrong type"


func _mismatch_in_list(list: Array, schema: Array) -> Variant:
	if schema.size() > 1 and list.size() != schema.size():
		return ""
	for index in list.size():
		var inner: Variant = find_mismatch(list[index], schema[index % schema.size()])
		if inner != null:
			return _joined(str(index), inner)
	return null


func _mismatch_in_map(map: Dictionary, schema: Dictionary) -> Variant:
	var any: Variant = schema.get("*")
	for key: Variant in schema if any == null else map:
		if not key is String:
			return ""
		var name: String = key.trim_prefix("+").trim_suffix("?") if any == null else key
		if not map.has(name):
			if not key.begins_with("+"):
				return name
		elif map[name] != null or name == key.trim_prefix("+") or any != null:
			var inner: Variant = find_mismatch(map[name], schema[key] if any == null else any)
			if inner != null:
				return _joined(name, inner)
	return null


static func _joined(outer: String, inner: String) -> String:
	return outer + "." + inner if inner else outer
