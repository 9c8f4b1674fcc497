extends RefCounted
## A scene look and the skin's items, as the rows of an Inspector. It edits copies of them.

signal changed

const _ItemMap := preload("../../runtime/skin/item_map.gd")
const _Names := preload("names.gd")
const _PropertySources := preload("../../runtime/skin/property_sources.gd")
const _PropertyType := preload("../../runtime/skin/property_type.gd")
const _SceneProperties := preload("../../runtime/skin/scene_properties.gd")

const UNSET := "(as in the scene)"
const CONSTANT := "(a constant)"
const AUTOMATIC := "(automatic)"
const ITEM_SOURCES: Array[String] = ["items", "gives", "needs"]

var look: LevelmillSceneLook
var items: Dictionary[String, Variant]

var _scene: PackedScene
## By address: each exported property of the scene, with its value there as `default`.
var _exported: Dictionary[String, Dictionary] = {}
## By name: each row as the Inspector takes it, with its `read`, its `write` and its `unset` value.
var _rows: Dictionary[String, Dictionary] = {}
var _look_name: String
var _level: LevelmillLevel
var _layout := ""


func _get_property_list() -> Array[Dictionary]:
	return _rows.values()


func _get(row: StringName) -> Variant:
	return _rows[row].read.call() if _rows.has(row) else null


func _set(row: StringName, value: Variant) -> bool:
	if not _rows.has(row):
		return false
	_rows[row].write.call(value)
	_list_rows()
	changed.emit()
	return true


func _property_can_revert(row: StringName) -> bool:
	return _rows.has(row)


func _property_get_revert(row: StringName) -> Variant:
	return _rows[row].unset if _rows.has(row) else null


## Takes the skin as it now is.
func read(
	skin: LevelmillSkin, shown: LevelmillSceneLook, name: String, level: LevelmillLevel
) -> void:
	look = shown.duplicate()
	look.properties = shown.properties.duplicate()
	look.constants = shown.constants.duplicate()
	items = skin.items.duplicate()
	_look_name = name
	_level = level if level else LevelmillLevel.new()
	if look.scene != _scene:
		_read_scene()
	_list_rows()


## Call it when the scene's file or its scripts may have changed.
func forget_scene() -> void:
	_scene = null


## The rows' callables hold this object, so it would never be freed.
func close() -> void:
	_rows.clear()


## The Inspector asks this. The skin's own history has each change.
func _dont_undo_redo() -> bool:
	return true


func _hide_script_from_inspector() -> bool:
	return true


func _hide_metadata_from_inspector() -> bool:
	return true


func _read_scene() -> void:
	_scene = look.scene
	_exported.clear()
	var root := _scene.instantiate() if _scene else null
	for node: Node in [root] + root.find_children("*") if root else []:
		var prefix := "" if node == root else "%s:" % root.get_path_to(node)
		var exported := _SceneProperties.exported_by(node)
		for each: String in _SceneProperties.declared_by(node):
			if exported[each].hint != PROPERTY_HINT_NODE_TYPE:
				_exported[prefix + each] = exported[each].merged({"default": node.get(each)})
	if root:
		root.free()


## Rebuilding the Inspector takes the focus from a field, so it is done only if the rows differ.
func _list_rows() -> void:
	_rows.clear()
	var set_offset := func(value: Vector2) -> void: look.offset = value
	_add("offset", {"type": TYPE_VECTOR2}, func() -> Vector2: return look.offset, set_offset)
	_rows.offset.unset = Vector2.ZERO
	var sources := _list_sources()
	for address: String in _exported.keys() + look.properties.keys() + look.constants.keys():
		_add_property(address, sources)
	for address in look.properties:
		if look.properties[address] in ITEM_SOURCES and _exported.has(address):
			_add_items(_PropertyType.new(_exported[address], null))
			break
	var layout := str(
		_rows.values().map(func(row: Dictionary) -> Array: return [row.name, row.hint_string])
	)
	if layout != _layout:
		_layout = layout
		notify_property_list_changed()


