extends RefCounted
## Makes the tiles that a corner terrain can't have: those of a wall or a path one cell wide. Each
## is four quarters of the terrain's own tiles, as RPG Maker builds its autotiles.
##
## An autotiler asks for one with the source COMPOSED, then a bitmask of the ring, the edge that it
## shows, and its brush. It uses pixels, so it belongs on the main thread.

const _Brush := preload("brush.gd")
const _TilePictures := preload("tile_pictures.gd")
const _TileSetReader := preload("tile_set_reader.gd")

const COLUMNS := 8
const ROWS := 6
## In cells. An edge that lies deeper in its tile is moved out, or a thin wall would have no body.
const MAX_INSET := 0.25
const SAMPLES := 16

var _pictures: _TilePictures
var _reader: _TileSetReader
var _tile_set: TileSet
## The 47 in which a corner goes on only with both of its sides.
var _bitmasks := range(256).filter(_is_blob)
## By edge and brush.
var _sources: Dictionary[Vector2i, int] = {}
## By the size of a picture and its cell's middle, a mask for each corner of the ring.
var _masks: Dictionary[Array, Dictionary] = {}


func _init(pictures: _TilePictures, reader: _TileSetReader) -> void:
	_pictures = pictures
	_reader = reader


## Has the skin's physics, custom data and terrains, and only the composed tiles.
func get_tile_set() -> TileSet:
	if not _tile_set:
		_tile_set = TileSet.new()
		_copy(_reader.tile_set, _tile_set, ["sources/", "pattern_", "tile_proxies/", "resource_"])
	return _tile_set


## The tile in [method get_tile_set] that an autotiler's stands for.
func find(asked: Vector4i, brush: _Brush) -> Vector4i:
	var key := Vector2i(asked.z, asked.w)
	if not _sources.has(key):
		_sources[key] = _add_atlas(brush, asked.z)
	var coords := _coords_of(_bitmasks.find(asked.y))
	return Vector4i(_sources[key], coords.x, coords.y, 0)


## How deep in its tile the terrain begins on a side of the ring, in cells.
func inset_of(brush: _Brush, edge: int, side: int) -> float:
	var samples := _pictures.sample(brush.tile_for(_without([side]), edge), SAMPLES)
	var inward := -_TileSetReader.RING[_reader.as_pictured(side)]
	var means := PackedVector4Array()
	for depth in SAMPLES if samples else 0:
		var line := depth if inward.x + inward.y > 0 else SAMPLES - 1 - depth
		means.append(Vector4.ZERO)
		for along in SAMPLES:
			means[-1] += samples[along * SAMPLES + line if inward.x else line * SAMPLES + along]
	var changes := Array(means).map(func(each: Vector4) -> float: return each.distance_to(means[0]))
	if changes.is_empty() or changes.max() < 0.1 * SAMPLES:
		return 0.0
	var first := changes.find_custom(func(each: float) -> bool: return each > changes.max() / 2)
	return minf(float(first) / SAMPLES, 0.625)


## All but how the tile is turned.
static func copy_data(from: TileData, to: TileData) -> void:
	_copy(from, to, ["flip_", "transpose"])


func _add_atlas(brush: _Brush, edge: int) -> int:
	var plain := _pictures.image_of(brush.tile_for(0xFF, edge))
	var size := plain.get_size() if plain else _reader.tile_set.tile_size
	var shifts := {}
	for side: int in [0, 2, 4, 6]:
		var excess := maxf(inset_of(brush, edge, side) - MAX_INSET, 0)
		shifts[side] = _reader.grid.basis_xform(_TileSetReader.RING[side] * excess).round()
	var image := Image.create_empty(size.x * COLUMNS, size.y * ROWS, false, Image.FORMAT_RGBA8)
	for index in _bitmasks.size():
		for corner in _Brush.CORNERS:
			var shift := _shift_of(_bitmasks[index], corner, shifts)
			var donor := brush.tile_for(_donor_of(_bitmasks[index], corner), edge)
			_draw_quarter(image, Rect2i(_coords_of(index) * size, size), donor, corner, shift)
	var atlas := TileSetAtlasSource.new()
	atlas.resource_name = "Thin %s %x" % [brush.label, hash(image.get_data())]
	atlas.texture = ImageTexture.create_from_image(image)
	atlas.texture_region_size = size
	var source_id := get_tile_set().add_source(atlas)
	for index in _bitmasks.size():
		atlas.create_tile(_coords_of(index))
		# It collides, and has custom data, as the nearest of the terrain's own tiles does.
		var nearest := _pictures.data_of(brush.tile_for(_bitmasks[index], edge))
		copy_data(nearest, atlas.get_tile_data(_coords_of(index), 0))
	return source_id


