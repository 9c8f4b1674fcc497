extends RefCounted
## Reads a part's clips from its sheets, or from a game's SpriteFrames.

const _Clip := preload("clip.gd")
const _Placeholder := preload("../skin/placeholder.gd")
const _PoseNames := preload("pose_names.gd")
const _SheetFinder := preload("sheet_finder.gd")

const DIRECTION := "{direction}"
const ANIMATION := "{animation}"
const MISFIT := "%s is %s pixels, but the wardrobe's layout needs %s."
const NO_FRAMES := "%s has no SpriteFrames with an animation such as walk_down, idle or default."

var finder := _SheetFinder.new()

var _wardrobe: LevelmillWardrobe
var _names: _PoseNames
var _warned: Dictionary[String, bool] = {}
## The pictures of the part in hand, by path or texture.
var _images := {}


class _Part:
	## By names such as `walk_south`. A direction that the part is not seen from has none.
	var clips: Dictionary[String, _Clip] = {}
	## Null for sheets.
	var source: SpriteFrames


func _init(wardrobe: LevelmillWardrobe) -> void:
	_wardrobe = wardrobe
	_names = _PoseNames.new(wardrobe.names)


## Null if it has no file. Only {direction} and {animation} are left to fill in.
func read(file_name: String) -> _Part:
	var part := _Part.new()
	var path := finder.find(_wardrobe.folder, file_name)
	var is_resource := path.get_extension().to_lower() in ["tres", "res", "tscn", "scn"]
	var loaded := load(path) if is_resource else null
	if is_resource and loaded is not Texture2D:
		part.source = _sprite_frames_in(loaded)
	for animation in _PoseNames.ANIMATIONS:
		for direction in _PoseNames.DIRECTIONS:
			var clip := _clip_of(part, file_name, animation, direction)
			if clip and clip.frames:
				part.clips[animation + "_" + direction] = clip
	_images.clear()
	if part.source and part.clips.is_empty():
		warn_once(NO_FRAMES % path)
	return part if part.clips else null


func warn_once(message: String) -> void:
	if not _warned.has(message):
		_warned[message] = true
		push_warning("levelmill: " + message)


func _clip_of(part: _Part, file_name: String, animation: String, direction: String) -> _Clip:
	var stand_ins := _PoseNames.stand_ins(animation, direction)
	if part.source and _PoseNames.OPPOSITES.has(direction):
		# An animation that names no direction faces east.
		for each: PackedStringArray in (
			_PoseNames.stand_ins(animation, "") + [PackedStringArray(["", ""])]
		):
			stand_ins.append(each)
	for each in stand_ins:
		var clip := (
			_animation_clip(part.source, each[0], each[1], animation)
			if part.source
			else _sheet_clip(file_name, each[0], each[1], animation)
		)
		if clip and (each[1] if each[1] else "east") != direction:
			return clip.edited(func(frame: Image) -> void: frame.flip_x())
		if clip:
			return clip
	return null


## [param played] is the animation to look for, and [param wanted] the one that it is to stand for.
func _animation_clip(
	source: SpriteFrames, played: String, direction: String, wanted: String
) -> _Clip:
	var names := PackedStringArray()
	for each in source.get_animation_names():
		if source.get_frame_count(each) > 0:
			names.append(each)
	var found := _names.find_among(names, played, direction) if played else "default"
	if not played and names.size() == 1:
		found = names[0]
	if found not in names:
		return null
	var clip := _Clip.new()
	clip.speed = source.get_animation_speed(found)
	var is_still := wanted == "stand" and played != "stand"
	for index in 1 if is_still else source.get_frame_count(found):
		clip.frames.append(_image_of(source.get_frame_texture(found, index)))
		clip.durations.append(source.get_frame_duration(found, index))
	return clip


