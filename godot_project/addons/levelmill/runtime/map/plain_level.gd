extends RefCounted
## Copies a level into dictionaries, arrays and Godot's own values.

const _Fields := preload("../level/fields.gd")
const _Snapshot := preload("../level/snapshot.gd")


static func of(level: LevelmillLevel) -> Dictionary:
	var fields := _Fields.new()
	var plain := {}
	for field in fields.names_in(LevelmillLevel):
		var is_of_result := field in fields.names_in(LevelmillResult)
		if not (is_of_result or field in _Snapshot.NOT_FIELDS):
			plain[field] = _copy(level.get(field), fields)
	for field: String in ["recipe", "seed", "version", "params", "warnings", "ref", "size"]:
		plain[field] = _copy(level.get(field), fields)
	plain.layers = {}
	for layer in level.layers:
		var legend := level.layers[layer].legend
		var names := Array(level.layers[layer].cells).map(legend.get)
		plain.layers[layer] = _rows_of(names, level.size)
	for grid: String in ["walkable", "passable"]:
		var cells := Array(level.get(grid)).map(func(cell: int) -> bool: return cell == 1)
		plain[grid] = _rows_of(cells, level.size)
	plain.room_at = _rows_of(Array(level.room_at), level.size)
	return plain


## A record's `data` may hold items and refs at any depth.
static func _copy(value: Variant, fields: _Fields) -> Variant:
	if value is Array:
		return value.map(_copy.bind(fields))
	if value is not Dictionary and typeof(value) != TYPE_OBJECT:
		return fields.plain(value)
	var copy := {}
	if value is Dictionary:
		for key: Variant in value:
			copy[key] = _copy(value[key], fields)
	elif is_instance_valid(value) and value is RefCounted and value is not Resource:
		for field in fields.names_in(value.get_script()):
			copy[field] = _copy(value.get(field), fields)
	else:
		return null
	return copy


static func _rows_of(cells: Array, size: Vector2i) -> Array:
	return range(size.y).map(
		func(y: int) -> Array: return cells.slice(y * size.x, (y + 1) * size.x)
	)
