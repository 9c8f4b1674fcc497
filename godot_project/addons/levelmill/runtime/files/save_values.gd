extends RefCounted
## Godot's own types as the lists that a save holds them in.

## The tag of each type.
const NAMES: Dictionary[int, String] = {
	TYPE_VECTOR2: "$Vector2",
	TYPE_VECTOR2I: "$Vector2i",
	TYPE_VECTOR3: "$Vector3",
	TYPE_VECTOR3I: "$Vector3i",
	TYPE_RECT2: "$Rect2",
	TYPE_RECT2I: "$Rect2i",
	TYPE_COLOR: "$Color",
	TYPE_PACKED_INT32_ARRAY: "$PackedInt32Array",
	TYPE_PACKED_INT64_ARRAY: "$PackedInt64Array",
	TYPE_PACKED_FLOAT32_ARRAY: "$PackedFloat32Array",
	TYPE_PACKED_FLOAT64_ARRAY: "$PackedFloat64Array",
	TYPE_PACKED_STRING_ARRAY: "$PackedStringArray",
	TYPE_PACKED_VECTOR2_ARRAY: "$PackedVector2Array",
	TYPE_PACKED_VECTOR3_ARRAY: "$PackedVector3Array",
	TYPE_PACKED_COLOR_ARRAY: "$PackedColorArray",
}
## What the list of each type holds, in the terms of `schema.gd`.
const SCHEMAS: Dictionary[int, Array] = {
	TYPE_VECTOR2: [TYPE_FLOAT, TYPE_FLOAT],
	TYPE_VECTOR2I: [TYPE_INT, TYPE_INT],
	TYPE_VECTOR3: [TYPE_FLOAT, TYPE_FLOAT, TYPE_FLOAT],
	TYPE_VECTOR3I: [TYPE_INT, TYPE_INT, TYPE_INT],
	TYPE_RECT2: [TYPE_FLOAT, TYPE_FLOAT, TYPE_FLOAT, TYPE_FLOAT],
	TYPE_RECT2I: [TYPE_INT, TYPE_INT, TYPE_INT, TYPE_INT],
	TYPE_COLOR: [TYPE_FLOAT, TYPE_FLOAT, TYPE_FLOAT, TYPE_FLOAT],
	TYPE_PACKED_INT32_ARRAY: [TYPE_INT],
	TYPE_PACKED_INT64_ARRAY: [TYPE_INT],
	TYPE_PACKED_FLOAT32_ARRAY: [TYPE_FLOAT],
	TYPE_PACKED_FLOAT64_ARRAY: [TYPE_FLOAT],
	TYPE_PACKED_STRING_ARRAY: [TYPE_STRING],
	TYPE_PACKED_VECTOR2_ARRAY: [TYPE_VECTOR2],
	TYPE_PACKED_VECTOR3_ARRAY: [TYPE_VECTOR3],
	TYPE_PACKED_COLOR_ARRAY: [TYPE_COLOR],
}


static func list_of(value: Variant) -> Array:
	match typeof(value):
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return [value.x, value.y]
		TYPE_VECTOR3, TYPE_VECTOR3I:
			return [value.x, value.y, value.z]
		TYPE_RECT2, TYPE_RECT2I:
			return list_of(value.position) + list_of(value.size)
		TYPE_COLOR:
			return [value.r, value.g, value.b, value.a]
	return Array(value)


## [param list] must have the type's schema.
static func value_of(type: int, list: Array) -> Variant:
	if SCHEMAS[type].size() == 1:
		return type_convert(list, type)
	if type == TYPE_RECT2:
		return Rect2(list[0], list[1], list[2], list[3])
	if type == TYPE_RECT2I:
		return LevelmillRecord.rect_from(list)
	var value: Variant = type_convert(null, type)
	for index in list.size():
		value[index] = list[index]
	return value
