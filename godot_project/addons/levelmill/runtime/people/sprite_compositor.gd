extends RefCounted
## Joins a look's sheets into one texture, with a row for each direction and a column for each
## frame that is used.

const _Placeholder := preload("../skin/placeholder.gd")
const _SheetFinder := preload("sheet_finder.gd")

const DIRECTIONS: Array[String] = ["south", "west", "east", "north"]
const NO_PART := "none"
const SKIN := "skin"
const MAX_LOOKS_REMEMBERED := 10_000

var offset: Vector2

var _wardrobe: LevelmillWardrobe
var _finder := _SheetFinder.new()
var _slot_pattern := RegEx.create_from_string("\\{([^{}]*)\\}")
var _columns := PackedInt32Array()
var _tones: Dictionary[String, PackedColorArray] = {}
## By file name and tone, the frames that are used; null where there is no file.
var _cuts: Dictionary[Array, Image] = {}
## Weak, so that a look's texture goes with the last person who wears it.
var _made: Dictionary[String, WeakRef] = {}
var _warned: Dictionary[String, bool] = {}


func _init(wardrobe: LevelmillWardrobe, fault: String) -> void:
	fault = fault if fault else _fault_in(wardrobe)
	if fault:
		push_warning(
			"levelmill: The wardrobe can't be used, so people get placeholders: %s." % fault
		)
	_wardrobe = LevelmillWardrobe.new() if fault else wardrobe
	if fault:
		_wardrobe.layers = []
	for column in PackedInt32Array([_wardrobe.stand_frame]) + _wardrobe.walk_frames:
		if column not in _columns:
			_columns.append(column)
	for tone in _wardrobe.tones:
		_tones[_finder.plain(tone)] = _wardrobe.tones[tone]
	var size := Vector2(_wardrobe.frame_size)
	var usual_feet := (size * Vector2(0.5, 0.85)).floor()
	offset = size / 2 - (Vector2(_wardrobe.feet) if _wardrobe.feet else usual_feet)


func frames_for(look: LevelmillAppearance) -> SpriteFrames:
	var key := look.get_key()
	var frames: SpriteFrames = _made[key].get_ref() if _made.has(key) else null
	if not frames:
		if _made.size() >= MAX_LOOKS_REMEMBERED:
			_made.clear()
		frames = _animate(ImageTexture.create_from_image(_compose(look)))
		_made[key] = weakref(frames)
	return frames


static func _fault_in(wardrobe: LevelmillWardrobe) -> String:
	if wardrobe.frame_size != wardrobe.frame_size.clampi(1, 1024):
		return "'frame_size' must be from 1 to 1024 pixels each way"
	if DIRECTIONS.any(func(side: String) -> bool: return wardrobe.rows.get(side, -1) < 0):
		return "'rows' needs a row for each of " + ", ".join(DIRECTIONS)
	if wardrobe.layers.is_empty() or wardrobe.walk_frames.is_empty():
		return "'layers' and 'walk_frames' each need an entry"
	if mini(wardrobe.stand_frame, Array(wardrobe.walk_frames).min()) < 0:
		return "frames are counted from 0"
	for tone in wardrobe.tones:
		if wardrobe.tones[tone].size() != wardrobe.skin_colors.size():
			return "the tone '%s' needs as many colours as 'skin_colors' has" % tone
	return ""


func _compose(look: LevelmillAppearance) -> Image:
	var worn := {SKIN: _finder.plain(look.skin)}
	for slot in look.parts:
		worn[_finder.plain(slot)] = look.parts[slot]
	var tone: String = worn[SKIN] if _tones.has(worn[SKIN]) else ""
	var undrawn := worn.duplicate()
	if tone or look.skin.is_empty():
		undrawn.erase(SKIN)
	var image := _blank()
	for layer in _wardrobe.layers:
		var file_name := layer
		var slots: Array[String] = []
		for found in _slot_pattern.search_all(layer):
			slots.append(_finder.plain(found.get_string(1)))
			file_name = file_name.replace(found.get_string(), worn.get(slots[-1], ""))
		var cut := _cut_of(file_name, tone) if worn.has_all(slots) else null
		if cut:
			image.blend_rect(cut, Rect2i(Vector2i.ZERO, cut.get_size()), Vector2i.ZERO)
			for slot in slots:
				undrawn.erase(slot)
		elif slots.is_empty():
			undrawn["file"] = layer
	for slot: String in undrawn:
		if undrawn[slot] != NO_PART:
			_draw_placeholder(image, slot, undrawn[slot], worn.keys().find(slot), worn.size())
	return image


