extends RefCounted
## Describes the blocks that a skin's [LevelmillAutotileLook]s name, each as a terrain set.

const _AtlasLayouts := preload("atlas_layouts.gd")
const _LayoutDetector := preload("layout_detector.gd")
const _Spelling := preload("spelling.gd")
const _TilePictures := preload("tile_pictures.gd")
const _TileSetReader := preload("tile_set_reader.gd")

const NO_LAYOUT := (
	"The tiles from (%d, %d) of source %d are in no known layout of 47, 16 or 3 by 3. Choose the "
	+ "top left tile of the block, or name its layout."
)
const NO_TILES := "Source %d lacks most tiles of a %s block at (%d, %d)."

## By look, what is wrong with it.
var faults: Dictionary[LevelmillLook, String] = {}

var _pictures: _TilePictures
## By look: its source, corner and layout.
var _blocks: Dictionary[LevelmillLook, Array] = {}


## It may read pixels, so it belongs on the main thread.
func _init(looks: Array, pictures: _TilePictures) -> void:
	_pictures = pictures
	for look: Variant in looks.filter(is_instance_of.bind(LevelmillAutotileLook)):
		var block: Array = [look.source_id, look.corner, look.layout]
		var tiles := pictures.tile_set
		var atlas := tiles.get_source(look.source_id) if tiles.has_source(look.source_id) else null
		if atlas is TileSetAtlasSource and not look.layout:
			block = _detect(look, atlas)
		if atlas is not TileSetAtlasSource:
			var ids := range(tiles.get_source_count()).map(tiles.get_source_id)
			faults[look] = "There is no atlas %d. The sources are %s." % [look.source_id, ids]
		elif not block[2]:
			faults[look] = NO_LAYOUT % [look.corner.x, look.corner.y, look.source_id]
		elif not _AtlasLayouts.LAYOUTS.has(block[2]):
			var advice := _Spelling.advice_on(look.layout, _AtlasLayouts.LAYOUTS.keys())
			faults[look] = "Unknown layout '%s'. %s" % [look.layout, advice]
		elif 2 * _tiles_of(block).size() < _AtlasLayouts.places_to_draw(block[2]).size():
			faults[look] = NO_TILES % [look.source_id, look.layout, look.corner.x, look.corner.y]
		else:
			_blocks[look] = block


## Adds to a TileSet's description, and gives each look's terrain as SET:INDEX.
func describe(tile_set: Dictionary, reader: _TileSetReader) -> Dictionary[LevelmillLook, String]:
	var terrains: Dictionary[LevelmillLook, String] = {}
	var sets := {}
	for look in _blocks:
		var block := _blocks[look]
		if not sets.has(block):
			sets[block] = tile_set.terrain_sets.size()
			var title := "%s at %s of source %d" % [block[2], block[1], block[0]]
			var mode: int = _AtlasLayouts.LAYOUTS[block[2]][0]
			tile_set.terrain_sets.append({"mode": mode, "names": [title]})
			tile_set.tiles += _rows_of(block, sets[block], reader)
		terrains[look] = "%d:0" % sets[block]
	return terrains


## Whether the look has all 15 tiles of a corner terrain.
func has_every_corner(look: LevelmillLook) -> bool:
	var layout: String = _blocks[look][2] if _blocks.has(look) else ""
	return layout.begins_with("corners")


func get_fullest_tile(look: LevelmillLook) -> Vector4i:
	var tiles := _tiles_of(_blocks[look])
	return tiles[tiles.keys().max()]


## The look remembers it for the next level. In the editor, the picture may change meanwhile.
func _detect(look: LevelmillAutotileLook, atlas: TileSetAtlasSource) -> Array:
	var detected := {} if Engine.is_editor_hint() else look._detected
	var key := [atlas.texture, look.source_id, look.corner]
	if not detected.has(key):
		var detector := _LayoutDetector.new(_pictures, look.source_id, look.corner)
		detected[key] = [look.source_id, detector.corner, detector.layout]
	return detected[key]


## By bitmask, those that the atlas has.
func _tiles_of(block: Array) -> Dictionary[int, Vector4i]:
	var tiles: Dictionary[int, Vector4i] = {}
	var places := _AtlasLayouts.places_to_draw(block[2])
	for mask in places:
		var id := Vector4i(block[0], block[1].x + places[mask].x, block[1].y + places[mask].y, 0)
		if _pictures.data_of(id):
			tiles[mask] = id
	return tiles


func _rows_of(block: Array, terrain_set: int, reader: _TileSetReader) -> PackedByteArray:
	var rows := PackedByteArray()
	var tiles := _tiles_of(block)
	for mask in tiles:
		var id := tiles[mask]
		var fields := PackedInt32Array([id.x, id.y, id.z, id.w, terrain_set, 0])
		for index in _TileSetReader.RING.size():
			fields.append(0 if _AtlasLayouts.goes_on(mask, reader.as_pictured(index)) else -1)
		rows += fields.to_byte_array()
		rows += PackedFloat32Array([_pictures.data_of(id).probability]).to_byte_array()
	return rows
