extends RefCounted
## The TileSets, pictures and scenes that a level's art names.
##
## `levelmill bake` runs this in projects without the add-on, so it uses no global class.

const _ArtLayer := preload("art_layer.gd")
const _Isometric := preload("isometric.gd")

## Of a texture that is put together here.
const MAX_SIDE := 4096
## Godot's own multiplying ignores alpha.
const MULTIPLY := """shader_type canvas_item;
render_mode blend_mul, unshaded;
void fragment() { COLOR = vec4(mix(vec3(1.0), COLOR.rgb, COLOR.a), 1.0); }
"""

## The paths that could not be loaded.
var absent := PackedStringArray()

var _loaded: Dictionary[String, Resource] = {}
## The atlas coordinates in use, for each picture and way of cutting it.
var _used: Dictionary[Array, Dictionary] = {}
var _cut: Dictionary[Array, TileSet] = {}
## Textures, animations and materials, by what they were made from.
var _made: Dictionary[Array, Resource] = {}
var _images: Dictionary[Array, Image] = {}
var _undrawable: Array[_ArtLayer] = []


## Reads the disk, and may run on a thread. An empty path is skipped.
func load_all(art_layers: Array[_ArtLayer], scene_paths: Array) -> void:
	for path: String in scene_paths:
		if path:
			_load(path, _resource_at)
	for art_layer in art_layers:
		# A resource inside a scene can be found only while that scene is held.
		for path in art_layer.get_resources():
			_load(path, _resource_at)
		var pictures := art_layer.get_pictures()
		for path in pictures:
			_load(path, _picture_at)
		var has_tiles: bool = (
			art_layer.bank.image or _loaded.get(art_layer.bank.tile_set) is TileSet
		)
		if pictures.any(absent.has) or not (has_tiles or art_layer.chunks.is_empty()):
			_undrawable.append(art_layer)
		elif art_layer.bank.image:
			_note_tiles(art_layer)


## Whether the art layer's TileSet or pictures were found.
func can_draw(art_layer: _ArtLayer) -> bool:
	return art_layer not in _undrawable


## Null if it is absent.
func scene_at(path: String) -> PackedScene:
	return _loaded.get(path) as PackedScene


## Lets Godot forget the scenes, so that the next level reads any that changed.
func release_scenes() -> void:
	_images.clear()
	for path: String in _loaded.keys():
		if _loaded[path] is PackedScene:
			_loaded.erase(path)


## For an art layer that can be drawn. On the main thread, where a new TileSet pads its texture.
func tile_set_of(art_layer: _ArtLayer) -> TileSet:
	if not _cut.has(_key_of(art_layer)):
		var path: String = art_layer.bank.tile_set
		var tiles: TileSet = _loaded[path] if path else _cut_picture(art_layer)
		_cut[_key_of(art_layer)] = (
			_Isometric.as_diamond_down(tiles) if art_layer.is_isometric else tiles
		)
	return _cut[_key_of(art_layer)]


## Null for an art layer that has none.
func material_of(art_layer: _ArtLayer) -> Material:
	var key := [art_layer.blend]
	if art_layer.blend == "add" and not _made.has(key):
		_made[key] = CanvasItemMaterial.new()
		_made[key].blend_mode = CanvasItemMaterial.BLEND_MODE_ADD
	elif art_layer.blend == "multiply" and not _made.has(key):
		_made[key] = ShaderMaterial.new()
		_made[key].shader = Shader.new()
		_made[key].shader.code = MULTIPLY
	return _made.get(key, _loaded.get(art_layer.material)) as Material


## The whole picture of a bank or a frame.
func texture_of(user: Dictionary) -> Texture2D:
	var key := [user.image, user.get("transparent", "")]
	if _loaded[user.image] is Texture2D and not key[1]:
		return _loaded[user.image]
	if not _made.has(key):
		_made[key] = ImageTexture.create_from_image(_image_of(user))
	return _made[key]


func sprite_frames_of(frames: Array) -> SpriteFrames:
	if not _made.has([frames]):
		var size := _within_limits(_ArtLayer.region_of(frames[0]).size)
		var sheet := _sheet_of(frames, size)
		var animation := SpriteFrames.new()
		animation.set_animation_speed(&"default", 1)
		for index in frames.size():
			var part := AtlasTexture.new()
			var row := floorf(float(index * size.x) / sheet.get_width())
			part.atlas = sheet
			part.region = Rect2(Vector2(index * size.x % sheet.get_width(), row * size.y), size)
			part.filter_clip = true
			animation.add_frame(&"default", part, _seconds_of(frames[index]))
		_made[[frames]] = animation
	return _made[[frames]]


func _load(path: String, loader: Callable) -> void:
	if not _loaded.has(path):
		_loaded[path] = loader.call(path)
		if not _loaded[path]:
			absent.append(path)


## A saved level may come from anyone, so it reaches no scene outside the game.
static func _resource_at(path: String) -> Resource:
	var in_game := path.begins_with("res://") and ".." not in path.replace("\\", "/").split("/")
	return load(path) if in_game and ResourceLoader.exists(path) else null


