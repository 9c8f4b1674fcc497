extends RefCounted
## All of a game's packs, which answer some of the calls that Python does. Any thread may ask.

const _RequestMatcher := preload("request_matcher.gd")
const _Decoded := preload("../files/decoded.gd")
const _Pack := preload("pack.gd")
const _Steps := preload("../steps.gd")

const CALLS: Array[String] = ["generate", "describe", "list"]
## The parameters of the built-in recipes, which an export adds for packs that are older than it.
const BUILT_IN := "res://addons/levelmill/runtime/packs/built_in.json"
## The error code for what no pack holds.
const NOT_PACKED := "not_packed"
const ADVICE := "Add it in the dock's Pack tab, or with 'levelmill pack --add'."
const MAX_LISTED := 6

var paths: PackedStringArray

var _packs: Array[_Pack] = []
var _is_read := false
var _lock := Mutex.new()


## Each of [param search_paths] is a pack, or a folder to search.
func _init(search_paths: PackedStringArray) -> void:
	paths = search_paths


## In the order in which they are asked.
static func find_packs(search_path: String) -> PackedStringArray:
	if search_path.get_extension().to_lower() == _Pack.EXTENSION:
		return [search_path]
	var found := PackedStringArray()
	var folder := DirAccess.open(search_path)
	if not folder or folder.file_exists(".gdignore"):
		return found
	for file in folder.get_files():
		if file.get_extension().to_lower() == _Pack.EXTENSION:
			found.append(search_path.path_join(file))
	for inner in folder.get_directories():
		if not (inner.begins_with(".") or folder.is_link(inner)):
			found += find_packs(search_path.path_join(inner))
	return found


## As "width=40, floor=2".
static func format_params(params: Dictionary) -> String:
	var settings := PackedStringArray()
	for key: Variant in params:
		settings.append("%s=%s" % [key, str(params[key]).left(80)])
	return ", ".join(settings) if settings else "the default parameters"


## As "0-19, 42, monday".
static func format_seeds(seeds: Array) -> String:
	var runs: Array[Array] = []
	for each: String in seeds:
		var last: String = runs[-1][1] if runs else ""
		if last.is_valid_int() and last.length() < 18 and each == str(last.to_int() + 1):
			runs[-1][1] = each
		else:
			runs.append([each, each])
	var format_run := func(run: Array) -> String:
		return run[0] if run[0] == run[1] else "-".join(run)
	return _listed(runs.map(format_run), MAX_LISTED)


func is_empty() -> bool:
	return _get_packs().is_empty()


## Whether a pack may answer once it is told the recipe's parameters with [method add_parameters].
func lacks_a_parameter(recipe: String, params: Dictionary) -> bool:
	return _get_packs().any(
		func(pack: _Pack) -> bool: return pack.lacks_a_parameter(recipe, params)
	)


func add_parameters(recipe: String, parameters: Array) -> void:
	for pack in _get_packs():
		pack.add_parameters(recipe, parameters)


## Besides CALLS it answers "seeds", with those that it has for a recipe and parameters.
## The answer is whole once [param steps] have run.
func answer(call_name: String, args: Dictionary, steps := _Steps.new()) -> _Decoded:
	var recipe := str(args.get("recipe"))
	var params: Dictionary = args.params if args.get("params") is Dictionary else {}
	var reply := _Decoded.new()
	match call_name:
		"generate":
			return _generate(recipe, args.get("seed", 0), params, args.get("pins") != null, steps)
		"describe":
			return _describe(recipe)
		"list":
			var recipes := {}
			for pack in _get_packs():
				recipes.merge(pack.index.recipes)
			reply.wire.recipes = recipes.values().map(_description_in)
			reply.error = null if recipes else _first_error()
		"seeds":
			reply.wire.seeds = []
			for pack in _get_packs():
				for group: Dictionary in pack.groups_for(recipe, params):
					reply.wire.seeds += group.parts.keys()
	return reply


func _generate(
	recipe: String, level_seed: Variant, params: Dictionary, has_pins: bool, steps: _Steps
) -> _Decoded:
	var seed_text: Variant = _RequestMatcher.seed_of(level_seed)
	if seed_text == null:
		var wrong := "A seed is a whole number or text, not %s." % str(level_seed)
		return _error_reply(LevelmillError.new("parameter", wrong))
	if has_pins:
		var advice := "A pack has only the pins that are saved in its recipes."
		return _error_reply(LevelmillError.new(NOT_PACKED, advice))
	for pack in _get_packs():
		var found := pack.find(recipe, seed_text, params, steps)
		if found:
			return found
	var damage := _first_error()
	return _error_reply(damage if damage else _missing_level(recipe, seed_text, params))


func _describe(recipe: String) -> _Decoded:
	for pack in _get_packs():
		if pack.key_of(recipe):
			var reply := _Decoded.new()
			reply.wire = _description_in(pack.index.recipes[pack.key_of(recipe)])
			return reply
	return _error_reply(_first_error() if _first_error() else _missing_recipe(recipe))


## A pack that can't be read is the likelier cause of anything that is missing.
func _first_error() -> LevelmillError:
	for pack in _packs:
		if pack.error:
			return pack.error
	return null


func _get_packs() -> Array[_Pack]:
	_lock.lock()
	for search_path in PackedStringArray() if _is_read else paths:
		for path in find_packs(search_path):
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
			pack.add_parameters(entry[0], entry[1])


static func _description_in(recipe: Dictionary) -> Dictionary:
	var description: Dictionary = recipe.description.duplicate(true)
	description.erase("error")
	return description


static func _error_reply(error: LevelmillError) -> _Decoded:
	var reply := _Decoded.new()
	reply.error = error
	return reply


func _missing_recipe(recipe: String) -> LevelmillError:
	var names := {}
	for pack in _packs:
		names.merge(pack.index.recipes)
	names.sort()
	var has := "They have: %s." % _listed(names.keys(), 30) if names else "There are none."
	return _not_packed("the recipe '%s'" % recipe, has)


func _missing_level(recipe: String, seed_text: String, params: Dictionary) -> LevelmillError:
	var groups := []
	var seeds := []
	for pack in _packs:
		groups += pack.groups_of(recipe)
		for group: Dictionary in pack.groups_for(recipe, params):
			seeds += group.parts.keys()
	if groups.is_empty():
		return _missing_recipe(recipe)
	var wanted := "'%s' with the seed '%s' and %s" % [recipe, seed_text, format_params(params)]
	if seeds:
		return _not_packed(wanted, "With those, they have the seeds %s." % format_seeds(seeds))
	var ordered := groups.filter(func(group: Dictionary) -> bool: return group.is_ordered)
	if ordered.is_empty():
		return _not_packed(wanted, "They have it only where other levels refer to it.")
	return _not_packed(
		wanted, "They have it with: %s." % _listed(ordered.map(_format_group), MAX_LISTED, "; ")
	)


static func _format_group(group: Dictionary) -> String:
	var needed := {}
	for key: String in group.needs:
		needed[key] = group.params.get(key)
	return "%s (seeds %s)" % [format_params(needed), format_seeds(group.parts.keys())]


static func _listed(entries: Array, limit: int, separator := ", ") -> String:
	var more := " and %d more" % (entries.size() - limit) if entries.size() > limit else ""
	return separator.join(entries.slice(0, limit)) + more


static func _not_packed(wanted: String, has: String) -> LevelmillError:
	return LevelmillError.new(
		NOT_PACKED, "The game's packs don't have %s. %s %s" % [wanted, has, ADVICE]
	)
