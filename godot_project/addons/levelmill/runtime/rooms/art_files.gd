extends RefCounted
## The TileSets, pictures and scenes that a level's art names.
##
## `levelmill bake` runs this in projects without the add-on, so it uses no global class.

const _ArtLayer := preload("art_layer.gd")

## The paths that could not be loaded.
var absent := PackedStringArray()

var _loaded: Dictionary[String, Resource] = {}
## The atlas coordinates in use, for each picture and way of cutting it.
var _used: Dictionary[Array, Dictionary] = {}
var _cut: Dictionary[Array, TileSet] = {}


## Reads the disk, and may run on a thread. An empty path is skipped.
func load_all(art_layers: Array[_ArtLayer], scene_paths: Array) -> void:
	for path: String in scene_paths:
		if path:
			_load(path, _resource_at)
	for art_layer in art_layers:
		if art_layer.bank.tile_set:
			# A TileSet inside a scene can be found only while that scene is held.
			_load(art_layer.bank.tile_set.get_slice("::", 0), _resource_at)
			_load(art_layer.bank.tile_set, _resource_at)
		else:
			_load(art_layer.bank.image, _picture_at)
			_note_tiles(art_layer)


## Whether the art layer's TileSet or picture was found.
func can_draw(art_layer: _ArtLayer) -> bool:
	return (
		_loaded.get(art_layer.bank.tile_set if art_layer.bank.tile_set else art_layer.bank.image)
		!= null
	)


## Null if it is absent.
func scene_at(path: String) -> PackedScene:
	return _loaded.get(path) as PackedScene


## Lets Godot forget the scenes, so that the next level reads any that changed.
func release_scenes() -> void:
	for path: String in _loaded.keys():
		if _loaded[path] is PackedScene:
			_loaded.erase(path)


## For an art layer that can be drawn. On the main thread, where a new TileSet pads its texture.
func tile_set_of(art_layer: _ArtLayer) -> TileSet:
	if art_layer.bank.tile_set:
		return _loaded[art_layer.bank.tile_set]
	if not _cut.has(_key_of(art_layer)):
		_cut[_key_of(art_layer)] = _cut_picture(art_layer)
	return _cut[_key_of(art_layer)]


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
	return [art_layer.bank, art_layer.cell_size]


func _note_tiles(art_layer: _ArtLayer) -> void:
	var used: Dictionary = _used.get_or_add(_key_of(art_layer), {})
	for data: PackedByteArray in art_layer.chunks.values():
		for row in _ArtLayer.rows_of(data):
			used[_ArtLayer.cell_at(data, row + 6)] = true


func _cut_picture(art_layer: _ArtLayer) -> TileSet:
	var picture := _loaded[art_layer.bank.image]
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(picture) if picture is Image else picture
	atlas.texture_region_size = Vector2i(art_layer.bank.tile_size[0], art_layer.bank.tile_size[1])
	atlas.margins = Vector2i.ONE * int(art_layer.bank.margin)
	atlas.separation = Vector2i.ONE * int(art_layer.bank.spacing)
	var whole := Rect2i(Vector2i.ZERO, atlas.get_atlas_grid_size())
	for coords: Vector2i in _used[_key_of(art_layer)]:
		if whole.has_point(coords):
			atlas.create_tile(coords)
	var tile_set := TileSet.new()
	tile_set.tile_size = art_layer.cell_size
	tile_set.add_source(atlas, 0)
	return tile_set
