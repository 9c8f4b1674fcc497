extends RefCounted
## The type of an exported property, and how a level's values become one.

const _ItemMap := preload("item_map.gd")
const _Spelling := preload("spelling.gd")

## What games call each direction in their enums.
const DIRECTIONS: Dictionary[Vector2i, Array] = {
	Vector2i.UP: ["north", "up", "top", "n"],
	Vector2i.RIGHT: ["east", "right", "e"],
	Vector2i.DOWN: ["south", "down", "bottom", "s"],
	Vector2i.LEFT: ["west", "left", "w"],
}
const PACKED: Dictionary[int, int] = {
	TYPE_PACKED_BYTE_ARRAY: TYPE_INT,
	TYPE_PACKED_INT32_ARRAY: TYPE_INT,
	TYPE_PACKED_INT64_ARRAY: TYPE_INT,
	TYPE_PACKED_FLOAT32_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_FLOAT64_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_STRING_ARRAY: TYPE_STRING,
	TYPE_PACKED_VECTOR2_ARRAY: TYPE_VECTOR2,
	TYPE_PACKED_COLOR_ARRAY: TYPE_COLOR,
}
const TEXTS: Array[int] = [TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH]
const NUMBERS: Array[int] = [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]

## These three are as in [method Object.get_property_list], and for a list are its elements'.
var type: int
var hint: int
var hint_string: String
## The type of the list, or TYPE_NIL for a single value.
var list_type := TYPE_NIL
## Why the last value did not fit, or "".
var fault := ""

var _held: Variant
var _items: _ItemMap


## [param held] is the property's value now, which has the exact type of an array or dictionary.
func _init(property: Dictionary, held: Variant) -> void:
	_held = held
	type = property.type
	hint = property.hint
	hint_string = property.hint_string
	if type == TYPE_ARRAY or PACKED.has(type):
		list_type = type
		_read_element_hint()


## The value as this type. See [member fault]. [param items] is asked about text that won't do.
func convert(value: Variant, items: _ItemMap) -> Variant:
	fault = ""
	_items = items
	var is_list := value is Array or PACKED.has(typeof(value))
	if list_type:
		var elements := (Array(value) if is_list else [value]).map(_convert_one)
		return null if fault else _list_of(elements)
	if is_list and type in [TYPE_VECTOR2, TYPE_VECTOR2I] and _is_point(value):
		return type_convert(Vector2(value[0], value[1]), type)
	if is_list and type == TYPE_NIL:
		return Array(value).map(_convert_one)
	if is_list and type == TYPE_BOOL:
		return not value.is_empty()
	if is_list:
		return _convert_one(value[0]) if value else null
	return _convert_one(value)


## An enum's values by their names. Empty for any other type.
func get_choices() -> Dictionary[String, Variant]:
	var choices: Dictionary[String, Variant] = {}
	var number := -1
	for entry: String in hint_string.split(",", false) if hint == PROPERTY_HINT_ENUM else []:
		number = entry.get_slice(":", 1).to_int() if ":" in entry else number + 1
		var label: String = entry.get_slice(":", 0)
		choices[label] = type_convert(number if type == TYPE_INT else label, type)
	return choices


static func _is_point(list: Variant) -> bool:
	return list.size() == 2 and typeof(list[0]) in NUMBERS and typeof(list[1]) in NUMBERS


## Godot writes it as `TYPE/HINT:HINT_STRING`.
func _read_element_hint() -> void:
	var head := hint_string.get_slice(":", 0) if hint == PROPERTY_HINT_TYPE_STRING else ""
	type = head.get_slice("/", 0).to_int() if head else PACKED.get(list_type, TYPE_NIL)
	hint = head.get_slice("/", 1).to_int() if "/" in head else PROPERTY_HINT_NONE
	hint_string = hint_string.substr(head.length() + 1) if head else ""


