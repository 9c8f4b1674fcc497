extends RefCounted
## Tells from an atlas's pictures which layout a block has.
##
## A quarter of a tile is an outer corner, one of two edges, an inner corner or plain, and quarters
## of one kind look alike. So the right layout is the one whose kinds explain most of the variance
## among the quarters.

const _AtlasLayouts := preload("atlas_layouts.gd")
const _TilePictures := preload("tile_pictures.gd")

## Samples along a quarter's side.
const SAMPLES := 4
const MIN_EXPLAINED := 0.5
## Fewer tiles than this fit more easily by chance, so they must explain more.
const FEW_TILES := 20.0
## Many layouts begin with a smaller one, which fits as well. This favours the whole.
const SIZE_BONUS := 0.15
## Of a layout's tiles, the share that may be absent.
const MAX_ABSENT := 0.05
## The ring's index of each quarter's corner.
const QUARTERS: Dictionary[int, Vector2i] = {
	1: Vector2i(1, 1), 3: Vector2i(0, 1), 5: Vector2i(0, 0), 7: Vector2i(1, 0)
}

## "" if none fits.
var layout := ""
## The block's top left, which lies before the given tile if the layout leaves that place empty.
var corner: Vector2i

var _pictures: _TilePictures
var _source_id: int
## By atlas coordinates and then corner, the samples. Empty where there is no tile.
var _quarters: Dictionary[Vector2i, Dictionary] = {}


func _init(pictures: _TilePictures, source_id: int, first_tile: Vector2i) -> void:
	_pictures = pictures
	_source_id = source_id
	corner = first_tile
	var max_score := 0.0
	for each in _AtlasLayouts.LAYOUTS:
		var places := _AtlasLayouts.places_in(each)
		for origin: Vector2i in {first_tile: true, first_tile - places.values()[0]: true}:
			var explained := _explained_by(places, origin) if origin.x >= 0 else 0.0
			var score := explained + SIZE_BONUS * log(places.size())
			var needed := lerpf(1.0, MIN_EXPLAINED, minf(places.size() / FEW_TILES, 1.0))
			if explained >= needed and score > max_score:
				max_score = score
				layout = each
				corner = origin


## The adjusted R squared of the quarters by their kinds.
func _explained_by(places: Dictionary[int, Vector2i], origin: Vector2i) -> float:
	var masks := places.keys().filter(
		func(mask: int) -> bool: return not _quarters_at(origin + places[mask]).is_empty()
	)
	if masks.size() < places.size() * (1 - MAX_ABSENT):
		return 0.0
	var within := 0.0
	var total := 0.0
	for quarter in QUARTERS:
		var all := []
		var by_kind := {}
		for mask: int in masks:
			all.append(_quarters[origin + places[mask]][quarter])
			by_kind.get_or_add(_kind_of(mask, quarter), []).append(all[-1])
		total += _sum_of_squares(all) / (all.size() - 1)
		for alike: Array in by_kind.values():
			within += _sum_of_squares(alike) / (all.size() - by_kind.size())
	return 1 - within / total if total > 0.001 else 0.0


static func _kind_of(mask: int, quarter: int) -> Array[bool]:
	var before := _AtlasLayouts.goes_on(mask, quarter - 1)
	return [before, _AtlasLayouts.goes_on(mask, quarter), _AtlasLayouts.goes_on(mask, quarter + 1)]


static func _sum_of_squares(quarters: Array) -> float:
	var squares := 0.0
	for index: int in quarters[0].size():
		var sum := Vector4.ZERO
		for samples: PackedVector4Array in quarters:
			var offset: Vector4 = samples[index] - quarters[0][index]
			sum += offset
			squares += offset.length_squared()
		squares -= sum.length_squared() / quarters.size()
	return squares


func _quarters_at(coords: Vector2i) -> Dictionary:
	if not _quarters.has(coords):
		_quarters[coords] = {}
		var samples := _pictures.sample(Vector4i(_source_id, coords.x, coords.y, 0), 2 * SAMPLES)
		for quarter: int in QUARTERS if samples.count(Vector4.ZERO) < samples.size() else {}:
			_quarters[coords][quarter] = _rim_of(samples, QUARTERS[quarter])
	return _quarters[coords]


## Only those along the tile's border, where its neighbours must match. Further in is just texture.
static func _rim_of(samples: PackedVector4Array, quarter: Vector2i) -> PackedVector4Array:
	var side := 2 * SAMPLES
	var outermost := quarter * (side - 1)
	var rim := PackedVector4Array()
	for step in SAMPLES:
		var along := quarter * SAMPLES + Vector2i(step, step)
		rim.append(samples[outermost.y * side + along.x])
		rim.append(samples[along.y * side + outermost.x])
	return rim
