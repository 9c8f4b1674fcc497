extends RefCounted
## Finds a TileSet's terrain by its name, or by SET:INDEX.

const NONE := Vector2i(-1, -1)
const MAX_NAMES_LISTED := 12
const MISSPELLING := 0.5

## Why the last search found nothing.
var fault := ""
## By set (x) and index (y).
var names: Dictionary[Vector2i, String] = {}


func _init(terrain_sets: Array) -> void:
	for terrain_set in terrain_sets.size():
		for index: int in terrain_sets[terrain_set].names.size():
			names[Vector2i(terrain_set, index)] = terrain_sets[terrain_set].names[index]


func find(wanted: String) -> Vector2i:
	var found := names.keys().filter(func(each: Vector2i) -> bool: return names[each] == wanted)
	if found.is_empty():
		found = names.keys().filter(_is_named.bind(_folded(wanted)))
	if found.size() == 1:
		return found[0]
	var numbers := Array(wanted.split(":")).map(_folded)
	if found:
		var ids := " or ".join(found.map(_id_of))
		fault = "Several terrains are named '%s'. Write %s instead." % [wanted, ids]
	elif numbers.size() == 2 and numbers[0].is_valid_int() and numbers[1].is_valid_int():
		var terrain := Vector2i(numbers[0].to_int(), numbers[1].to_int())
		if names.has(terrain):
			return terrain
		var known := ", ".join(names.keys().map(_entry_of))
		fault = (
			"There is no terrain %s. The TileSet has: %s." % [wanted, known if known else "none"]
		)
	else:
		fault = "Unknown terrain '%s'. %s" % [wanted, _advice_on(_folded(wanted))]
	return NONE


func _advice_on(typed: String) -> String:
	var known := names.values()
	if known.is_empty():
		return "There are none to choose from."
	known.sort()
	var likeness := known.map(func(each: String) -> float: return typed.similarity(_folded(each)))
	if likeness.max() >= MISSPELLING:
		return "Did you mean '%s'?" % known[likeness.find(likeness.max())]
	var more := ", ..." if known.size() > MAX_NAMES_LISTED else "."
	return "Choose from: " + ", ".join(known.slice(0, MAX_NAMES_LISTED)) + more


func _is_named(terrain: Vector2i, folded: String) -> bool:
	return _folded(names[terrain]) == folded


func _entry_of(terrain: Vector2i) -> String:
	return "%s (%s)" % [_id_of(terrain), names[terrain]]


static func _id_of(terrain: Vector2i) -> String:
	return "%d:%d" % [terrain.x, terrain.y]


static func _folded(text: String) -> String:
	return text.strip_edges().to_lower()
