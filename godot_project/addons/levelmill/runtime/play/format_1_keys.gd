extends RefCounted
## Finds a level's entry in a memory of format 1.
##
## That was keyed by a hash of the recipe, the seed, every parameter and `records_hash`. A hash
## can't be read, so this rebuilds it: without the parameters that were added since, and with each
## spelling of a path. An entry's journey holds the `records_hash` that its key was made with.

const _Origin := preload("origin.gd")

## The parameters that each built-in layout and step had in format 1. It never changes.
const SIGNATURES: Array[String] = [
	"table kinds budget per_depth share elite_chance lairs spacing start_distance door_distance",
	"name spacing",
	"player_width",
	(
		"table name slots replaces least_count most_count priority spacing least_depth "
		+ "most_depth blocks gives rooms hosts table_kinds player_width"
	),
	"chain treasure kinds table items_table treasures player_width",
	"corridors doors locks_table effort plan plan_data pieces only without",
	(
		"corridors doors locks_table effort rooms structure gates loops short_cuts "
		+ "branches pieces only without"
	),
	"density furniture_table objects_table groups_table",
	"rolls loot_table items_table",
	"count rooms",
	"parts_table",
	"name count role spacing rooms",
	"table kinds count least_count avoid treasures items_table",
	"table kinds count least_count avoid spacing start_distance",
	(
		"width height building theme shape footprint door_side yard extra_doors "
		+ "least_room_side most_aspect rooms_table"
	),
	(
		"width height edges least_lot_side main_street_width street_width guilds museums "
		+ "shops walkers police foliage interior"
	),
	"width height corridor_width start exit reward_size braid theme",
	"width height fill smoothing least_width least_pocket",
	"rooms loops pieces only without",
	"width height candidates shape mask pieces only without",
]
## What a recipe has added to a game's own layout since.
const SHARED: Array[String] = [
	"wall_height", "wall_width", "door_width", "outside", "decor", "omit", "props", "terrains"
]
const PATH_PREFIXES: Array[String] = ["", "./", "res://levelmill/", "levelmill/", "res://"]
## A game's own generators have no signature, so this many sets of their parameters are tried.
const MAX_TRIES := 2048
## With this many objects in several rooms, equal records are no coincidence.
const MIN_TELLING_OBJECTS := 8

var _level: LevelmillLevel
var _params: Dictionary
var _asked: Dictionary
## The parameters that are likely to be newer than the key, and all that may be.
var _added: Array[String] = []
var _doubtful: Array[String] = []
## Those of each generator that has no signature, in their declared order.
var _own_groups: Array[Array] = []
## The rest of each that has one. It may be a game's own, with the same names by chance.
var _extras: Array[Array] = []


func _init(level: LevelmillLevel, formerly: LevelmillLevelRef = null) -> void:
	_level = level
	_asked = _Origin.asked_in(formerly if formerly else level.ref, level.params)
	_params = level.params.merged(_asked, true) if formerly else level.params
	var groups: Dictionary[String, Array] = {}
	for key: String in level.params:
		groups.get_or_add(key.get_basename() if "." in key else "", []).append(key)
	for group: Array in groups.values():
		var extra := _beyond_signature(group)
		if extra.size() == group.size():
			_own_groups.append(group.filter(func(key: String) -> bool: return key not in SHARED))
			extra = group.filter(SHARED.has)
		if extra:
			_extras.append(extra)
			_added.append_array(extra)
	for group in _own_groups:
		_doubtful.append_array(group)
	_doubtful.append_array(_added)


## The level's key, or "". [param records_hashes] has each key's `records_hash`.
func find(records_hashes: Dictionary[String, String]) -> String:
	var equal := records_hashes.keys().filter(
		func(key: String) -> bool: return records_hashes[key] == _level.records_hash
	)
	for dropped: Array in _likely_sets() + _other_sets() if equal else []:
		for params in _spellings(dropped):
			if records_hashes.has(_key_of(params, _level.records_hash)):
				return _key_of(params, _level.records_hash)
	# A file or the recipe was renamed.
	if (
		equal.size() == 1
		and _level.rooms.size() > 1
		and _level.objects.size() >= MIN_TELLING_OBJECTS
	):
		return equal[0]
	return _find_other_version(records_hashes)


## A new parameter that the game asks for makes another level, and not another version of this one.
func _find_other_version(records_hashes: Dictionary[String, String]) -> String:
	for dropped: Array in _likely_sets():
		for params: String in [] if dropped.any(_asked.keys().has) else _spellings(dropped):
			for key in records_hashes:
				if key == _key_of(params, records_hashes[key]):
					return key
	return ""


func _key_of(params: String, records_hash: String) -> String:
	var request := [
		JSON.stringify(_level.recipe), JSON.stringify(_level.seed), params, records_hash
	]
	return ('[%s,%s,%s,"%s"]' % request).sha256_text()


static func _beyond_signature(group: Array) -> Array:
	var names := group.map(func(key: String) -> String: return key.get_slice(".", key.count(".")))
	var best := PackedStringArray()
	for signature in SIGNATURES:
		var known := signature.split(" ")
		if known.size() > best.size() and Array(known).all(names.has):
			best = known
	return (
		group.filter(
			func(key: String) -> bool: return key != "floor" and names[group.find(key)] not in best
		)
		if best
		else group
	)


## Sets of parameters to drop. Authors mostly add theirs at the end.
func _likely_sets() -> Array:
	var sets := [_added]
	for group in _own_groups:
		for kept in range(group.size() - 1, -1, -1):
			sets.append(_added + group.slice(kept))
	for extra in _extras:
		sets.append(_added.filter(func(key: String) -> bool: return key not in extra))
	return sets + [[], _doubtful] if _doubtful else sets


## Each set that differs from the likeliest in one parameter, then in two, and so on.
func _other_sets() -> Array:
	var choices: Array[Array] = [[]]
	var sets := []
	for choice in choices:
		for next in range(choice[-1] + 1 if choice else 0, _doubtful.size()):
			if sets.size() == MAX_TRIES:
				return sets
			choices.append(choice + [next])
			var dropped := _added.duplicate()
			for index: int in choices[-1]:
				if _doubtful[index] in _added:
					dropped.erase(_doubtful[index])
				else:
					dropped.append(_doubtful[index])
			sets.append(dropped)
	return sets


## The parameters as JSON, with their paths as they are, as asked for, and in each usual spelling.
func _spellings(dropped: Array) -> PackedStringArray:
	var params := _params.duplicate()
	for key: String in dropped:
		params.erase(key)
	var spellings := PackedStringArray([JSON.stringify(params)])
	var files := params.keys().filter(
		func(key: String) -> bool: return _Origin.is_file(params[key])
	)
	if files.is_empty():
		return spellings
	for key: String in files:
		params[key] = _asked.get(key, params[key])
	spellings.append(JSON.stringify(params))
	var each_alone := files.map(func(key: String) -> Array: return [key])
	for respelt: Array in [files] + (each_alone if files.size() > 1 else []):
		for prefix in PATH_PREFIXES:
			var spelt := params.duplicate()
			for key: String in respelt:
				spelt[key] = prefix + _Origin.path_of(_params[key])
			spellings.append(JSON.stringify(spelt))
	return spellings
