extends RefCounted
## Writes a peer's edits, which must be valid, into a level. It emits no signal.

const _Changes := preload("../play/changes.gd")
const _Fields := preload("../level/fields.gd")
const _Tracker := preload("tracker.gd")

var _level: LevelmillLevel
var _tracker: _Tracker
var _fields := _Fields.new()


func _init(level: LevelmillLevel, tracker: _Tracker) -> void:
	_level = level
	_tracker = tracker


## With [param is_whole], layers and names that the edits don't have are dropped.
func write(edits: Array, is_whole: bool) -> void:
	var grown := {}
	# Other edits may refer to an added record, layer or name.
	for edit: Dictionary in edits:
		if edit.field == "added":
			_add(edit)
			grown[edit.list] = true
		elif edit.list == "layers":
			_set_legends(edit.value, is_whole)
	# The tracker must meet an added record, even if the next edit erases it.
	for list: String in grown:
		_tracker.check_members(list)
	for edit: Dictionary in edits:
		if edit.list == "cells":
			_set_cell(edit)
		elif edit.list not in ["layers", "journey"] and edit.field not in ["added", "order"]:
			_set_field(_tracker.records[edit.list][edit.key], edit)
	for edit: Dictionary in edits:
		if edit.field == "order":
			_reorder(edit.list, edit.value)


## The level's legends, followed by the layers and names that only these have.
func join_legends(legends: Array) -> Array:
	var joined := {}
	for layer in _level.layers:
		joined[layer] = Array(_level.layers[layer].legend)
	for pair: Array in legends:
		var names: Array = joined.get_or_add(pair[0], [""])
		for cell_name: String in pair[1]:
			if cell_name not in names and names.size() < LevelmillLayer.MAX_NAMES:
				names.append(cell_name)
	return joined.keys().map(func(layer: String) -> Array: return [layer, joined[layer]])


## An object's items, with what a peer took from and added to an older list of them.
func merge_items(edit: Dictionary) -> Array:
	var items: Array = _fields.tagged(_fields.plain(_tracker.records.objects[edit.key].items))
	var added: Array = edit.value.duplicate()
	for item: Dictionary in edit.was:
		(added if item in added else items).erase(item)
	return items + added


func _add(edit: Dictionary) -> void:
	var list: Array = _level.get(edit.list)
	var record: Object = _tracker.records[edit.list].get(edit.key)
	if not record:
		record = list.get_typed_script().new(_Fields.BLANK.duplicate(true))
		_tracker.name_record(edit.list, edit.key, record)
	for field in _fields.names_in(list.get_typed_script()):
		_fields.assign(record, field, edit.value[field])
	if record not in list:
		list.append(record)


func _set_field(record: Object, edit: Dictionary) -> void:
	if edit.field == "erased":
		var list: Array = _level.get(edit.list)
		if edit.value:
			list.erase(record)
		elif record not in list:
			list.append(record)
	elif edit.field != "data":
		_fields.assign(record, edit.field, edit.value)
	elif edit.value:
		record.get("data")[edit.name] = _fields.untagged(edit.value[0])
	else:
		record.get("data").erase(edit.name)


## Records that the order leaves out, such as those that the host has not had yet, come last.
func _reorder(list_name: String, keys: PackedInt64Array) -> void:
	var list: Array = _level.get(list_name)
	var rest := {}
	for record: Object in list:
		rest[record] = true
	var ordered := []
	for key in keys:
		if rest.erase(_tracker.records[list_name][key]):
			ordered.append(_tracker.records[list_name][key])
	list.assign(ordered + rest.keys())


func _set_cell(edit: Dictionary) -> void:
	if edit.field == "passable":
		_tracker.overrule(edit.key, edit.value)
		return
	for layer in _level.layers:
		var entry := _level.layers[layer].find_or_add(edit.value.names.get(layer, ""))
		_level.layers[layer].cells[edit.key] = maxi(entry, 0)
	_level.walkable[edit.key] = int(edit.value.can_walk)
	_level.room_at[edit.key] = edit.value.room
	_level.changed_cells[_Changes.cell_at(edit.key, _level.size.x)] = true


## The order of a legend's names is part of the level's hash, so every peer takes the host's.
func _set_legends(legends: Array, is_whole: bool) -> void:
	var old := _level.layers.duplicate()
	_level.layers.clear()
	for pair: Array in legends:
		var layer: LevelmillLayer = old.get(pair[0], LevelmillLayer.new())
		layer.cells.resize(_level.walkable.size())
		_set_legend(layer, pair[1], is_whole)
		_level.layers[pair[0]] = layer
	if not is_whole:
		_level.layers.merge(old)


func _set_legend(layer: LevelmillLayer, names: Array, is_whole: bool) -> void:
	var old := layer.legend
	var cells := layer.cells.duplicate()
	layer.legend = PackedStringArray(names)
	for was in old.size():
		var is_in_place := was < layer.legend.size() and layer.legend[was] == old[was]
		var index := -1 if is_in_place else cells.find(was)
		var now := layer.legend.find(old[was])
		if not (is_whole or is_in_place):
			now = layer.find_or_add(old[was])
		while index >= 0:
			layer.cells[index] = maxi(now, 0)
			index = cells.find(was, index + 1)
