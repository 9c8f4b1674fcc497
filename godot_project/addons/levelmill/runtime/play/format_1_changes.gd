extends RefCounted
## A level's changes as format 1 has them: of a few kinds, and by index. Memories of that format
## hold these, and saves list them for other readers, beside the `edits` of `changes.gd`.

const _Fields := preload("../level/fields.gd")

const LISTS: Array[String] = ["rooms", "doors", "objects", "actors", "areas", "buildings"]
const ITEM_FIELDS := {
	"name": "",
	"category": "",
	"value": 0,
	"weight": 0.0,
	"volume": 0.0,
	"data": {},
	"room_kind": "",
	"object_kind": "",
}
const SHAPE := {"journey": {}, "cells": [], "legends": {}, "removed": [], "data": {}, "items": {}}
const CELL_SHAPE := {"cell": Vector2i.ZERO, "names": {}, "can_walk": false, "room": 0}

var level: LevelmillLevel

var _fields := _Fields.new()


func _init(changing: LevelmillLevel) -> void:
	level = changing


func save() -> Dictionary:
	var cells := []
	for cell in level.changed_cells:
		var names := {}
		for layer in level.layers:
			names[layer] = level.get_cell_name(cell, layer)
		var room := level.room_at[cell.y * level.size.x + cell.x]
		var can_walk := level.is_walkable(cell)
		cells.append({"cell": cell, "names": names, "can_walk": can_walk, "room": room})
	var legends := {}
	for layer: String in level.layers if cells else {}:
		legends[layer] = Array(level.layers[layer].legend)
	var removed := level.objects.filter(func(each: LevelmillObject) -> bool: return each.removed)
	return {
		"journey": level.journey.save(),
		"cells": cells,
		"legends": legends,
		"removed": removed.map(func(each: LevelmillObject) -> int: return each.id),
		"data": _all_data(),
		"items": _all_items(),
	}


static func is_well_formed(changes: Variant) -> bool:
	return _has_shape(changes, SHAPE) and not LevelmillJourney.find_fault(changes.journey)


## Whether all that they name is in the level.
func can_apply(changes: Variant) -> bool:
	return (
		is_well_formed(changes)
		and changes.cells.all(_is_a_cell_change)
		and changes.legends.keys().all(is_instance_of.bind(TYPE_STRING))
		and level.layers.has_all(changes.legends.keys())
		and changes.legends.values().all(_is_a_list_of_names)
		and (changes.removed + changes.items.keys()).all(_is_an_object_id)
		and changes.items.values().all(_is_a_list_of_items)
		and _all_data().has_all(changes.data.keys())
		and changes.data.values().all(is_instance_of.bind(TYPE_DICTIONARY))
	)


## All but the journey. [method can_apply] must hold.
func apply(changes: Dictionary) -> void:
	_apply_cells(changes)
	for id: int in changes.removed:
		level.remove_object(level.objects[id])
	var data := _all_data()
	for holder: String in changes.data:
		data[holder].assign(changes.data[holder].duplicate(true))
	for id: int in changes.items:
		level.objects[id].items.assign(changes.items[id].map(_fields.item_from))


## For changes to another version of the level: whether their indices still seem to mean the same
## records. They don't say what a record is, but items name the kind of object that they came from.
func seem_to_fit(changes: Dictionary) -> bool:
	if not can_apply(changes):
		return false
	var signs := []
	for id: int in changes.items:
		var object := level.objects[id]
		var is_its := func(item: Dictionary) -> bool: return item.object_kind == object.kind
		signs.append(
			changes.items[id].any(is_its) or changes.items[id].is_empty() != object.items.is_empty()
		)
	for id: Variant in changes.journey.taken:
		signs.append(_is_an_object_id(id) and (level.objects[id].gives or level.objects[id].items))
	for id: Variant in changes.journey.unlocked:
		signs.append(id is int and id in range(level.doors.size()) and level.doors[id].lock >= 0)
	return signs.count(true) >= signs.count(false)


## Lists them all as left out.
static func leave_out(changes: Dictionary, fit: LevelmillFit) -> void:
	for field: String in ["cells", "removed", "data", "items"]:
		if changes[field]:
			fit.leave_out("level", "", Vector2i.ZERO, field, changes[field])
	for field: String in ["taken", "unlocked", "visited"]:
		if changes.journey[field]:
			fit.leave_out("level", "", Vector2i.ZERO, field, changes.journey[field])


## Legends and rooms are put back as they were, since they depend on the order of all the changes.
func _apply_cells(changes: Dictionary) -> void:
	for layer: String in changes.legends:
		for cell_name: String in changes.legends[layer]:
			level.layers[layer].find_or_add(cell_name)
	for change: Dictionary in changes.cells:
		for layer: String in change.names:
			level.set_cell(change.cell, layer, change.names[layer], change.can_walk)
		level.room_at[change.cell.y * level.size.x + change.cell.x] = change.room
		if change.room >= 0:
			var room := level.rooms[change.room]
			room.bounds = room.bounds.merge(Rect2i(change.cell, Vector2i.ONE))


func _is_a_cell_change(change: Variant) -> bool:
	return (
		_has_shape(change, CELL_SHAPE)
		and level.has_cell(change.cell)
		and change.room == clampi(change.room, -1, level.rooms.size() - 1)
		and _is_a_list_of_names(change.names.keys() + change.names.values())
		and level.layers.has_all(change.names.keys())
	)


func _is_an_object_id(id: Variant) -> bool:
	return id is int and id >= 0 and id < level.objects.size()


## By the name of its holder, such as "objects/3".
func _all_data() -> Dictionary:
	var found := {"level": level.data}
	for list in LISTS:
		for record: LevelmillRecord in level.get(list):
			found["%s/%d" % [list, record.id]] = record.data
	return found


func _all_items() -> Dictionary:
	var found := {}
	for object in level.objects:
		found[object.id] = _fields.plain(object.items)
	return found


static func _is_a_list_of_names(list: Variant) -> bool:
	return list is Array and list.all(is_instance_of.bind(TYPE_STRING))


static func _is_a_list_of_items(list: Variant) -> bool:
	return list is Array and list.all(_has_shape.bind(ITEM_FIELDS))


static func _has_shape(value: Variant, shape: Dictionary) -> bool:
	for key: String in shape:
		if value is not Dictionary or typeof(value.get(key)) != typeof(shape[key]):
			return false
	return true
