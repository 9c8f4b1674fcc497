extends RefCounted
## Joins a look's parts into one texture, with a row for each direction: its standing frames, and
## then its walking ones.

const _Clip := preload("clip.gd")
const _PartReader := preload("part_reader.gd")
const _Placeholder := preload("../skin/placeholder.gd")
const _PoseNames := preload("pose_names.gd")

const NO_PART := "none"
const SKIN := "skin"
const MAX_LOOKS_REMEMBERED := 10_000
## On the SpriteFrames that it makes: the offset that puts their feet on the origin.
const OFFSET := &"_levelmill_offset"

## For sheets. A SpriteFrames has a size of its own.
var offset: Vector2

var _wardrobe: LevelmillWardrobe
var _reader: _PartReader
var _slot_pattern := RegEx.create_from_string("\\{([^{}]*)\\}")
var _tones: Dictionary[String, PackedColorArray] = {}
## By file name and tone; null where there is no file.
var _parts: Dictionary[Array, _PartReader._Part] = {}
## Weak, so that a look's texture goes with the last person who wears it.
var _made: Dictionary[String, WeakRef] = {}


func _init(wardrobe: LevelmillWardrobe, fault: String) -> void:
	fault = fault if fault else _fault_in(wardrobe)
	if fault:
		push_warning(
			"levelmill: The wardrobe can't be used, so people get placeholders: %s." % fault
		)
	_wardrobe = LevelmillWardrobe.new() if fault else wardrobe
	if fault:
		_wardrobe.layers = []
	_reader = _PartReader.new(_wardrobe)
	for tone in _wardrobe.tones:
		_tones[_reader.finder.plain(tone)] = _wardrobe.tones[tone]
	var size := Vector2(_wardrobe.frame_size)
	var usual_feet := (size * Vector2(0.5, 0.85)).floor()
	offset = size / 2 - (Vector2(_wardrobe.feet) if _wardrobe.feet else usual_feet)


func frames_for(look: LevelmillAppearance) -> SpriteFrames:
	var key := look.get_key()
	var frames: SpriteFrames = _made[key].get_ref() if _made.has(key) else null
	if not frames:
		if _made.size() >= MAX_LOOKS_REMEMBERED:
			_made.clear()
		frames = _compose(_parts_of(look))
		_made[key] = weakref(frames)
	return frames


static func _fault_in(wardrobe: LevelmillWardrobe) -> String:
	var key := "columns" if wardrobe.columns else "rows"
	var lines: Dictionary = wardrobe.get(key)
	var indices := lines.values() + wardrobe.stand_rows.values() + Array(wardrobe.walk_frames)
	var has_a_side := lines.has("east") or lines.has("west")
	var sides := _PoseNames.DIRECTIONS
	var misspelt := (lines.keys() + wardrobe.stand_rows.keys()).any(
		func(each: String) -> bool: return each not in sides
	)
	var faults := {
		"'frame_size' must be from 1 to 1024 pixels each way":
		wardrobe.frame_size != wardrobe.frame_size.clampi(1, 1024),
		"'%s' needs east or west, and both or neither of south and north" % key:
		not has_a_side or lines.has("south") != lines.has("north"),
		"the directions are " + ", ".join(sides): misspelt and not lines.has_all(sides),
		"the keys of 'names' are " + ", ".join(_PoseNames.WORDS.keys()):
		not _PoseNames.WORDS.has_all(wardrobe.names.keys()),
		"'layers' needs an entry": wardrobe.layers.is_empty(),
		"frames, rows and columns are counted from 0": (indices + [wardrobe.stand_frame]).min() < 0,
	}
	for tone in wardrobe.tones:
		if wardrobe.tones[tone].size() != wardrobe.skin_colors.size():
			faults["the tone '%s' needs as many colours as 'skin_colors' has" % tone] = true
	return faults.find_key(true) if true in faults.values() else ""