func _cut_of(file_name: String, tone: String) -> Image:
	var key := [file_name, tone]
	if not _cuts.has(key):
		if tone:
			var drawn := _cut_of(file_name, "")
			_cuts[key] = _swapped(drawn, _tones[tone]) if drawn else null
		else:
			var path := _finder.find(_wardrobe.folder, file_name)
			var sheet := _finder.load_image(path) if path else null
			_cuts[key] = _cut(sheet, path) if sheet else null
	return _cuts[key]


func _cut(sheet: Image, path: String) -> Image:
	var size := _wardrobe.frame_size
	var needed := size * Vector2i(Array(_columns).max() + 1, _wardrobe.rows.values().max() + 1)
	var cut := _blank()
	if sheet.get_size().max(needed) != sheet.get_size():
		var facts := [path, sheet.get_size(), needed]
		_warn_once("%s is %s pixels, but the wardrobe's layout needs %s." % facts)
		cut.fill(Color(_Placeholder.color_of(path), 0.5))
		return cut
	for row in DIRECTIONS.size():
		for column in _columns.size():
			var from := Vector2i(_columns[column], _wardrobe.rows[DIRECTIONS[row]])
			cut.blit_rect(sheet, Rect2i(from * size, size), Vector2i(column, row) * size)
	return cut


func _swapped(drawn: Image, colors: PackedColorArray) -> Image:
	var before := drawn.get_data().to_int32_array()
	var after := before.duplicate()
	for index in colors.size():
		var old := _as_pixel(_wardrobe.skin_colors[index])
		var new := _as_pixel(colors[index])
		var at := before.find(old)
		while at >= 0:
			after[at] = new
			at = before.find(old, at + 1)
	var size := drawn.get_size()
	return Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBA8, after.to_byte_array())


static func _as_pixel(color: Color) -> int:
	return PackedByteArray([color.r8, color.g8, color.b8, color.a8]).decode_s32(0)


## A block of colour in every frame, at a height of the slot's own.
func _draw_placeholder(image: Image, slot: String, part: String, index: int, slots: int) -> void:
	if _wardrobe.layers:
		var facts := [slot, part, ", ".join(_wardrobe.layers), _wardrobe.folder]
		_warn_once(
			"No sheet for the %s '%s', so it gets a placeholder. Looked for %s in %s." % facts
		)
	var size := Vector2(_wardrobe.frame_size)
	var block := Rect2(size * Vector2(0.25, maxf(index, 0) / slots), size / Vector2(2, slots))
	for row in DIRECTIONS.size():
		for column in _columns.size():
			var moved := Rect2(block.position + size * Vector2(column, row), block.size.maxf(1))
			image.fill_rect(moved, _Placeholder.color_of(part))


func _animate(texture: Texture2D) -> SpriteFrames:
	var frames := SpriteFrames.new()
	frames.remove_animation(&"default")
	for row in DIRECTIONS.size():
		var pictures: Dictionary[int, AtlasTexture] = {}
		for column in _columns.size():
			var picture := AtlasTexture.new()
			picture.atlas = texture
			picture.region = Rect2(
				Vector2i(column, row) * _wardrobe.frame_size, _wardrobe.frame_size
			)
			pictures[_columns[column]] = picture
		var stand := StringName("stand_" + DIRECTIONS[row])
		var walk := StringName("walk_" + DIRECTIONS[row])
		frames.add_animation(stand)
		frames.add_frame(stand, pictures[_wardrobe.stand_frame])
		frames.add_animation(walk)
		frames.set_animation_speed(walk, _wardrobe.frames_per_second)
		for column in _wardrobe.walk_frames:
			frames.add_frame(walk, pictures[column])
	return frames


func _blank() -> Image:
	var size := _wardrobe.frame_size * Vector2i(_columns.size(), DIRECTIONS.size())
	return Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)


func _warn_once(message: String) -> void:
	if not _warned.has(message):
		_warned[message] = true
		push_warning("levelmill: " + message)
