extends RefCounted
## Checks a result that came from a file. A checksum shows that nothing was lost, but anyone can
## compute one.

const _Schema := preload("schema.gd")
const _ResultSchemas := preload("result_schemas.gd")

const MAX_SIDE := 2048
const _SLICE := 1 << 16


## What is wrong, or "". A type of result that the add-on has no class for needs only its header.
static func fault_in(wire: Dictionary) -> String:
	var schema := _Schema.new()
	schema.rules = {
		"coord": _is_between.bind(-4 * MAX_SIDE, 4 * MAX_SIDE),
		"side": _is_between.bind(1, MAX_SIDE),
		"facing": _is_facing,
		"frames": _are_frames,
		"room": _is_between.bind(-1, _count(wire, "rooms") - 1),
	}
	for each: String in ["door", "lock", "object", "node"]:
		schema.rules[each] = _is_between.bind(0, _count(wire, each + "s") - 1)
	var fault := schema.fault_in(wire, _ResultSchemas.HEADER)
	if not fault:
		fault = schema.fault_in(wire, _ResultSchemas.BY_TYPE.get(wire.type, {}))
	return _fault_in_level(wire, schema) if not fault and wire.type == "level" else fault


static func _fault_in_level(wire: Dictionary, schema: _Schema) -> String:
	var size := LevelmillRecord.point_from(wire.size)
	schema.rules.inside = _is_inside.bind(size)
	schema.rules.cell = func(cell: Variant) -> bool:
		return cell is Array and _is_inside(cell + [1, 1], size)
	var fault := schema.fault_in(wire, _ResultSchemas.RECORDS)
	for check: Callable in [_fault_in_ids, _fault_in_objects, _fault_in_grids]:
		fault = fault if fault else check.call(wire)
	return fault


static func _are_frames(frames: Variant) -> bool:
	return _Schema.new().find_mismatch(frames, [_ResultSchemas.FRAME]) == null and frames.size() > 0


static func _fault_in_ids(wire: Dictionary) -> String:
	for list: String in _ResultSchemas.RECORDS:
		for index: int in wire[list].size():
			var record: Dictionary = wire[list][index]
			if not (is_same(record.get("id"), index) and record.get("data", {}) is Dictionary):
				return "'%s.%d' has the wrong id or data" % [list, index]
	return ""


static func _fault_in_objects(wire: Dictionary) -> String:
	var size := LevelmillRecord.point_from(wire.size)
	var cells_left := size.x * size.y
	for object: Dictionary in wire.objects:
		if object.blocks:
			cells_left -= object.size[0] * object.size[1]
			if cells_left < 0 or not _is_inside(object.cell + object.size, size):
				return "object %d blocks cells that the level does not have" % object.id
	return ""


static func _fault_in_grids(wire: Dictionary) -> String:
	var cells: int = wire.size[0] * wire.size[1]
	if wire.walkable.size() != cells or wire.room_at.size() != 4 * cells:
		return "its grids don't match its size"
	if not _all_below(wire.room_at.to_int32_array(), wire.rooms.size()):
		return "a cell is in a room that it does not have"
	for layer: Dictionary in wire.layers.values():
		var whole: bool = layer.cells.size() == cells and layer.legend.size() <= 256
		if not (whole and _all_below(layer.cells, layer.legend.size())):
			return "a layer's cells don't match its size and legend"
	return ""


## In slices, since an Array takes 24 bytes a cell.
static func _all_below(grid: Variant, bound: int) -> bool:
	for from in range(0, grid.size(), _SLICE):
		if Array(grid.slice(from, from + _SLICE)).max() >= bound:
			return false
	return true


static func _count(wire: Dictionary, list: String) -> int:
	return wire[list].size() if wire.get(list) is Array else 0


static func _is_between(value: Variant, low: int, high: int) -> bool:
	return value is int and value >= low and value <= high


static func _is_facing(value: Variant) -> bool:
	return value is String and LevelmillRecord.FACINGS.has(value)


static func _is_inside(rect: Variant, size: Vector2i) -> bool:
	if not (rect is Array and rect.size() == 4 and rect.all(_is_between.bind(0, MAX_SIDE))):
		return false
	return rect[0] + rect[2] <= size.x and rect[1] + rect[3] <= size.y
