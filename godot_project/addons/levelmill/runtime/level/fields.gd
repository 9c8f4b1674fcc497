extends RefCounted
## Reads and writes the fields of a level and its records as plain values. It finds them by
## reflection, so that a new field is saved without being listed anywhere.

const _Schema := preload("../files/schema.gd")
const _ResultSchemas := preload("../files/result_schemas.gd")

## Every constructor of a record accepts this.
const BLANK := {
	"id": 0,
	"kind": "",
	"name": "",
	"type": "",
	"piece": "",
	"theme": "",
	"role": "",
	"mount": "",
	"facing": "south",
	"cell": [0, 0],
	"size": [1, 1],
	"center": [0, 0],
	"bounds": [0, 0, 0, 0],
	"rect": [0, 0, 0, 0],
	"room": -1,
	"door": -1,
	"depth": 0,
	"zone": 0,
	"turns": 0,
	"blocks": false,
	"consumes": false,
	"mirror": false,
	"has_art": false,
	"on_main_route": false,
	"lock": null,
	"look": null,
	"scene": null,
	"interior": {"recipe": "", "seed": ""},
	"tags": [],
	"rooms": [],
	"cells": [],
	"rects": [],
	"roam": [],
	"needs": [],
	"gives": [],
	"items": [],
}
const ITEM_TAG := "$LevelmillItem"
const REF_TAG := "$LevelmillLevelRef"
## Deeper than a save may be, so that only a cycle reaches it.
const MAX_DEPTH := 64

## The type of the last value that [method tagged] had to leave out, or "".
var unstorable := ""

var _names: Dictionary[Script, PackedStringArray] = {}
var _schema := _Schema.new()


## The script's public variables, without a `rect` that is computed from `cell` and `size`.
func names_in(script: Script) -> PackedStringArray:
	if not _names.has(script):
		var names := PackedStringArray()
		for property in script.get_script_property_list():
			if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and property.name[0] != "_":
				names.append(property.name)
		if "cell" in names:
			names.erase("rect")
		_names[script] = names
	return _names[script]


## A deep copy of a field's value, with items, looks and refs as dictionaries.
func plain(value: Variant) -> Variant:
	if typeof(value) < TYPE_OBJECT:
		return value
	if value is Array:
		return value.map(plain)
	if value is Dictionary:
		var copy: Dictionary = value.duplicate(true)
		if copy.get("to") is LevelmillLevelRef:  # or a change within a stairs' ref would go unseen
			copy.to = LevelmillLevelRef.new(plain(copy.to))
		return copy
	if typeof(value) > TYPE_ARRAY:
		return value.duplicate()
	var fields := {}
	for field: String in names_in(value.get_script()) if value is Object else []:
		fields[field] = plain(value.get(field))
	return fields


## Sets a field to what [method plain] gave. Returns false if that is of the wrong type.
func assign(holder: Object, field: String, value: Variant) -> bool:
	var old: Variant = holder.get(field)
	if holder is LevelmillActor and field == "look":
		if value != null and not _fits(value, _ResultSchemas.LOOK):
			return false
		holder.look = LevelmillAppearance.from_wire(value) if value else null
	elif holder is LevelmillBuilding and field == "interior":
		if value != null and not _fits(value, _ResultSchemas.REF):
			return false
		holder.interior = LevelmillLevelRef.new(value.duplicate(true)) if value else null
	elif typeof(value) != typeof(old) or (old is Array and not _fits_list(value, old)):
		return false
	elif old is Array:
		old.assign(value.map(item_from) if field == "items" else plain(value))
	elif old is Dictionary:
		old.assign(untagged(value))
	else:
		holder.set(field, plain(value))
	return true


func item_from(fields: Dictionary) -> LevelmillItem:
	return LevelmillItem.new(untagged(fields))


## A game's own value, with its items and refs as tagged dictionaries. Equal values come out alike,
## whether or not they are typed or have StringNames for keys.
func tagged(value: Variant, depth := 0) -> Variant:
	if depth > MAX_DEPTH or (typeof(value) == TYPE_OBJECT and not is_instance_valid(value)):
		return null
	if value is LevelmillItem or value is LevelmillLevelRef:
		return {ITEM_TAG if value is LevelmillItem else REF_TAG: tagged(plain(value), depth + 1)}
	if value is Array:
		return value.map(tagged.bind(depth + 1))
	if typeof(value) in [TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID]:
		unstorable = value.get_class() if value is Object else type_string(typeof(value))
		return null
	if value is not Dictionary:
		return value
	var map := {}
	for key: Variant in value:
		map[str(key) if key is StringName else key] = tagged(value[key], depth + 1)
	return map


func untagged(value: Variant) -> Variant:
	if value is Array:
		return value.map(untagged)
	if value is not Dictionary:
		return value
	if _fits(value.get(ITEM_TAG), _ResultSchemas.ITEM):
		return item_from(value[ITEM_TAG])
	if _fits(value.get(REF_TAG), _ResultSchemas.REF):
		return LevelmillLevelRef.new(untagged(value[REF_TAG]))
	var map := {}
	for key: Variant in value:
		map[key] = untagged(value[key])
	return map


func _fits_list(list: Array, old: Array) -> bool:
	if old.get_typed_script() == LevelmillItem:
		return _fits(list, [_ResultSchemas.ITEM])
	return not old.is_typed() or _fits(list, [old.get_typed_builtin()])


func _fits(value: Variant, shape: Variant) -> bool:
	return _schema.find_mismatch(value, shape) == null
