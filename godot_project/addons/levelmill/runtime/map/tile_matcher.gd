extends RefCounted
## Finds a tile of one TileSet in another: by its picture, or else by the names of its terrains.
## A tile is its source, atlas x, atlas y and alternative.

const _TileSetReader := preload("../skin/tile_set_reader.gd")

const NONE := Vector4i(-1, -1, -1, -1)
const FLAGS := (
	TileSetAtlasSource.TRANSFORM_FLIP_H
	| TileSetAtlasSource.TRANSFORM_FLIP_V
	| TileSetAtlasSource.TRANSFORM_TRANSPOSE
)
const NEIGHBORS := 16

var _from: TileSet
var _to: TileSet
var _found: Dictionary[Vector4i, Vector4i] = {}
var _by_likeness: Dictionary[Array, Vector4i] = {}


func _init(from: TileSet, to: TileSet) -> void:
	_from = from
	_to = to


## [constant NONE] if there is none like it.
func find(tile: Vector4i) -> Vector4i:
	if _from == _to:
		return tile
	if not _found.has(tile):
		var flags := Vector4i(0, 0, 0, tile.w & FLAGS)
		var like := _search(tile - flags)
		_found[tile] = like + flags if like != NONE else NONE
	return _found[tile]


## Whether [method find] gives a tile with the same picture.
func has_picture_of(tile: Vector4i) -> bool:
	var plain := tile - Vector4i(0, 0, 0, tile.w & FLAGS)
	return find(plain) != NONE and _picture_of(_to, find(plain)) == _picture_of(_from, plain)


func _search(tile: Vector4i) -> Vector4i:
	var picture := _picture_of(_from, tile)
	if _picture_of(_to, tile) == picture:
		return tile
	if _by_likeness.is_empty():
		for each in _TileSetReader.tile_ids(_to):
			_by_likeness.get_or_add(_picture_of(_to, each), each)
			_by_likeness.get_or_add(_terrains_of(_to, each), each)
		_by_likeness[[]] = NONE
	return _by_likeness.get(picture, _by_likeness.get(_terrains_of(_from, tile), NONE))


## Empty if there is no such tile. A texture with no file of its own is known by its size.
static func _picture_of(tiles: TileSet, tile: Vector4i) -> Array:
	var source := tiles.get_source(tile.x) if tiles.has_source(tile.x) else null
	var coords := Vector2i(tile.y, tile.z)
	if not (source and source.has_tile(coords) and source.has_alternative_tile(coords, tile.w)):
		return []
	if source is TileSetScenesCollectionSource:
		return [source.get_scene_tile_scene(tile.w)]
	var texture: Texture2D = source.texture
	var file: Variant = texture
	if texture:
		file = texture.get_size() if texture.is_built_in() else texture.resource_path
	return [file, source.get_tile_texture_region(coords), tile.w]


## The names at its center and toward each neighbour. Empty if it has no terrain.
static func _terrains_of(tiles: TileSet, tile: Vector4i) -> Array:
	var atlas := tiles.get_source(tile.x) as TileSetAtlasSource
	var data := atlas.get_tile_data(Vector2i(tile.y, tile.z), tile.w) if atlas else null
	if not data or data.terrain_set < 0:
		return []
	var terrains := [data.terrain]
	for neighbor in NEIGHBORS:
		var has_bit := data.is_valid_terrain_peering_bit(neighbor)
		terrains.append(data.get_terrain_peering_bit(neighbor) if has_bit else -1)
	return terrains.map(
		func(terrain: int) -> String:
			return tiles.get_terrain_name(data.terrain_set, terrain) if terrain >= 0 else ""
	)