## Godot does not import a picture that is new, or in a folder with a .gdignore.
static func _picture_at(path: String) -> Resource:
	var imported := _resource_at(path) as Texture2D
	if imported or not FileAccess.file_exists(path):
		return imported
	# From its bytes, since in an export it lies in Godot's pack and has no path of the system.
	var image := Image.new()
	var decode := "load_%s_from_buffer" % path.get_extension().to_lower().replace("jpeg", "jpg")
	var is_read: bool = (
		image.has_method(decode) and image.call(decode, FileAccess.get_file_as_bytes(path)) == OK
	)
	return image if is_read else null


static func _key_of(art_layer: _ArtLayer) -> Array:
	return [art_layer.bank, art_layer.grid]


func _note_tiles(art_layer: _ArtLayer) -> void:
	var used: Dictionary = _used.get_or_add(_key_of(art_layer), {})
	for data: PackedByteArray in art_layer.chunks.values():
		for row in _ArtLayer.rows_of(data):
			used[_ArtLayer.cell_at(data, row + 6)] = true


func _cut_picture(art_layer: _ArtLayer) -> TileSet:
	var tile_set := TileSet.new()
	tile_set.tile_size = art_layer.pixels_per_cell
	var cutouts: Array = art_layer.bank.get("cutouts", [])
	for source in cutouts.size():
		tile_set.add_source(_make_cutout(cutouts[source], art_layer.tile_size), source)
	if cutouts:
		return tile_set
	var atlas := TileSetAtlasSource.new()
	atlas.texture = texture_of(art_layer.bank)
	atlas.texture_region_size = art_layer.tile_size
	atlas.margins = Vector2i.ONE * int(art_layer.bank.margin)
	atlas.separation = Vector2i.ONE * int(art_layer.bank.spacing)
	var whole := Rect2i(Vector2i.ZERO, atlas.get_atlas_grid_size())
	for coords: Vector2i in _used[_key_of(art_layer)]:
		if whole.has_point(coords):
			atlas.create_tile(coords)
	tile_set.add_source(atlas, 0)
	return tile_set


## A source of one tile.
func _make_cutout(frames: Array, size: Vector2i) -> TileSetAtlasSource:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = _sheet_of(frames, size)
	atlas.texture_region_size = _within_limits(size)
	atlas.create_tile(Vector2i.ZERO)
	atlas.set_tile_animation_columns(Vector2i.ZERO, atlas.get_atlas_grid_size().x)
	atlas.set_tile_animation_frames_count(Vector2i.ZERO, frames.size())
	for index in frames.size():
		atlas.set_tile_animation_frame_duration(Vector2i.ZERO, index, _seconds_of(frames[index]))
	return atlas


## The frames side by side. Godot needs them in a row, and Tiled takes them from anywhere.
func _sheet_of(frames: Array, frame_size: Vector2i) -> Texture2D:
	if not _made.has([frames, frame_size]):
		var size := _within_limits(frame_size)
		var columns := clampi(floori(float(MAX_SIDE) / size.x), 1, frames.size())
		var rows := ceili(float(frames.size()) / columns)
		var sheet := Image.create_empty(size.x * columns, size.y * rows, false, Image.FORMAT_RGBA8)
		for index in frames.size():
			var region := Rect2i(_ArtLayer.region_of(frames[index]))
			region.size = _within_limits(region.size)
			var part := _image_of(frames[index]).get_region(region)
			part.resize(size.x, size.y, Image.INTERPOLATE_NEAREST)
			var place := Vector2i(index % columns, floori(float(index) / columns))
			sheet.blit_rect(part, Rect2i(Vector2i.ZERO, size), place * size)
		_made[[frames, frame_size]] = ImageTexture.create_from_image(sheet)
	return _made[[frames, frame_size]]


## The pixels of a bank's or a frame's picture, without its transparent colour.
func _image_of(user: Dictionary) -> Image:
	var key := [user.image, user.get("transparent", "")]
	if not _images.has(key):
		var picture := _loaded[user.image]
		var image: Image = (picture if picture is Image else picture.get_image()).duplicate()
		if image.is_compressed():
			image.decompress()
		image.clear_mipmaps()
		image.convert(Image.FORMAT_RGBA8)
		if key[1]:
			_erase_color(image, Color.from_string(key[1], Color.TRANSPARENT))
		_images[key] = image
	return _images[key]


static func _erase_color(image: Image, color: Color) -> void:
	var pixels := image.get_data().to_int32_array()
	var unwanted := PackedInt32Array([color.to_abgr32()])[0]
	var index := pixels.find(unwanted)
	while index >= 0:
		pixels[index] = 0
		index = pixels.find(unwanted, index)
	var size := image.get_size()
	image.set_data(size.x, size.y, false, Image.FORMAT_RGBA8, pixels.to_byte_array())


static func _within_limits(size: Vector2i) -> Vector2i:
	return size.clampi(1, MAX_SIDE)


static func _seconds_of(frame: Dictionary) -> float:
	return maxi(frame.get("milliseconds", 0), 1) / 1000.0