func _sheet_clip(file_name: String, played: String, direction: String, wanted: String) -> _Clip:
	var lines := _wardrobe.columns if _wardrobe.columns else _wardrobe.rows
	var has_own_frames := played == "stand" and ANIMATION in file_name
	if wanted == "stand" and _wardrobe.stand_rows.has(direction) and DIRECTION not in file_name:
		lines = _wardrobe.stand_rows
		has_own_frames = true
	var path := _find_sheet(file_name, played, direction)
	if path and not _images.has(path):
		_images[path] = finder.load_image(path)
	if not (_images.get(path) and (DIRECTION in file_name or lines.has(direction))):
		return null
	var indices := _wardrobe.walk_frames
	if has_own_frames:
		indices = PackedInt32Array()
	elif wanted == "stand":
		indices = PackedInt32Array([_wardrobe.stand_frame])
	return _cut(path, -1 if DIRECTION in file_name else lines[direction], indices)


func _find_sheet(file_name: String, animation: String, direction: String) -> String:
	for played: String in _names.words_for(animation) if ANIMATION in file_name else [""]:
		for side: String in _names.words_for(direction) if DIRECTION in file_name else [""]:
			var filled := file_name.replace(ANIMATION, played).replace(DIRECTION, side)
			var path := finder.find(_wardrobe.folder, filled)
			if path:
				return path
	return ""


## [param line] is a row or column, or -1 for the whole sheet in reading order. With no
## [param indices], all of its frames are taken.
func _cut(path: String, line: int, indices: PackedInt32Array) -> _Clip:
	var sheet: Image = _images[path]
	var size := _wardrobe.frame_size
	var grid := Vector2i((Vector2(sheet.get_size()) / Vector2(size)).ceil())
	var along := Vector2i.AXIS_Y if _wardrobe.columns else Vector2i.AXIS_X
	var clip := _Clip.new()
	var needed := size
	var count := grid.x * grid.y if line < 0 else grid[along]
	for index: int in Array(indices) if indices else range(count):
		@warning_ignore("integer_division")
		var cell := Vector2i(index % grid.x, index / grid.x)
		if line >= 0:
			cell = Vector2i(line, index) if _wardrobe.columns else Vector2i(index, line)
		needed = needed.max((cell + Vector2i.ONE) * size)
		clip.frames.append(sheet.get_region(Rect2i(cell * size, size)))
	if sheet.get_size().max(needed) != sheet.get_size():
		if not _images.has(["misfit", path]):
			_images[["misfit", path]] = true
			warn_once(MISFIT % [path, sheet.get_size(), "at least %s" % needed])
		return clip.edited(
			func(frame: Image) -> void: frame.fill(Color(_Placeholder.color_of(path), 0.5))
		)
	return clip


## An AtlasTexture would fetch its whole atlas again for each frame.
func _image_of(texture: Texture2D) -> Image:
	if texture is AtlasTexture and texture.atlas and texture.region.has_area():
		var size := Vector2i(texture.get_size())
		var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
		image.blit_rect(_image_of(texture.atlas), texture.region, texture.margin.position)
		return image
	if not _images.has(texture):
		var image := _SheetFinder.as_rgba(texture.get_image()) if texture else null
		_images[texture] = image if image else Image.create_empty(1, 1, false, Image.FORMAT_RGBA8)
	return _images[texture]


## In a scene, the one with the most animations: the others are effects. No script of it runs.
static func _sprite_frames_in(resource: Resource) -> SpriteFrames:
	if resource is not PackedScene:
		return resource if resource is SpriteFrames else SpriteFrames.new()
	var best := SpriteFrames.new()
	best.remove_animation(&"default")
	var state: SceneState = resource.get_state()
	for node in state.get_node_count():
		var values := [state.get_node_instance(node)]
		for property in state.get_node_property_count(node):
			var value: Variant = state.get_node_property_value(node, property)
			if value is SpriteFrames:
				values = [value]
		var found := _sprite_frames_in(values[0]) if values[0] else best
		if found.get_animation_names().size() > best.get_animation_names().size():
			best = found
	return best
