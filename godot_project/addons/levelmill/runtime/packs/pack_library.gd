extends RefCounted
## All of a game's packs, which answer some of the calls that Python does. Any thread may ask.

const _RequestMatcher := preload("request_matcher.gd")
const _Decoded := preload("../files/decoded.gd")
const _Pack := preload("pack.gd")
const _Shortfall := preload("shortfall.gd")

const CALLS: Array[String] = ["generate", "describe", "list"]
## The parameters of the built-in recipes, which an export adds for packs that are older than it.
const BUILT_IN := "res://addons/levelmill/runtime/packs/built_in.json"

var paths: PackedStringArray

var _packs: Array[_Pack] = []
var _is_read := false
var _lock := Mutex.new()


## Each of [param places] is a pack, or a folder to search.
func _init(places: PackedStringArray) -> void:
	paths = places


## In the order in which they are asked.
static func find_packs(place: String) -> PackedStringArray:
	if place.get_extension().to_lower() == _Pack.EXTENSION:
		return [place]
	var found := PackedStringArray()
	var folder := DirAccess.open(place)
	if not folder or folder.file_exists(".gdignore"):
		return found
	for file in folder.get_files():
		if file.get_extension().to_lower() == _Pack.EXTENSION:
			found.append(place.path_join(file))
	for inner in folder.get_directories():
		if not (inner.begins_with(".") or folder.is_link(inner)):
			found += find_packs(place.path_join(inner))
	return found


func is_empty() -> bool:
	return _get_packs().is_empty()


## Whether a pack may answer once it is told the recipe's parameters with [method learn].
func lacks_a_parameter(recipe: String, params: Dictionary) -> bool:
	return _get_packs().any(
		func(pack: _Pack) -> bool: return pack.lacks_a_parameter(recipe, params)
	)


func learn(recipe: String, parameters: Array) -> void:
	for pack in _get_packs():
		pack.learn(recipe, parameters)


## Besides CALLS it answers "seeds", with those that it has for a recipe and parameters.
func answer(call_name: String, args: Dictionary) -> _Decoded:
	var recipe := str(args.get("recipe"))
	var params: Dictionary = args.params if args.get("params") is Dictionary else {}
	var reply := _Decoded.new()
	match call_name:
		"generate":
			return _generate(recipe, args.get("seed", 0), params, args.get("pins") != null)
		"describe":
			return _describe(recipe)
		"list":
			var recipes := {}
			for pack in _get_packs():
				recipes.merge(pack.index.recipes)
			reply.wire.recipes = recipes.values().map(_description_in)
			reply.error = null if recipes else _first_damage()
		"seeds":
			reply.wire.seeds = []
			for pack in _get_packs():
				for group: Dictionary in pack.groups_for(recipe, params):
					reply.wire.seeds += group.parts.keys()
	return reply


func _generate(recipe: String, level_seed: Variant, params: Dictionary, has_pins: bool) -> _Decoded:
	var seed_text: Variant = _RequestMatcher.seed_of(level_seed)
	if seed_text == null:
		var wrong := "A seed is a whole number or text, not %s." % str(level_seed)
		return _refusal(LevelmillError.new("parameter", wrong))
	if has_pins:
		var advice := "A pack has only the pins that are saved in its recipes."
		return _refusal(LevelmillError.new(_Shortfall.CODE, advice))
	for pack in _get_packs():
		var found := pack.find(recipe, seed_text, params)
		if found:
			return found
	var damage := _first_damage()
	return _refusal(damage if damage else _Shortfall.of_request(_packs, recipe, seed_text, params))


func _describe(recipe: String) -> _Decoded:
	for pack in _get_packs():
		if pack.key_of(recipe):
			var reply := _Decoded.new()
			reply.wire = _description_in(pack.index.recipes[pack.key_of(recipe)])
			return reply
	return _refusal(_first_damage() if _first_damage() else _Shortfall.of_recipe(_packs, recipe))


## A pack that can't be read is the likelier cause of anything that is missing.
func _first_damage() -> LevelmillError:
	for pack in _packs:
		if pack.error:
			return pack.error
	return null


func _get_packs() -> Array[_Pack]:
	_lock.lock()
	for place in PackedStringArray() if _is_read else paths:
		for path in find_packs(place):
			_packs.append(_Pack.new(path))
	if not _is_read:
		_share_parameters()
	_is_read = true
	_lock.unlock()
	return _packs


## An older pack learns of the parameters that a newer one, or this release, has added.
func _share_parameters() -> void:
	var known := []
	for pack in _packs:
		for recipe: String in pack.index.recipes:
			known.append([recipe, pack.index.recipes[recipe].description.parameters])
	if FileAccess.file_exists(BUILT_IN):
		var built_in: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(BUILT_IN))
		for recipe: String in built_in:
			known.append([recipe, built_in[recipe]])
	for pack in _packs:
		for entry: Array in known:
			pack.learn(entry[0], entry[1])


static func _description_in(recipe: Dictionary) -> Dictionary:
	var description: Dictionary = recipe.description.duplicate(true)
	description.erase("error")
	return description


static func _refusal(error: LevelmillError) -> _Decoded:
	var reply := _Decoded.new()
	reply.error = error
	return reply