## From back to front, and then a placeholder for each that has no file.
func _parts_of(look: LevelmillAppearance) -> Array[_PartReader._Part]:
	var worn := {SKIN: _reader.finder.plain(look.skin)}
	for slot in look.parts:
		worn[_reader.finder.plain(slot)] = look.parts[slot]
	var tone: String = worn[SKIN] if _tones.has(worn[SKIN]) else ""
	var undrawn := worn.duplicate()
	var shows_tones := not _tones.is_empty()
	var parts: Array[_PartReader._Part] = []
	for layer in _wardrobe.layers:
		var slots: Array[String] = []
		var file_name := _fill(layer, worn, slots)
		var part := _part_of(file_name, tone) if worn.has_all(slots) else null
		shows_tones = shows_tones or SKIN in slots
		if part:
			parts.append(part)
			for slot in slots:
				undrawn.erase(slot)
		elif slots.is_empty():
			undrawn["file"] = layer
	if tone or look.skin.is_empty() or (_wardrobe.layers and not shows_tones):
		undrawn.erase(SKIN)
	for slot: String in undrawn:
		if undrawn[slot] != NO_PART:
			parts.append(_placeholder(slot, undrawn[slot], worn.keys().find(slot), worn.size()))
	return parts


## Puts the worn parts into a layer's file name, and lists their slots in [param slots].
func _fill(layer: String, worn: Dictionary, slots: Array[String]) -> String:
	var file_name := layer
	for found in _slot_pattern.search_all(layer):
		var slot := _reader.finder.plain(found.get_string(1))
		var filling := "{%s}" % slot
		if worn.has(slot) or filling not in [_PartReader.DIRECTION, _PartReader.ANIMATION]:
			slots.append(slot)
			filling = worn.get(slot, "")
		file_name = file_name.replace(found.get_string(), filling)
	return file_name


func _part_of(file_name: String, tone: String) -> _PartReader._Part:
	var key := [file_name, tone]
	if not _parts.has(key):
		var drawn := _part_of(file_name, "") if tone else _reader.read(file_name)
		_parts[key] = _PartReader._Part.new() if drawn and tone else drawn
		for clip_name: String in drawn.clips if drawn and tone else {}:
			_parts[key].clips[clip_name] = drawn.clips[clip_name].edited(_swap.bind(_tones[tone]))
			_parts[key].source = drawn.source
	return _parts[key]


func _swap(frame: Image, colors: PackedColorArray) -> void:
	var before := frame.get_data().to_int32_array()
	var after := before.duplicate()
	for index in colors.size():
		var old := _as_pixel(_wardrobe.skin_colors[index])
		var new := _as_pixel(colors[index])
		var at := before.find(old)
		while at >= 0:
			after[at] = new
			at = before.find(old, at + 1)
	var size := frame.get_size()
	frame.set_data(size.x, size.y, false, Image.FORMAT_RGBA8, after.to_byte_array())


static func _as_pixel(color: Color) -> int:
	return PackedByteArray([color.r8, color.g8, color.b8, color.a8]).decode_s32(0)


## A block of colour, at a height of the slot's own.
func _placeholder(slot: String, part_name: String, index: int, slots: int) -> _PartReader._Part:
	if _wardrobe.layers:
		var facts := [slot, part_name, ", ".join(_wardrobe.layers), _wardrobe.folder]
		_reader.warn_once(
			"No sheet for the %s '%s', so it gets a placeholder. Looked for %s in %s." % facts
		)
	var size := Vector2(_wardrobe.frame_size)
	var block := Rect2(size * Vector2(0.25, maxf(index, 0) / slots), size / Vector2(2, slots))
	var clip := _Clip.new()
	clip.frames.append(_blank(size))
	clip.frames[0].fill_rect(
		Rect2(block.position, block.size.maxf(1)), _Placeholder.color_of(part_name)
	)
	var part := _PartReader._Part.new()
	for animation in _PoseNames.ANIMATIONS:
		for direction in _PoseNames.DIRECTIONS:
			part.clips[animation + "_" + direction] = clip
	return part


