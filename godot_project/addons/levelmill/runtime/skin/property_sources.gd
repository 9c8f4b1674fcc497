extends RefCounted
## What a scene look can read from the level for one spot. A source is a name, and never code.

const _ItemMap := preload("item_map.gd")
const _Spelling := preload("spelling.gd")

const DESCRIPTIONS: Dictionary[String, String] = {
	"items": "What an object gives and then what it holds. A single value takes the first.",
	"count": "How many there are of the first of an object's items, or of what a door needs.",
	"gives": "Only what an object gives, such as a key.",
	"needs": "What a door's lock needs.",
	"value": "The worth of all that an object holds.",
	"locked": "Whether a door is locked.",
	"taken": "Whether the journey has taken what an object gives.",
	"facing": "The way that it faces.",
	"kind": "Its name in the level, such as enemy.slime.",
	"id": "Its id for your saves, unlike any other in any level.",
	"cell": "Its top left cell.",
	"width": "How many cells it is across, as seen from the front.",
	"arrival_position": "Where stairs arrive on their other floor, in the map's own pixels.",
}
const DATA := "data"
const PARAMS := "params"

## Why the last source is wrong, or "".
var fault := ""
var items: _ItemMap

var _spot: LevelmillSpot
var _object: LevelmillObject
var _door: LevelmillDoor


func _init(spot: LevelmillSpot) -> void:
	_spot = spot
	_object = spot.record as LevelmillObject
	_door = spot.record as LevelmillDoor
	items = _ItemMap.new(spot.skin.items)


## The sources, such as `data.to.seed`, that lead to a value within a dictionary.
static func paths_in(value: Variant, path: String) -> Array:
	var fields: Variant = _plain(value)
	var paths := [path] if "." in path else []
	for key: Variant in fields if fields is Dictionary else {}:
		paths.append_array(paths_in(fields[key], "%s.%s" % [path, key]))
	return paths


## Null where this spot has no such thing. Items and gifts come as a list.
func read(source: String) -> Variant:
	fault = ""
	var root := source.get_slice(".", 0)
	if root == DATA:
		return _read_data(source)
	if root == PARAMS:
		var value: Variant = _follow({PARAMS: _spot.level.params}, source)
		if value == null:
			var advice := _Spelling.advice_on(source, paths_in(_spot.level.params, PARAMS))
			fault = "the level has no '%s'. %s" % [source, advice]
		return value
	if DESCRIPTIONS.has(source):
		return call("_read_" + source)
	var known: Array = DESCRIPTIONS.keys() + _paths_in_level()
	fault = "there is no source '%s'. %s" % [source, _Spelling.advice_on(source, known)]
	return null


static func _plain(value: Variant) -> Variant:
	if value is LevelmillLevelRef:
		return {"recipe": value.recipe, "seed": value.seed, "params": value.params}
	if value is Dictionary and value.get("to") is LevelmillLevelRef:  # a scene can't hold one
		return value.merged({"to": _plain(value.to)}, true)
	return value


## A key may itself hold dots, as the parameter `locks.count` does.
static func _follow(value: Variant, path: String) -> Variant:
	var fields: Variant = _plain(value)
	if fields is not Dictionary:
		return null
	if fields.has(path):
		return _plain(fields[path])
	var head := path.get_slice(".", 0)
	return _follow(fields.get(head), path.substr(head.length() + 1))


## Records of one kind differ in their data, so only what looks like a slip is a fault.
func _read_data(source: String) -> Variant:
	var data: Dictionary = _spot.record.data if _spot.record else {}
	var value: Variant = _follow({DATA: data}, source)
	var is_null: bool = data.get(source.get_slice(".", 1), true) == null
	var has_it := func(record: LevelmillRecord) -> bool:
		return _follow({DATA: record.data}, source) != null
	if value == null and not (is_null or _list_records().any(has_it)):
		var known := _paths_in_level().map(
			func(path: String) -> String: return path.trim_prefix("data.")
		)
		var advice := _Spelling.advice_on(source.trim_prefix("data."), known)
		fault = "nothing in the level has '%s'. %s" % [source, advice]
	return value


func _list_records() -> Array:
	var level := _spot.level
	return [] + level.doors + level.objects + level.actors + level.areas


func _paths_in_level() -> Array:
	var paths := {}
	for record: LevelmillRecord in _list_records():
		for path: String in paths_in(record.data, DATA):
			paths[path] = true
	return paths.keys()


func _read_items() -> Array:
	var held: Array = Array(_object.items).map(_ItemMap.names_of_item) if _object else []
	return _read_gives() + _find_all(held)


func _read_gives() -> Array:
	return _find_gifts(_object.gives if _object else PackedStringArray())


func _read_needs() -> Array:
	var has_lock := _door and _door.lock >= 0
	return _find_gifts(_spot.level.locks[_door.lock].needs if has_lock else PackedStringArray())


func _read_count() -> int:
	var found := (_read_needs() if _door else _read_items()).map(
		func(each: Variant) -> Variant: return each.names if each is _ItemMap._Unmapped else each
	)
	return found.count(found[0]) if found else 0


func _read_value() -> int:
	var total := 0
	for item: LevelmillItem in _object.items if _object else []:
		total += item.value
	return total


func _read_locked() -> bool:
	return _door != null and _spot.level.journey.is_locked(_door)


func _read_taken() -> bool:
	return _object != null and _spot.level.journey.is_taken(_object)


func _read_facing() -> Vector2i:
	return _spot.facing


func _read_kind() -> String:
	return _spot.name


func _read_id() -> String:
	return _spot.id


func _read_cell() -> Vector2i:
	return _spot.rect.position


func _read_width() -> int:
	return _spot.rect.size.x if _spot.facing.x == 0 else _spot.rect.size.y


func _read_arrival_position() -> Variant:
	var cell: Variant = _object.data.get("arrival") if _object else null
	if cell == null:
		return null
	var point := _spot.grid * (Vector2(cell[0], cell[1]) + Vector2.ONE / 2)
	return point if _spot.skin is LevelmillSkin else Vector3(point.x, 0, point.y)


func _find_gifts(gifts: PackedStringArray) -> Array:
	return _find_all(Array(gifts).map(_ItemMap.names_of_gift.bind(_spot.level)))


func _find_all(names: Array) -> Array:
	return names.map(items.find).filter(func(each: Variant) -> bool: return each != null)
