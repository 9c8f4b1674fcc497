extends RefCounted
## Reads a request as Python would, so that a pack knows it however it is spelt.

const _Values := preload("../files/save_values.gd")

const CONTENT_FOLDER := "res://levelmill/"
const YES: Array[String] = [
	"yes", "y", "true", "1", "x", "on", "✓", "✔", "ja", "wahr", "oui", "vrai", "sí", "예"
]
const NO: Array[String] = [
	"no", "n", "false", "0", "off", "nein", "falsch", "non", "faux", "falso", "아니요"
]


## The keys that a pack may have this recipe under, in the order that Python would try them.
static func keys_of(recipe: String) -> PackedStringArray:
	var key := recipe.strip_edges().to_lower().replace("\\", "/")
	if not key.ends_with(".toml"):
		return [key]
	var keys := PackedStringArray()
	for path in paths_of(recipe):
		var is_content := path.begins_with(CONTENT_FOLDER)
		keys.append(path.trim_prefix(CONTENT_FOLDER).trim_suffix(".toml") if is_content else path)
	return keys


## The res:// paths that a file's name may mean, in lower case, in the order that Python tries them.
static func paths_of(file: String) -> PackedStringArray:
	var path := file.strip_edges().replace("\\", "/")
	if path.is_absolute_path() and "://" not in path:
		path = ProjectSettings.localize_path(path)
	path = path.to_lower()
	if path.begins_with("res://"):
		return ["res://" + path.trim_prefix("res://").simplify_path()]
	if path.is_absolute_path():
		return [path]
	return paths_of(CONTENT_FOLDER + path) + paths_of("res://" + path)


## Whether both name one file. The plain name of one in [param shadowed] means another.
static func matches_file(given: String, packed: String, shadowed: Array) -> bool:
	var paths := paths_of(given)
	for path in paths_of(packed):
		if paths.find(path) == 0 or (path in paths and packed not in shadowed):
			return true
	return false


## Null for what is no seed.
static func seed_of(value: Variant) -> Variant:
	if value is float and value == floorf(value) and absf(value) <= 1 << 53:
		return str(int(value))
	return str(value) if value is int or value is String or value is StringName else null


## The parameters under the names that [param known] has. An unknown one keeps its own.
static func params_of(params: Dictionary, known: Dictionary, prefix := "") -> Dictionary:
	var found := {}
	for written: Variant in params:
		var key := _key_in(known, prefix + str(written))
		if params[written] is Dictionary and not (prefix or known.has(key)):
			found.merge(params_of(params[written], known, key + "."), true)
		else:
			found[key] = params[written]
	return found


## Whether Python would read [param given] as [param packed], for a parameter of this kind.
static func matches(given: Variant, packed: Variant, kind: String) -> bool:
	if packed is Array:
		return _matches_list(given, packed, kind)
	if packed is Dictionary:
		return _matches_map(JSON.parse_string(given) if _is_json(given) else given, packed)
	if kind == "seed" and given != null:
		return is_same(seed_of(given), packed)
	if packed is String:
		return seed_of(given) != null and _text_of(seed_of(given), kind) == _text_of(packed, kind)
	var word := str(given).strip_edges().to_lower()
	if packed == null or packed is bool:
		return word in (["<null>", "", "none", "null"] if packed == null else YES if packed else NO)
	var number: Variant = word.to_float() if given is String and word.is_valid_float() else given
	return (
		(number is int or number is float)
		and (packed is int or packed is float)
		and number == packed
	)


static func _matches_list(given: Variant, packed: Array, kind: String) -> bool:
	var entries: Variant = given
	if given is String:
		var listed: String = given.strip_edges().lstrip("[(").rstrip("])").replace(";", ",")
		entries = Array(listed.split(",", false))
	elif _Values.NAMES.has(typeof(given)):
		entries = _Values.list_of(given)
	if entries is not Array or entries.size() != packed.size():
		return false
	for index in packed.size():
		if not matches(entries[index], packed[index], kind):
			return false
	return true


static func _matches_map(given: Variant, packed: Dictionary) -> bool:
	if given is not Dictionary or given.size() != packed.size():
		return false
	for key: Variant in given:
		if not (packed.has(str(key)) and matches(given[key], packed[str(key)], "data")):
			return false
	return true


static func _is_json(value: Variant) -> bool:
	return value is String and JSON.new().parse(value) == OK


static func _text_of(text: String, kind: String) -> String:
	return text.strip_edges().to_lower() if kind == "choice" else text.strip_edges()


static func _key_in(known: Dictionary, written: String) -> String:
	for key: String in {} if known.has(written) else known:
		if _normalized(key) == _normalized(written):
			return key
	return written


static func _normalized(key: String) -> String:
	return key.strip_edges().to_lower().replace("-", "_").replace(" ", "_")
