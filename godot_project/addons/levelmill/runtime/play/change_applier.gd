extends RefCounted
## Applies the changes that `changes.gd` found. On another version of the level it is a three-way
## merge, which leaves out what does not fit.

const _Changes := preload("changes.gd")
const _Fields := preload("../level/fields.gd")
const _RecordIndex := preload("../level/record_index.gd")
const _Schema := preload("../files/schema.gd")
const _ResultSchemas := preload("../files/result_schemas.gd")
const _Snapshot := preload("../level/snapshot.gd")

const CELL_SHAPE := {"names": {"*": TYPE_STRING}, "can_walk": TYPE_BOOL, "room": TYPE_INT}
## The fields that hold indices, and the lists that those are in.
const LINKS := {
	"room": "rooms", "rooms": "rooms", "lock": "locks", "door": "doors", "object": "objects"
}

var _level: LevelmillLevel
var _base: _Snapshot
var _is_same_version: bool
var _fit: LevelmillFit
var _fields := _Fields.new()
var _schema := _Schema.new()
var _indices: Dictionary[String, _RecordIndex] = {}
var _changed_cells: Dictionary[Vector2i, bool] = {}


## [param base] is a snapshot of the level as it is now.
func _init(
	level: LevelmillLevel, base: _Snapshot, is_same_version: bool, fit: LevelmillFit
) -> void:
	_level = level
	_base = base
	_is_same_version = is_same_version
	_fit = fit


## They must be well formed.
func apply(changes: Array) -> void:
	# Additions come first, since another change may refer to an added room or lock.
	var ordered := changes.filter(_is_of.bind(["added"]))
	ordered += changes.filter(
		func(each: Dictionary) -> bool: return not _is_of(each, ["added", "passable"])
	)
	_apply_each(ordered)
	var before := _level.passable
	_level.passable = _level.compute_passable() if ordered else before
	_apply_each(changes.filter(_is_of.bind(["passable"])))
	for index in _Changes.differing(before, _level.passable, _level.size.x):
		_changed_cells[_Changes.cell_at(index, _level.size.x)] = true
	for cell in _changed_cells:
		_level.cell_changed.emit(cell)


static func _is_of(change: Dictionary, fields: Array) -> bool:
	return change.field in fields


func _apply_each(changes: Array) -> void:
	for change: Dictionary in changes:
		if not (_has_its_ground(change) and _apply(change)):
			_leave_out(change, change.value)


func _leave_out(change: Dictionary, value: Variant) -> void:
	var cell := _RecordIndex.cell_in(change.mark)
	_fit.leave_out(change.list, change.mark[0], cell, change.field, _fields.untagged(value))


func _has_its_ground(change: Dictionary) -> bool:
	if _is_same_version or change.ground == _Changes.NO_GROUND:
		return true
	var cell: Variant = (
		change.value if change.value is Vector2i else _RecordIndex.cell_in(change.mark)
	)
	return cell == LevelmillLevel.NO_EXIT or _base.get_ground(cell) == change.ground


func _apply(change: Dictionary) -> bool:
	if change.list == "layers":
		return _set_legends(change)
	if change.list == "cells":
		return _set_cell(change)
	if change.list == "level":
		return _base.values.has(change.field) and _set_field(_level, change)
	return _base.records.has(change.list) and _apply_to_list(_level.get(change.list), change)


func _apply_to_list(list: Array, change: Dictionary) -> bool:
	if change.field == "added":
		return _add(list, change)
	if change.field == "order":
		return _reorder(list, change)
	if not _indices.has(change.list):
		_indices[change.list] = _Changes.index_of(_base, change.list)
	var index := _indices[change.list].find(change.mark)
	if index < 0:
		return false
	var record: Object = _base.records[change.list][index]
	# An object that an update has put a key in must stay, or the key could never be had.
	if change.has("gives") and not _is_same_version and record is LevelmillObject:
		if record.gives and [Array(record.gives)] != [change.gives]:
			return false
	if change.field == "erased":
		list.erase(record)
		return true
	return change.field in _fields.names_in(list.get_typed_script()) and _set_field(record, change)


func _set_field(holder: Object, change: Dictionary) -> bool:
	var field: String = change.field
	if field == "data":
		return _merge_data(holder.get("data"), change)
	if field == "room" and not _is_same_version and "cell" in holder:
		return _fields.assign(holder, field, _room_id_at(holder.get("cell")))
	var now: Variant = _fields.tagged(_fields.plain(holder.get(field)))
	if not _is_same_version and [now] != [change.was]:
		return _merge_items(holder, change) if field == "items" else [now] == [change.value]
	if holder is LevelmillObject and field == "removed" and is_same(change.value, true):
		_level.remove_object(holder)
		return true
	return _is_in_range(field, change.value) and _fields.assign(holder, field, change.value)


