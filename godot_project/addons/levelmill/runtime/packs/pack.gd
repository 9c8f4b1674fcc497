extends RefCounted
## One pack. Only its index is kept; a result is read from the file when it is asked for.

const _Archive := preload("../files/archive.gd")
const _RequestMatcher := preload("request_matcher.gd")
const _Decoded := preload("../files/decoded.gd")
const _FileErrors := preload("../files/file_errors.gd")
const _Schema := preload("../files/schema.gd")
const _Steps := preload("../steps.gd")

const EXTENSION := "levelpack"
const TEXT := TYPE_STRING
const MAP := TYPE_DICTIONARY
const PARAMETER := {
	"name": TEXT,
	"kind": TEXT,
	"description": TEXT,
	"default": _Schema.ANY,
	"least?": TYPE_FLOAT,
	"most?": TYPE_FLOAT,
	"choices": [TEXT],
	"optional": TYPE_BOOL,
}
const DESCRIPTION := {
	"name": TEXT,
	"description": TEXT,
	"makes": TEXT,
	"version": TYPE_INT,
	"steps": [MAP],
	"has_floors": TYPE_BOOL,
	"+keyed_by": [TEXT],
	"pins": MAP,
	"file": TEXT,
	"parameters": [PARAMETER],
}
const GROUP := {
	"recipe": TEXT,
	"params": MAP,
	"needs": [TEXT],
	"parts": {"*": TYPE_INT},
	"is_ordered": TYPE_BOOL,
}
const INDEX := {
	"orders": [{"recipe": TEXT, "seeds": [TEXT], "params": MAP, "floors?": [TYPE_INT, TYPE_INT]}],
	"recipes": {"*": {"description": DESCRIPTION, "defaults": MAP}},
	"groups": [GROUP],
	"spellings": {"*": TEXT},
	"+art?": [TEXT],
	"+shadowed": [TEXT],
}

## Null unless the file can't be used. The index is then empty.
var error: LevelmillError
var index := {"orders": [], "recipes": {}, "groups": [], "spellings": {}, "art": [], "shadowed": []}
## By recipe and name, parameters that were added after the pack was made.
var newer_parameters := {}

var _archive: _Archive


func _init(path: String) -> void:
	_archive = _Archive.new(path, _Archive.PACK)
	var part := null if _archive.error else _archive.read(0)
	error = part.error if part else _archive.error
	if not error:
		var decoded := _Decoded.new()
		decoded.read_map(part.bytes, path, INDEX)
		error = decoded.error
		index = index if error else decoded.wire.merged({"art": null, "shadowed": []})


## The key that it has this recipe under, or "".
func key_of(recipe: String) -> String:
	for key in _RequestMatcher.keys_of(recipe):
		if index.recipes.has(key):
			return key
	return ""


## Notes those of a recipe's [param parameters], as `describe` lists them, that the pack lacks.
func add_parameters(recipe: String, parameters: Array) -> void:
	var key := key_of(recipe)
	# Replaced whole, since another thread may be reading it.
	var newer: Dictionary = newer_parameters.get(key, {}).duplicate()
	for parameter: Dictionary in parameters if key else []:
		var has_one_default: bool = (
			not parameter.description.ends_with("Varies by floor.")
			and (parameter.kind != "file" or parameter.default == null)
		)
		if has_one_default and not index.recipes[key].defaults.has(parameter.name):
			newer[parameter.name] = parameter
	newer_parameters = newer_parameters.merged({key: newer}, true)


## Whether it has the recipe, and has never heard of one of these parameters.
func lacks_a_parameter(recipe: String, params: Dictionary) -> bool:
	var key := key_of(recipe)
	var known: Dictionary = (
		index.recipes[key].defaults.merged(newer_parameters.get(key, {})) if key else {}
	)
	return key != "" and not known.has_all(_RequestMatcher.params_of(params, known).keys())


func groups_of(recipe: String) -> Array:
	var key := key_of(recipe)
	return index.groups.filter(func(group: Dictionary) -> bool: return key and group.recipe == key)


## The groups that Python would make just as they are for these parameters.
func groups_for(recipe: String, params: Dictionary) -> Array:
	return _matching(groups_of(recipe), params)


## Null if the pack does not have it.
func find(recipe: String, seed_text: String, params: Dictionary, steps: _Steps) -> _Decoded:
	var canonical: String = index.spellings.get(seed_text, seed_text)
	var has_seed := func(group: Dictionary) -> bool: return group.parts.has(canonical)
	var groups := _matching(groups_of(recipe).filter(has_seed), params)
	return read(groups[0].parts[canonical], steps) if groups else null


func _matching(groups: Array, params: Dictionary) -> Array:
	if groups.is_empty():
		return groups
	var recipe: Dictionary = index.recipes[groups[0].recipe]
	var kinds := {}
	for parameter: Dictionary in recipe.description.parameters:
		kinds[parameter.name] = parameter.kind
	var newer: Dictionary = newer_parameters.get(groups[0].recipe, {})
	var given := _RequestMatcher.params_of(params, kinds.merged(newer))
	for key: String in newer:
		# Giving a parameter its default is the same as leaving it out.
		if (
			given.has(key)
			and _RequestMatcher.matches(given[key], newer[key].default, newer[key].kind)
		):
			given.erase(key)
	return groups.filter(_group_matches.bind(given, recipe.defaults, kinds))


## The result in one part of the file.
func read(part_index: int, steps := _Steps.new()) -> _Decoded:
	var decoded := _Decoded.new()
	if part_index < 1 or part_index >= _archive.sizes.size():
		var cause := "its index names a part that it does not have"
		decoded.error = _FileErrors.damaged(_archive.path, cause)
		return decoded
	var part := _archive.read(part_index)
	decoded.error = part.error
	if not part.error:
		decoded.read_result(part.bytes, _archive.path, steps)
	return decoded


func _group_matches(
	group: Dictionary, given: Dictionary, defaults: Dictionary, kinds: Dictionary
) -> bool:
	if not (given.has_all(group.needs) and kinds.has_all(given.keys())):
		return false
	for key: String in given:
		var packed: Variant = group.params.get(key, defaults.get(key))
		if kinds[key] == "file" and packed is String:
			if not _RequestMatcher.matches_file(str(given[key]), packed, index.shadowed):
				return false
		elif not _RequestMatcher.matches(given[key], packed, kinds[key]):
			return false
	return true