func _draw_quarter(image: Image, to: Rect2i, donor: Vector4i, corner: int, shift: Vector2i) -> void:
	var picture := _pictures.image_of(donor)
	if not picture:
		return
	var whole := Rect2i(Vector2i.ZERO, to.size)
	var moved := Image.create_empty(to.size.x, to.size.y, false, Image.FORMAT_RGBA8)
	moved.blit_rect(picture, whole, shift)
	var middle := to.size / 2.0 + Vector2(_pictures.data_of(donor).texture_origin)
	image.blit_rect_mask(moved, _masks_for(to.size, middle)[corner], whole, to.position)


## A flat diamond is clipped, since what is shifted out of it would cover its neighbours.
func _masks_for(size: Vector2i, middle: Vector2) -> Dictionary:
	if not _masks.has([size, middle]):
		var masks := {}
		for corner in _Brush.CORNERS:
			masks[corner] = Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
		var to_cells := _reader.grid.affine_inverse()
		var reach := 0.5 + 1.0 / size.y if size == _reader.tile_set.tile_size else INF
		for y in size.y:
			for x in size.x:
				var at := to_cells.basis_xform(Vector2(x + 0.5, y + 0.5) - middle)
				var corner := (1 if at.x >= 0 else 3) if at.y >= 0 else (7 if at.x >= 0 else 5)
				if maxf(absf(at.x), absf(at.y)) <= reach:
					masks[corner].set_pixel(x, y, Color.WHITE)
		_masks[[size, middle]] = masks
	return _masks[[size, middle]]


## A bitmask that the terrain has a tile for, with the same quarter: an outer corner, an edge, an
## inner corner or none.
static func _donor_of(bitmask: int, corner: int) -> int:
	if bitmask >> corner & 1:
		return bitmask
	var open := [corner - 1, (corner + 1) % 8].filter(
		func(side: int) -> bool: return not bitmask >> side & 1
	)
	return _without(open if open else [corner])


## An edge that runs on into a wide part stays where that part's own tiles have it.
static func _shift_of(bitmask: int, corner: int, shifts: Dictionary) -> Vector2i:
	var shift := Vector2.ZERO
	for turn: int in [1, -1] if not bitmask >> corner & 1 else []:
		var side := posmod(corner + turn, 8)
		var has_edge := not bitmask >> side & 1 or bitmask >> posmod(corner - turn, 8) & 1
		if has_edge and not bitmask >> posmod(corner - 2 * turn, 8) & 1:
			shift += shifts[side]
	return shift


static func _without(indices: Array) -> int:
	return indices.reduce(func(mask: int, index: int) -> int: return mask & ~(1 << index), 0xFF)


static func _is_blob(bitmask: int) -> bool:
	return _Brush.as_blob(bitmask) == bitmask


static func _coords_of(index: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(index % COLUMNS, index / COLUMNS)


static func _copy(from: Object, to: Object, skipped: Array[String]) -> void:
	for property: Dictionary in from.get_property_list() if from else []:
		var property_name: String = property.name
		if property.usage & PROPERTY_USAGE_STORAGE and not skipped.any(property_name.begins_with):
			to.set(property_name, from.get(property_name))
