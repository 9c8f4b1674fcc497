extends RefCounted
## Values between GDScript and Python. levelmill_bridge/server/exposed/wire.py is the other half.
## What msgpack lacks travels as {"$": its type, "v": its value}.

const MAX_DEPTH := 32
const DTYPES: Dictionary[int, String] = {
	TYPE_PACKED_BYTE_ARRAY: "uint8",
	TYPE_PACKED_INT32_ARRAY: "int32",
	TYPE_PACKED_INT64_ARRAY: "int64",
	TYPE_PACKED_FLOAT32_ARRAY: "float32",
	TYPE_PACKED_FLOAT64_ARRAY: "float64",
}
const COLUMNS: Dictionary[int, int] = {
	TYPE_PACKED_VECTOR2_ARRAY: 2,
	TYPE_PACKED_VECTOR3_ARRAY: 3,
	TYPE_PACKED_VECTOR4_ARRAY: 4,
	TYPE_PACKED_COLOR_ARRAY: 4,
}


static func of_call(function: String, args: Array, named: Dictionary) -> Dictionary:
	var by_name := {}
	for key: Variant in named:
		by_name[key] = to_wire(named[key])
	return {"function": function, "args": to_wire(args), "named": by_name}


## What can't be sent is left as it is, for the packer to refuse by name.
static func to_wire(value: Variant, depth := 0) -> Variant:
	var type := typeof(value)
	var wire: Variant = value
	if depth > MAX_DEPTH:
		return [[]]  # still too deep, but with an end even if it held itself
	if type in DTYPES:
		wire = _array(LevelmillArray.new([value.size()], value))
	elif type in COLUMNS:
		wire = _rows(value)
	elif type == TYPE_ARRAY:
		wire = value.map(to_wire.bind(depth + 1))
	elif type == TYPE_DICTIONARY:
		wire = _dictionary(value, depth + 1)
	elif type == TYPE_OBJECT:
		wire = _object(value)
	elif type in [TYPE_VECTOR4, TYPE_VECTOR4I]:
		wire = {"$": type_string(type), "v": [value.x, value.y, value.z, value.w]}
	elif type == TYPE_COLOR or (type >= TYPE_VECTOR2 and type <= TYPE_VECTOR3I):
		wire = {"$": type_string(type), "v": value}  # the packer writes it as a list
	return wire


static func from_wire(wire: Variant) -> Variant:
	if wire is Array:
		return wire.map(from_wire)
	if wire is not Dictionary:
		return wire
	if wire.has("$"):
		return _from_numbers(wire) if wire.has("dtype") else _from_tagged(wire["$"], wire.v)
	for key: String in wire:
		wire[key] = from_wire(wire[key])
	return wire


static func _object(value: Variant) -> Variant:
	if not is_instance_valid(value):
		return null
	if value is Image:
		return _array(LevelmillArray.from_image(value))
	return _array(value) if value is LevelmillArray else value


static func _array(array: LevelmillArray) -> Dictionary:
	var data: Variant = array.data
	if typeof(data) not in DTYPES:
		data = PackedFloat64Array(data) if data is Array else PackedByteArray()
	var bytes: PackedByteArray = (
		data.duplicate() if data is PackedByteArray else data.to_byte_array()
	)
	return {"$": "Array", "v": bytes, "dtype": DTYPES[typeof(data)], "shape": array.shape}


static func _rows(rows: Variant) -> Dictionary:
	var shape := [rows.size(), COLUMNS[typeof(rows)]]
	var bytes: PackedByteArray = rows.to_byte_array()
	# Godot can be built with doubles in its vectors.
	var dtype := "float64" if bytes.size() > 4 * shape[0] * shape[1] else "float32"
	return {"$": type_string(typeof(rows)), "v": bytes, "dtype": dtype, "shape": shape}


static func _dictionary(value: Dictionary, depth: int) -> Dictionary:
	var plain := {}
	var pairs := []
	for key: Variant in value:
		pairs.append_array([to_wire(key, depth), to_wire(value[key], depth)])
		if (key is String or key is StringName) and key != "$":
			plain[key] = pairs[-1]
	return plain if plain.size() == value.size() else {"$": "Dictionary", "v": pairs}


static func _from_tagged(tag: String, v: Variant) -> Variant:
	var value: Variant
	match tag:
		"Vector2":
			value = Vector2(v[0], v[1])
		"Vector2i":
			value = Vector2i(v[0], v[1])
		"Vector3":
			value = Vector3(v[0], v[1], v[2])
		"Vector3i":
			value = Vector3i(v[0], v[1], v[2])
		"Vector4":
			value = Vector4(v[0], v[1], v[2], v[3])
		"Vector4i":
			value = Vector4i(v[0], v[1], v[2], v[3])
		"Color":
			value = Color(v[0], v[1], v[2], v[3])
		"Rect2":
			value = Rect2(v[0], v[1], v[2], v[3])
		"Rect2i":
			value = Rect2i(v[0], v[1], v[2], v[3])
		"Level":
			value = LevelmillLevel.from_reply(v, null)
		"Dictionary":
			value = {}
			for index in range(0, v.size(), 2):
				value[from_wire(v[index])] = from_wire(v[index + 1])
	return value


static func _from_numbers(wire: Dictionary) -> Variant:
	var bytes: PackedByteArray = wire.v
	var data: Variant = bytes
	match wire.dtype if wire["$"] == "Array" else wire["$"]:
		"int32":
			data = bytes.to_int32_array()
		"int64":
			data = bytes.to_int64_array()
		"float32":
			data = bytes.to_float32_array()
		"float64":
			data = bytes.to_float64_array()
		"PackedVector2Array":
			data = _as_reals(bytes).to_vector2_array()
		"PackedVector3Array":
			data = _as_reals(bytes).to_vector3_array()
		"PackedVector4Array":
			data = _as_reals(bytes).to_vector4_array()
		"PackedColorArray":
			data = bytes.to_color_array()
	var is_flat: bool = wire.shape.size() == 1 or wire["$"] != "Array"
	return data if is_flat else LevelmillArray.new(wire.shape, data)


static func _as_reals(floats: PackedByteArray) -> PackedByteArray:
	if OS.has_feature("double"):
		return PackedFloat64Array(Array(floats.to_float32_array())).to_byte_array()
	return floats
