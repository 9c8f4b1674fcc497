extends RefCounted
## The difference between two snapshots of a level, as a list of small plain values.
##
## Each change has the `list` and the `mark` (see `record_index.gd`) of what it is about, a `field`,
## what that `was` and its `value`. One that concerns a cell has the `ground` there too.
## docs/reference/formats.md lists them, and `change_applier.gd` applies them.

const _Fields := preload("../level/fields.gd")
const _RecordIndex := preload("../level/record_index.gd")
const _Schema := preload("../files/schema.gd")
const _Snapshot := preload("../level/snapshot.gd")

const SHAPE := {
	"list": TYPE_STRING,
	"mark": _RecordIndex.MARK_SHAPE,
	"field": TYPE_STRING,
	"was": _Schema.ANY,
	"value": _Schema.ANY,
	"ground": TYPE_INT,
}
const NO_GROUND := -1

var found: Array[Dictionary] = []
## The type of a value in `data` that was left out because it can't be stored, or "".
var unstorable: String:
	get:
		return _fields.unstorable

var _old: _Snapshot
var _new: _Snapshot
var _fields := _Fields.new()


func _init(old: _Snapshot, level: LevelmillLevel) -> void:
	_old = old
	if _is_unchanged(level):
		return
	_new = _Snapshot.new(level)
	var has_grids := _old.size == _new.size
	if has_grids:
		_compare_grids()
	_compare_fields("level", _RecordIndex.mark_at(), _old.values, _new.values)
	for list in _old.records:
		_compare_list(list)
	if has_grids and _old.passable != _new.passable:
		_compare_passable(level.compute_passable())


static func is_well_formed(changes: Variant) -> bool:
	return _Schema.new().find_mismatch(changes, [SHAPE]) == null


static func index_of(snapshot: _Snapshot, list: String) -> _RecordIndex:
	var indices := range(snapshot.records[list].size())
	return _RecordIndex.new(
		indices.map(func(index: int) -> Dictionary: return snapshot.get_fields(list, index))
	)


## The indices of the cells that differ between a snapshot and a later one, or the level.
static func differing_cells(old: _Snapshot, new: Object) -> Dictionary[int, bool]:
	var indices := differing(old.walkable, new.walkable, old.size.x)
	indices.merge(differing(old.room_at, new.room_at, old.size.x))
	for layer: String in new.layers:
		var cells := old.layers[layer].cells if old.layers.has(layer) else PackedByteArray()
		if cells.size() != old.walkable.size():
			cells = cells.duplicate()
			cells.resize(old.walkable.size())
		indices.merge(differing(cells, new.layers[layer].cells, old.size.x))
	return indices


static func differing(old: Variant, new: Variant, width: int) -> Dictionary[int, bool]:
	var indices: Dictionary[int, bool] = {}
	for row: int in range(0, old.size(), width) if old != new and old.size() == new.size() else []:
		if old.slice(row, row + width) != new.slice(row, row + width):
			for index in range(row, row + width):
				if old[index] != new[index]:
					indices[index] = true
	return indices