func _compose(parts: Array[_PartReader._Part]) -> SpriteFrames:
	var size := Vector2i.ONE if parts else _wardrobe.frame_size
	for part in parts:
		for clip: _Clip in part.clips.values():
			for frame in clip.frames if part.source else clip.frames.slice(0, 1):
				size = size.max(frame.get_size())
	var clips: Dictionary[String, _Clip] = {}
	for direction in _PoseNames.DIRECTIONS:
		for animation in _PoseNames.ANIMATIONS:
			clips[animation + "_" + direction] = _overlay(
				_clips_of(parts, animation, direction), size
			)
	var frames := _animate(clips, size)
	frames.set_meta(OFFSET, offset)
	if parts.any(func(part: _PartReader._Part) -> bool: return part.source != null):
		var soles := Vector2(size.x / 2.0, clips.stand_south.frames[0].get_used_rect().end.y - 1)
		frames.set_meta(OFFSET, size / 2.0 - (Vector2(_wardrobe.feet) if _wardrobe.feet else soles))
	if parts.size() == 1 and parts[0].source:
		_copy_animations(parts[0].source, frames)
	return frames


## Someone who is not drawn from a direction at all is shown from another.
static func _clips_of(
	parts: Array[_PartReader._Part], animation: String, direction: String
) -> Array[_Clip]:
	var clips: Array[_Clip] = []
	for shown: String in [direction, "east", "south", "north"]:
		for part in parts:
			if part.clips.has(animation + "_" + shown):
				clips.append(part.clips[animation + "_" + shown])
		if clips:
			break
	return clips


## The longest clip sets the pace, and the others are stretched to it.
func _overlay(clips: Array[_Clip], size: Vector2i) -> _Clip:
	var longest := _Clip.new()
	for clip in clips:
		longest = clip if clip.frames.size() > longest.frames.size() else longest
	var joined := _Clip.new()
	joined.speed = longest.speed if longest.speed else _wardrobe.frames_per_second
	joined.durations = longest.durations
	for index in maxi(longest.frames.size(), 1):
		var image := _blank(size)
		for clip in clips:
			@warning_ignore_start("integer_division")
			var frame := clip.frames[index * clip.frames.size() / longest.frames.size()]
			image.blend_rect(frame, Rect2i(Vector2i.ZERO, size), (size - frame.get_size()) / 2)
			@warning_ignore_restore("integer_division")
		joined.frames.append(image)
	# A sheet's shorter rows end in empty frames.
	while joined.frames.size() > 1 and joined.frames[-1].is_invisible():
		joined.frames.pop_back()
	return joined


func _animate(clips: Dictionary[String, _Clip], size: Vector2i) -> SpriteFrames:
	var columns := 0
	for direction in _PoseNames.DIRECTIONS:
		var in_row := clips["stand_" + direction].frames + clips["walk_" + direction].frames
		columns = maxi(columns, in_row.size())
	var image := _blank(size * Vector2i(columns, _PoseNames.DIRECTIONS.size()))
	var texture := ImageTexture.new()
	var frames := SpriteFrames.new()
	frames.remove_animation(&"default")
	for row in _PoseNames.DIRECTIONS.size():
		var at := Vector2i(0, row * size.y)
		for animation in _PoseNames.ANIMATIONS:
			var clip_name := animation + "_" + _PoseNames.DIRECTIONS[row]
			var clip := clips[clip_name]
			frames.add_animation(clip_name)
			frames.set_animation_speed(clip_name, clip.speed)
			for index in clip.frames.size():
				image.blit_rect(clip.frames[index], Rect2i(Vector2i.ZERO, size), at)
				var picture := AtlasTexture.new()
				picture.atlas = texture
				picture.region = Rect2(at, size)
				frames.add_frame(
					clip_name, picture, clip.durations[index] if clip.durations else 1.0
				)
				at.x += size.x
	texture.set_image(image)
	return frames


## A whole character keeps its other animations, such as `attack`, for the game to play.
static func _copy_animations(source: SpriteFrames, frames: SpriteFrames) -> void:
	for each in source.get_animation_names():
		if not frames.has_animation(each):
			frames.add_animation(each)
			frames.set_animation_speed(each, source.get_animation_speed(each))
			frames.set_animation_loop(each, source.get_animation_loop(each))
			for index in source.get_frame_count(each):
				var picture := source.get_frame_texture(each, index)
				frames.add_frame(each, picture, source.get_frame_duration(each, index))


static func _blank(size: Vector2i) -> Image:
	return Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
