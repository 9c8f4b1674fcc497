extends RefCounted
## How a level or run map was asked for, as text that survives JSON.
##
## An update may change what a request gives: a recipe's values, its tables, or new parameters. So
## two requests are compared only in the parameters that either of them names.

const _Schema := preload("../files/schema.gd")

const SHAPE := {
	"recipe": TYPE_STRING, "seed": TYPE_STRING, "params": {"*": TYPE_STRING}, "asked": [TYPE_STRING]
}
const FILE := "file:"


static func of_level(level: LevelmillLevel) -> Dictionary:
	return of(level.ref, level.params, level.keyed_by, level.baked_in)


static func of(
	ref: LevelmillLevelRef, resolved: Dictionary, keyed_by: PackedStringArray, baked_in := ""
) -> Dictionary:
	var params := {}
	for key: String in resolved:
		params[key] = _text_of(resolved[key])
	var asked := asked_in(ref, resolved).keys()
	var origin := {
		"recipe": _recipe_in(ref),
		"seed": ref.seed,
		"params": params,
		"asked": asked,
		"keyed_by": Array(keyed_by)
	}
	return origin.merged({"baked_in": baked_in} if baked_in else {})


## The request's values, under the names that its result has for them.
static func asked_in(ref: LevelmillLevelRef, resolved: Dictionary) -> Dictionary:
	var keys := {}
	for key: String in resolved:
		keys[_spelling(key)] = key
	var asked := {}
	for written: Variant in ref.params:
		var value: Variant = ref.params[written]
		if keys.has(_spelling(written)):
			asked[keys[_spelling(written)]] = value
		elif value is Dictionary:
			for inner: Variant in value:
				var key := _spelling("%s.%s" % [written, inner])
				asked[keys.get(key, key)] = value[inner]
	return asked


static func is_well_formed(origin: Variant) -> bool:
	return _Schema.new().find_mismatch(origin, SHAPE) == null


## A level that was built by hand has no recipe, and so no other version. A baked one stays itself
## when it is baked again with other values.
static func is_same_request(one: Dictionary, other: Dictionary) -> bool:
	if not (one.recipe and one.recipe == other.recipe and is_same_place(one, other)):
		return false
	return one.has("baked_in") or _differences(one, other).is_empty()


## Whether a baked level is gone from where it was, and [param other] is a bake of the same request.
static func has_moved(one: Dictionary, other: Dictionary) -> bool:
	var here := one.merged({"baked_in": other.get("baked_in")}, true)
	if not (one.has("baked_in") and other.has("baked_in") and is_same_request(here, other)):
		return false
	var file := str(one.baked_in).get_slice("#", 0)
	if not (file and ResourceLoader.exists(file, "PackedScene")):
		return not file.is_empty()
	if file != other.baked_in.get_slice("#", 0):
		return false
	var state := (load(file) as PackedScene).get_state()
	var node := str(one.baked_in).substr(file.length() + 1)
	return not range(state.get_node_count()).any(
		func(index: int) -> bool: return str(state.get_node_path(index)).trim_prefix("./") == node
	)


## For a request whose result is not at hand, so that its values are as the game wrote them.
static func was_asked_by(origin: Dictionary, ref: LevelmillLevelRef) -> bool:
	var asked := asked_in(ref, origin.params)
	for key: String in origin.asked + asked.keys():
		if not asked.has(key) or not _is_text_of(asked[key], origin.params.get(key, "")):
			return false
	return origin.recipe == _recipe_in(ref) and origin.seed == ref.seed


## The parameters in `keyed_by` tell even equal levels apart, as does the scene of a baked one. An
## origin of the first release has no `keyed_by`, so `other` must be that of a result at hand.
static func is_same_place(one: Dictionary, other: Dictionary) -> bool:
	for key: String in other.keyed_by:
		if one.params.has(key) and other.params.get(key, one.params[key]) != one.params[key]:
			return false
	return one.seed == other.seed and str(one.get("baked_in")) == str(other.get("baked_in"))


static func differ_only_in_files(one: Dictionary, other: Dictionary) -> bool:
	var is_a_file := func(key: String) -> bool:
		return (
			one.params.get(key, "").begins_with(FILE) or other.params.get(key, "").begins_with(FILE)
		)
	return one.recipe == other.recipe and _differences(one, other).all(is_a_file)


static func is_file(value: Variant) -> bool:
	return value is String and value.get_extension().is_valid_ascii_identifier()


## From the folder `levelmill/`, however it was spelt.
static func path_of(written: String) -> String:
	var path := written.strip_edges().replace("\\", "/")
	if path.is_absolute_path():
		path = ProjectSettings.localize_path(path)
	return path.trim_prefix("res://").simplify_path().trim_prefix("levelmill/")


static func _differences(one: Dictionary, other: Dictionary) -> Array:
	return (one.asked + other.asked).filter(
		func(key: String) -> bool: return one.params.get(key) != other.params.get(key)
	)


static func _recipe_in(ref: LevelmillLevelRef) -> String:
	return path_of(ref.recipe).to_lower().trim_suffix(".toml")


static func _is_text_of(value: Variant, text: String) -> bool:
	var is_number := (value is int or value is float) and text.is_valid_float()
	return value == text.to_float() if is_number else _text_of(value) == text


static func _text_of(value: Variant) -> String:
	value = [value.x, value.y] if value is Vector2i else value
	return FILE + path_of(value).to_lower() if is_file(value) else JSON.stringify(value)


static func _spelling(key: Variant) -> String:
	return str(key).strip_edges().to_lower().replace("-", "_").replace(" ", "_")
