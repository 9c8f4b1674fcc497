extends RefCounted
## Checks that decoded data has a shape, so that no file can raise a script error in its reader.
##
## A shape is a `TYPE_` constant or ANY; `[shape]` for a list, or several for a list of just those;
## a dictionary of the keys that must be there, where "key?" may be null and "*" stands for every
## key; or the name of one of [member rules]. Further keys are allowed.

const ANY := -1

## By name, each a function that says whether a value is right.
var rules: Dictionary[String, Callable] = {}


## Null if it fits, or else the place that does not, such as "rooms.3.kind".
func find_mismatch(value: Variant, shape: Variant) -> Variant:
	match typeof(shape):
		TYPE_INT:
			var fits: bool = typeof(value) == shape or shape == ANY
			return null if fits or (shape == TYPE_FLOAT and value is int) else ""
		TYPE_STRING:
			return null if rules[shape].call(value) else ""
		TYPE_ARRAY:
			return _mismatch_in_list(value, shape) if value is Array else ""
	return _mismatch_in_map(value, shape) if value is Dictionary else ""


## Why it does not fit, or "".
func fault_in(value: Variant, shape: Variant) -> String:
	var place: Variant = find_mismatch(value, shape)
	if place == null:
		return ""
	return "'%s' is missing or wrong" % place.left(120) if place else "it is of the wrong type"


func _mismatch_in_list(list: Array, shape: Array) -> Variant:
	if shape.size() > 1 and list.size() != shape.size():
		return ""
	for place in list.size():
		var inner: Variant = find_mismatch(list[place], shape[place % shape.size()])
		if inner != null:
			return _joined(str(place), inner)
	return null


func _mismatch_in_map(map: Dictionary, shape: Dictionary) -> Variant:
	var any: Variant = shape.get("*")
	for key: Variant in shape if any == null else map:
		if not key is String:
			return ""
		var name: String = key.trim_suffix("?") if any == null else key
		if not map.has(name):
			return name
		if name == key or map[name] != null:
			var inner: Variant = find_mismatch(map[name], shape[key] if any == null else any)
			if inner != null:
				return _joined(name, inner)
	return null


static func _joined(outer: String, inner: String) -> String:
	return outer + "." + inner if inner else outer