func _list_of(elements: Array) -> Variant:
	if list_type != TYPE_ARRAY:
		return type_convert(elements, list_type)
	if _held is not Array or not _held.is_typed():
		return elements
	return Array(
		elements, _held.get_typed_builtin(), _held.get_typed_class_name(), _held.get_typed_script()
	)


func _convert_one(value: Variant) -> Variant:
	var names := PackedStringArray([value] if typeof(value) in TEXTS else [])
	if value is _ItemMap._Unmapped:
		names = value.names
	var found: Variant = _try(names[0] if names else value)
	if found == null and names and _items.has(names):
		found = _try(_items.find(names))
	for category in names.slice(1):
		found = _try(category) if found == null and not _items.has(names) else found
	if found == null and value != null and not fault:
		fault = _why_not(value)
	return found


func _try(value: Variant) -> Variant:
	if get_choices():
		return _as_choice(value)
	if type == TYPE_OBJECT:
		return _as_resource(value)
	if type in TEXTS:
		return _as_text(value)
	if type == TYPE_DICTIONARY:
		return _as_dictionary(value)
	if type in [TYPE_NIL, typeof(value)]:
		return value.duplicate(true) if value is Array or value is Dictionary else value
	return _as_other(value)


func _as_choice(value: Variant) -> Variant:
	var choices := get_choices()
	if typeof(value) in NUMBERS and type == TYPE_INT:
		return int(value) if int(value) in choices.values() else null
	for wanted: String in DIRECTIONS.get(value, []) if value is Vector2i else [str(value)]:
		for label in choices:
			if _ItemMap.fold(label) == _ItemMap.fold(wanted):
				return choices[label]
	return null


func _as_resource(value: Variant) -> Resource:
	if value is String and value.get_slice("://", 0) in ["res", "uid"]:
		value = load(value) if ResourceLoader.exists(value) else null
	if value is not Resource:
		return null
	var wanted := Array(hint_string.split(",", false))
	var script: Script = value.get_script()
	while script and script.get_global_name() not in wanted:
		script = script.get_base_script()
	return value if script or wanted.is_empty() or wanted.any(value.is_class) else null


func _as_text(value: Variant) -> Variant:
	if value is Resource:
		value = value.resource_path
	elif value is Vector2i and DIRECTIONS.has(value):
		value = DIRECTIONS[value][0]
	return type_convert(str(value), type) if typeof(value) in TEXTS + NUMBERS else null


func _as_dictionary(value: Variant) -> Variant:
	if value is not Dictionary:
		return null
	var made: Dictionary = _held.duplicate() if _held is Dictionary else {}
	made.assign(value.duplicate(true))
	return made


func _as_other(value: Variant) -> Variant:
	if value is String and type == TYPE_COLOR:
		var unknown := Color(0, 0, 0, -1)
		var color := Color.from_string(value, unknown)
		return null if color == unknown else color
	if value is String and type in [TYPE_INT, TYPE_FLOAT] and value.is_valid_float():
		value = value.to_int() if value.is_valid_int() else value.to_float()
	if value is Array and _is_point(value):
		value = Vector2(value[0], value[1])
	for alike: Array in [NUMBERS, [TYPE_VECTOR2, TYPE_VECTOR2I], [TYPE_RECT2, TYPE_RECT2I]]:
		if type in alike and typeof(value) in alike:
			return type_convert(value, type)
	return null


func _why_not(value: Variant) -> String:
	var wanted := hint_string if type == TYPE_OBJECT and hint_string else type_string(type)
	if value is _ItemMap._Unmapped:
		var tried := "', '".join(value.names)
		return "the skin's items have no entry for '%s' or '%s'." % [tried, _ItemMap.DEFAULT]
	var shown := str(value)
	if value is Resource:
		shown = value.resource_path if value.resource_path else value.get_class()
	if get_choices():
		var advice := _Spelling.advice_on(shown, get_choices().keys())
		return "its enum has no '%s'. %s" % [shown, advice]
	return "it is of the type %s, and '%s' is not." % [wanted, shown]