func _add(
	row: String, type: Dictionary, reader: Callable, writer: Callable, unset: Variant = null
) -> void:
	_rows[row] = {
		"name": row,
		"type": type.type,
		"hint": type.get("hint", PROPERTY_HINT_NONE),
		"hint_string": type.get("hint_string", ""),
		"usage": PROPERTY_USAGE_EDITOR | type.get("usage", 0) & PROPERTY_USAGE_NIL_IS_VARIANT,
		"read": reader,
		"write": writer,
		"unset": unset,
	}


static func _choice_of(options: Array) -> Dictionary:
	return {"type": TYPE_STRING, "hint": PROPERTY_HINT_ENUM, "hint_string": ",".join(options)}


func _add_property(address: String, sources: Array) -> void:
	var row := ("" if ":" in address else "properties/") + address.replace(":", "/")
	var options := [UNSET, CONSTANT] + sources
	if _source_of(address) not in options:
		options.append(_source_of(address))
	_add(row, _choice_of(options), _source_of.bind(address), _set_source.bind(address), UNSET)
	if _source_of(address) == CONSTANT and _exported.has(address):
		var writer := func(value: Variant) -> void: look.constants[address] = value
		var property := _exported[address]
		_add(row + "_=", property, _constant_of.bind(address), writer, property.default)


func _source_of(address: String) -> String:
	return look.properties.get(address, CONSTANT if look.constants.has(address) else UNSET)


## As the property's own type, since a script may have given an enum's name or a path.
func _constant_of(address: String) -> Variant:
	var type := _PropertyType.new(_exported[address], _exported[address].default)
	return type.convert(look.constants.get(address), _ItemMap.new(items))


func _set_source(source: String, address: String) -> void:
	look.properties.erase(address)
	if source == UNSET:
		look.constants.erase(address)
	elif source == CONSTANT:
		look.constants.get_or_add(address, _exported.get(address, {}).get("default"))
	else:
		look.properties[address] = source


func _list_sources() -> Array:
	var sources := {}
	for record: LevelmillRecord in [] + _level.doors + _level.objects + _level.actors:
		if _Names.refines(record.get("kind"), _look_name):
			for path: String in _PropertySources.paths_in(record.data, _PropertySources.DATA):
				sources[path] = true
	for key in _level.keyed_by:
		if _level.params.has(key):
			sources["%s.%s" % [_PropertySources.PARAMS, key]] = true
	return _PropertySources.DESCRIPTIONS.keys() + sources.keys()


## The default and the categories come first, since a few of them cover every item.
func _add_items(type: _PropertyType) -> void:
	var known: Array[PackedStringArray] = []
	for object in _level.objects:
		for gift in object.gives:
			known.append(_ItemMap.names_of_gift(gift, _level))
		for item in object.items:
			known.append(_ItemMap.names_of_item(item))
	var categories := {}
	var names := {}
	for each in known:
		names[each[0]] = true
		for category in each.slice(1):
			categories[category] = true
	categories.sort()
	names.merge(items)
	names.sort()
	for key: String in [_ItemMap.DEFAULT] + categories.keys():
		_add_item("items_by_category/", key, type)
		names.erase(key)
	for key: String in names:
		_add_item("items_by_name/", key, type)


## An enum's entry is kept by its name, which holds when the enum is reordered.
func _add_item(section: String, key: String, type: _PropertyType) -> void:
	var choices := type.get_choices()
	var unset: Variant = AUTOMATIC if choices else null
	var shown := {"type": type.type, "hint": type.hint, "hint_string": type.hint_string}
	if choices:
		shown = _choice_of([AUTOMATIC] + choices.keys())
	elif type.type != TYPE_OBJECT:
		unset = type_convert("" if type.type in _PropertyType.TEXTS else null, type.type)
	var reader := func() -> Variant:
		var value: Variant = type.convert(items.get(key), _ItemMap.new({}))
		return unset if value == null else choices.find_key(value) if choices else value
	var writer := func(value: Variant) -> void:
		items[key] = value
		if is_same(value, unset) or value == null:
			items.erase(key)
	_add(section + key, shown, reader, writer, unset)