func _merge_data(data: Dictionary, change: Dictionary) -> bool:
	if change.was is not Array or change.value is not Dictionary:
		return false
	for key: Variant in change.was:
		data.erase(key)
	for key: Variant in change.value:
		data[key] = _fields.untagged(change.value[key])
	return true


## What was emptied stays empty. Otherwise items go by name, and the rest have their new values.
func _merge_items(object: LevelmillObject, change: Dictionary) -> bool:
	if _schema.find_mismatch([change.was, change.value], [[_ResultSchemas.ITEM]]) != null:
		return false
	if change.value.is_empty():
		object.items.clear()
		return true
	var added: Array = change.value.duplicate()
	for item: Dictionary in change.was:
		var is_named := func(each: LevelmillItem) -> bool: return each.name == item.name
		if item in added:
			added.erase(item)
		elif object.items.any(is_named):
			object.items.remove_at(object.items.find_custom(is_named))
		else:
			_leave_out(change, item)
	object.items.append_array(added.map(_fields.item_from))
	return true


func _add(list: Array, change: Dictionary) -> bool:
	if change.value is not Dictionary:
		return false
	var script: GDScript = list.get_typed_script()
	var record: Object = script.new(_Fields.BLANK.duplicate(true))
	for field in _fields.names_in(script):
		if change.value.has(field) and not _fields.assign(record, field, change.value[field]):
			return false
	if not _is_same_version:
		record.set("id", list.size())
		if "cell" in record:
			record.set("room", _room_id_at(record.get("cell")))
		elif LINKS.keys().any(func(field: String) -> bool: return field in record):
			return false
	list.append(record)
	return true


func _reorder(list: Array, change: Dictionary) -> bool:
	if (
		not is_same(change.was, list.size())
		or _schema.find_mismatch(change.value, [TYPE_INT]) != null
	):
		return false
	if not change.value.all(func(index: int) -> bool: return index >= 0 and index < list.size()):
		return false
	list.assign(change.value.map(func(index: int) -> Object: return list[index]))
	return true


## The order of a legend's names is part of the level's hash, so it is put back as it was.
func _set_legends(change: Dictionary) -> bool:
	if _schema.find_mismatch(change.value, [[TYPE_STRING, [TYPE_STRING]]]) != null:
		return false
	var is_as_it_was: bool = [_base.legends] == [change.was]
	var old := _level.layers.duplicate()
	if is_as_it_was:
		_level.layers.clear()
	for pair: Array in change.value:
		var layer: LevelmillLayer = old.get(pair[0], LevelmillLayer.new())
		layer.cells.resize(_level.walkable.size())
		if (
			is_as_it_was
			and pair[1].size() in range(layer.legend.size(), LevelmillLayer.MAX_NAMES + 1)
		):
			layer.legend = PackedStringArray(pair[1])
		_level.layers[pair[0]] = layer
	return true


func _set_cell(change: Dictionary) -> bool:
	var cell := _RecordIndex.cell_in(change.mark)
	var index := cell.y * _level.size.x + cell.x
	if _level.has_cell(cell) and change.field == "passable":
		_level.passable[index] = int(is_same(change.value, true))
		return true
	if (
		not _level.has_cell(cell)
		or _schema.find_mismatch([change.was, change.value], [CELL_SHAPE]) != null
	):
		return false
	var is_as_it_was: bool = _base.get_cell(cell).names == change.was.names
	if not (_is_same_version or is_as_it_was):
		return false
	for layer in _level.layers:
		var cell_name: String = change.value.names.get(layer, "")
		if not _is_same_version:
			_level.set_cell(cell, layer, cell_name, change.value.can_walk)
		else:
			_level.layers[layer].cells[index] = maxi(_level.layers[layer].find_or_add(cell_name), 0)
	if _is_same_version:
		_level.walkable[index] = int(change.value.can_walk)
		_level.room_at[index] = change.value.room if _is_in_range("room", change.value.room) else -1
		_level.changed_cells[cell] = true
		_changed_cells[cell] = true
	return true


## An index means nothing in another version of the level, unless it is -1 for none.
func _is_in_range(field: String, value: Variant) -> bool:
	if not LINKS.has(field):
		return true
	var count: int = _level.get(LINKS[field]).size() if _is_same_version else 0
	var indices := Array(value) if value is PackedInt32Array else [value]
	return indices.all(
		func(each: Variant) -> bool: return each is int and each >= -1 and each < count
	)


func _room_id_at(cell: Vector2i) -> int:
	return _level.room_at[cell.y * _level.size.x + cell.x] if _level.has_cell(cell) else -1
