extends RefCounted
## Reads a wardrobe's JSON file, which Python's contact sheet reads too.

const NUMBERS: Array[Variant.Type] = [TYPE_INT, TYPE_FLOAT]


## Sets the properties that the file names. Returns what is wrong with it, or "".
static func fill(wardrobe: LevelmillWardrobe, file: JSON) -> String:
	if file.data is not Dictionary or not file.data.has("layers"):
		return "%s must hold an object with the key 'layers'" % file.resource_path
	wardrobe.folder = file.resource_path.get_base_dir()
	if str(file.data.get("preset")) == "lpc":
		wardrobe.use_lpc_layout()
	if file.data.has_all(["rows", "columns"]):
		return "%s must have 'rows' or 'columns', and not both" % file.resource_path
	for key: String in file.data:
		if not _take(wardrobe, key, file.data[key]):
			return "%s has an unknown key or a wrong value at '%s'" % [file.resource_path, key]
	return ""


static func _take(wardrobe: LevelmillWardrobe, key: String, value: Variant) -> bool:
	match key:
		"preset" when str(value) in ["", "lpc"]:
			pass
		"stand_frame", "frames_per_second" when _is_number(value):
			wardrobe.set(key, value)
		"frame_size", "feet" when _is_list(value, _is_number) and value.size() == 2:
			wardrobe.set(key, Vector2i(value[0], value[1]))
		"walk_frames" when _is_list(value, _is_number):
			wardrobe.walk_frames = value
		"layers" when _is_list(value, is_instance_of.bind(TYPE_STRING)):
			wardrobe.layers = value
		"rows", "columns", "stand_rows" when _is_table(value, _is_number):
			wardrobe.get(key).assign(value)
		"names" when _is_table(value, is_instance_of.bind(TYPE_STRING)):
			wardrobe.names.assign(value)
		"skin_colors" when _is_colors(value):
			wardrobe.skin_colors = _colors_from(value)
		"tones" when _is_table(value, _is_colors):
			for tone: String in value:
				wardrobe.tones[tone] = _colors_from(value[tone])
		_:
			return false
	return true


static func _is_list(value: Variant, is_entry: Callable) -> bool:
	return value is Array and value.all(is_entry)


static func _is_table(value: Variant, is_entry: Callable) -> bool:
	return value is Dictionary and value.values().all(is_entry)


static func _is_number(value: Variant) -> bool:
	return typeof(value) in NUMBERS


static func _is_colors(value: Variant) -> bool:
	return _is_list(value, _is_color)


static func _is_color(value: Variant) -> bool:
	return value is String and value.is_valid_html_color()


static func _colors_from(codes: Array) -> PackedColorArray:
	return PackedColorArray(codes.map(func(code: String) -> Color: return Color.html(code)))
