extends RefCounted
## The names that a level uses, each led by those that it refines: `wall` before `wall.brick`.

const _Palette := preload("../../runtime/skin/palette.gd")

var cells := PackedStringArray()
## The kinds of doors, objects and actors, and `exit`.
var entities := PackedStringArray()
## The skin's entries that this level has no use for.
var others := PackedStringArray()

var _level: LevelmillLevel
var _levels: Array[LevelmillLevel] = []


## [param around] has the other chunks of a world, or storeys, that are on show.
func _init(level: LevelmillLevel, skin: Resource, around := []) -> void:
	_level = level if level else LevelmillLevel.new()
	_levels.assign([_level] + around)
	for each in _levels:
		for layer: LevelmillLayer in each.layers.values():
			for cell_name in layer.legend:
				_add(cells, cell_name)
	for look: LevelmillLook in skin.looks.values() if skin is LevelmillSkin else []:
		if look and look.underlay and _Palette.key_of(skin.looks.find_key(look)) in cells:
			_add(cells, look.underlay)
	for each in _levels:
		for record: LevelmillRecord in [] + each.doors + each.objects + each.actors:
			_add(entities, record.get("kind"))
	if _level.size != Vector2i.ZERO:
		_add(entities, "start")
	if _level.has_cell(_level.exit) and not _level.get_door_at(_level.exit):
		_add(entities, "exit")
	for key: String in skin.looks:
		_add(others, key, false)
	for names: PackedStringArray in [cells, entities, others]:
		names.sort()


## "" for a name that refines none. In 3D, `wall/corner` is a part of `wall`.
static func parent_of(look_name: String) -> String:
	return look_name.left(maxi(maxi(look_name.rfind("."), look_name.rfind("/")), 0))


static func refines(look_name: String, base: String) -> bool:
	return (_Palette.key_of(look_name) + ".").begins_with(_Palette.key_of(base) + ".")


## The level's layers in which a name, or one that refines it, is painted.
func layers_with(look_name: String) -> PackedStringArray:
	var found := PackedStringArray()
	for each in _levels:
		for layer in each.layers:
			if layer not in found and Array(each.layers[layer].legend).any(refines.bind(look_name)):
				found.append(layer)
	return found


func _add(names: PackedStringArray, look_name: String, with_parents := true) -> void:
	var key := _Palette.key_of(look_name)
	if key and key not in cells and key not in entities and key not in others:
		names.append(key)
		if with_parents:
			_add(names, parent_of(key))