static func cell_at(index: int, width: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(index % width, index / width)


## Several times quicker than a second snapshot, and true of most chunks of a world.
func _is_unchanged(level: LevelmillLevel) -> bool:
	for grid: String in ["size", "walkable", "passable", "room_at"]:
		if _old.get(grid) != level.get(grid):
			return false
	if _old.legends != _Snapshot.legends_of(level):
		return false
	for layer in _old.layers:
		if _old.layers[layer].cells != level.layers[layer].cells:
			return false
	for list in _old.records:
		var records := _old.records[list]
		if records != level.get(list):
			return false
		var columns := Array(
			_old.get_fields(list, 0).keys() if records else [], TYPE_STRING_NAME, "", null
		)
		for index in records.size():
			if not _has_values(records[index], columns, _old.get_row(list, index)):
				return false
	return _has_values(level, _old.values.keys(), _old.values.values())


func _has_values(holder: Object, fields: Array, values: Array) -> bool:
	var now := fields.map(holder.get)
	return now == values or _fields.plain(now) == values


func _add(
	list: String, mark: Array, field: String, was: Variant, value: Variant, cell: Variant = null
) -> void:
	var change := {"list": list, "mark": mark, "field": field, "was": was, "value": value}
	change["ground"] = _old.get_ground(cell) if cell is Vector2i else NO_GROUND
	found.append(_fields.tagged(change))


func _compare_fields(list: String, mark: Array, old: Dictionary, new: Dictionary) -> void:
	for field: String in new:
		if [old[field]] == [new[field]]:
			continue
		if field == "data":
			_compare_data(list, mark, _fields.tagged(old.data), _fields.tagged(new.data))
		else:
			var cell: Variant = new[field] if field in ["cell", "start", "exit"] else null
			_add(list, mark, field, old[field], new[field], cell)


## By key, so that an update's own changes to the other keys hold.
func _compare_data(list: String, mark: Array, old: Dictionary, new: Dictionary) -> void:
	var changed := {}
	for key: Variant in new:
		if not old.has(key) or [old[key]] != [new[key]]:
			changed[key] = new[key]
	var erased := old.keys().filter(func(key: Variant) -> bool: return not new.has(key))
	if changed or erased:
		_add(list, mark, "data", erased, changed)


func _compare_list(list: String) -> void:
	var old := _old.records[list]
	var new := _new.records[list]
	var new_indices := _indices_in(new)
	var index: _RecordIndex
	for each in old.size():
		var now: int = new_indices.get(old[each], -1)
		if now >= 0 and _old.get_row(list, each) == _new.get_row(list, now):
			continue
		index = index if index else index_of(_old, list)
		var first := found.size()
		if now < 0:
			_add(list, index.marks[each], "erased", false, true)
		else:
			var fields := _new.get_fields(list, now)
			_compare_fields(list, index.marks[each], _old.get_fields(list, each), fields)
		for change: Dictionary in found.slice(first) if list == "objects" else []:
			if change.field in ["erased", "removed"]:
				change["gives"] = Array(_old.get_fields(list, each).gives)
	if old != new:
		_compare_members(list, old.filter(func(each: Object) -> bool: return new_indices.has(each)))


func _compare_members(list: String, kept: Array) -> void:
	var new := _new.records[list]
	var indices := _indices_in(kept)
	for each in new.size():
		if not indices.has(new[each]):
			indices[new[each]] = indices.size()
			var fields := _new.get_fields(list, each)
			var mark := _RecordIndex.new([fields]).marks[0]
			_add(list, mark, "added", null, fields, _RecordIndex.cell_in(mark))
	var order := new.map(func(each: Object) -> int: return indices[each])
	if order != range(indices.size()):
		_add(list, _RecordIndex.mark_at(), "order", indices.size(), order)


func _compare_grids() -> void:
	if _old.legends != _new.legends:
		_add("layers", _RecordIndex.mark_at(), "legends", _old.legends, _new.legends)
	var indices := differing_cells(_old, _new)
	indices.sort()
	for index in indices:
		var cell := cell_at(index, _old.size.x)
		var mark := _RecordIndex.mark_at(cell)
		_add("cells", mark, "cell", _old.get_cell(cell), _new.get_cell(cell), cell)


## Only what the game wrote there itself. The rest follows from the terrain and the objects.
func _compare_passable(computed: PackedByteArray) -> void:
	for index in differing(computed, _new.passable, _old.size.x):
		if _old.passable[index] != _new.passable[index]:
			var cell := cell_at(index, _old.size.x)
			var is_passable := _new.passable[index] == 1
			_add(
				"cells", _RecordIndex.mark_at(cell), "passable", not is_passable, is_passable, cell
			)


static func _indices_in(records: Array) -> Dictionary[Object, int]:
	var indices: Dictionary[Object, int] = {}
	for each in records.size():
		indices[records[each]] = each
	return indices
