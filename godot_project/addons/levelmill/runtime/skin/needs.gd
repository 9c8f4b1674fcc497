extends RefCounted
## Works out the values of a level's parameters that a skin's art needs.

const _ArtSize := preload("art_size.gd")
const _Palette := preload("palette.gd")
const _TerrainNames := preload("terrain_names.gd")
const _TerrainSize := preload("terrain_size.gd")
const _TerrainTable := preload("terrain_table.gd")
const _WallParts := preload("wall_parts.gd")

## The add-on has a picture here for each kind of ornament and furniture that its recipes place.
const FURNISHINGS: Array[String] = [
	"res://addons/levelmill/runtime/default_skin/art/objects",
	"res://addons/levelmill/runtime/default_skin/art/town",
	"res://addons/levelmill/runtime/default_skin/art/country",
]
## Objects of one cell that a level can't do without.
const PROPS: Array[String] = ["chest", "stairs", "switch"]
## These lead to other levels, so they stay too.
const ENTRANCES: Array[String] = ["cave_mouth"]

var _skin: LevelmillSkin
var _looks: Dictionary[String, LevelmillLook]
var _furnishings: Dictionary[String, LevelmillLook] = {}
var _terrains: _TerrainNames


func _init(skin: LevelmillSkin) -> void:
	_skin = skin
	_looks = _Palette.looks_of(skin)
	for folder in FURNISHINGS:
		_furnishings.merge(_Palette._LookFolder.looks_in(folder))
	_furnishings.erase("road_arrow")  # part of the exit's scene, and no kind
	var terrain_sets := []
	for terrain_set in skin.tile_set.get_terrain_sets_count() if skin.tile_set else 0:
		var names := PackedStringArray()
		for terrain in skin.tile_set.get_terrains_count(terrain_set):
			names.append(skin.tile_set.get_terrain_name(terrain_set, terrain))
		terrain_sets.append({"names": names})
	_terrains = _TerrainNames.new(terrain_sets)


## `wall_height`, `wall_width`, `door_width`, `props`, `outside` and `terrains`, each only where it
## is needed.
func get_fitting_params() -> Dictionary:
	var wall := _min_wall_size()
	var least := {"wall_height": wall.y, "wall_width": wall.x, "door_width": 1}
	var props := {}
	for kind in _looks:
		var size := _size_of(kind)
		var prop := {"used_from": _looks[kind].used_from} if _looks[kind].used_from else {}
		if kind.get_slice(".", 0) == "door":
			least.door_width = maxi(least.door_width, size.x)
		elif size.x * size.y > 1:
			prop["size"] = [size.x, size.y]
		if _takes_items(_looks[kind]):
			prop["holds_items"] = true
		if prop and kind.get_slice(".", 0) != "trap":  # whose table gives its size
			props[kind] = prop
	var params := {"props": props} if props else {}
	for param: String in least:
		if least[param] > 1:
			params[param] = least[param]
	# The add-on's own walls are drawn to stand against the void.
	var stands_alone := _has_own_tiles() and wall == Vector2i.ONE
	if _looks.has("outside") or (_has_tiles_for("wall") and not stands_alone):
		params["outside"] = "outside" if _looks.has("outside") else "wall"
	var terrains := {} if _has_own_tiles() else _TerrainTable.describe(_skin)
	return params.merged({"terrains": terrains} if terrains else {})


## The ornaments and furniture that the skin would not draw, or would borrow from the add-on.
func get_kinds_without_art() -> Array:
	var lender := _skin.fallback
	var looks := _looks.duplicate()
	if lender and lender.resource_path != LevelmillSkin.DEFAULT_PATH:
		var theirs := _Palette.looks_of(lender)
		for kind in theirs:
			if theirs[kind].is_made_of_nodes() and not looks.has(kind):
				looks[kind] = theirs[kind]
	var kinds := []
	for kind in _furnishings:
		var look: LevelmillLook = looks.get(kind, looks.get(kind.get_slice(".", 0)))
		var is_needed := kind.get_slice(".", 0) in PROPS + ENTRANCES
		if not is_needed and (not look or look.get_script() == LevelmillLook):
			kinds.append(kind)
	kinds.sort()
	return kinds


func _has_tiles_for(cell_name: String) -> bool:
	if _looks.has(cell_name):
		return not _looks[cell_name].describe().is_empty()
	var names := _Palette._TileSetReader.terrain_names(_skin.tile_set) if _skin.tile_set else {}
	return cell_name in names.values().map(_Palette.key_of)


## Also in a copy of the add-on's TileSet.
func _has_own_tiles() -> bool:
	var tiles := _skin.tile_set
	for index in tiles.get_source_count() if tiles else 0:
		var atlas := tiles.get_source(tiles.get_source_id(index)) as TileSetAtlasSource
		var path := atlas.texture.resource_path if atlas and atlas.texture else ""
		if not path.begins_with(LevelmillSkin.DEFAULT_PATH.get_base_dir()):
			return false
	return true


## The thinnest wall that has room for the face, the border and the rims of every look.
func _min_wall_size() -> Vector2i:
	var size := Vector2i.ONE
	for kind in _looks:
		var parts := _WallParts.new(kind, _looks[kind])
		size = size.max(parts.min_size)
		if _looks[kind] is LevelmillTerrainLook:
			var top := _min_size_of(kind, _terrains.find(_looks[kind].get("terrain")))
			size = size.max(top + Vector2i(0, parts.face_rows))
	for terrain in _terrains.names:
		var kind := _Palette.key_of(_terrains.names[terrain])
		if not _looks.has(kind):
			size = size.max(_min_size_of(kind, terrain))
	return size


func _min_size_of(kind: String, terrain: Vector2i) -> Vector2i:
	var is_wall := kind.get_slice(".", 0) == "wall" and terrain != _TerrainNames.NONE
	if not is_wall or _has_own_tiles() or _skin.tile_set.tile_shape != TileSet.TILE_SHAPE_SQUARE:
		return Vector2i.ONE
	var style: LevelmillLayerStyle = _skin.layers.get("walls")
	return _TerrainSize.min_size(_skin.tile_set, terrain, style != null and style.dual_grid)


static func _takes_items(look: LevelmillLook) -> bool:
	if look is LevelmillVariedLook:
		return look.variants.any(_takes_items)
	return look is LevelmillSceneLook and "items" in look.properties.values()


## Zero where nothing is known. A couch or a bed has a size of its own, which a picture can't tell.
func _size_of(kind: String) -> Vector2i:
	var look := _looks[kind]
	if look.size != Vector2i.ZERO:
		return look.size.maxi(1)
	var tiles := _skin.tile_set
	if not tiles or tiles.tile_shape != TileSet.TILE_SHAPE_SQUARE:
		return Vector2i.ZERO
	var family := kind.get_slice(".", 0)
	var is_one_cell := family == "door" or family in PROPS
	if _furnishings.has(family):
		var own_cell := LevelmillSkin.get_default().tile_set.tile_size
		var picture := _ArtSize.in_pixels(_furnishings[family])
		is_one_cell = picture.x <= own_cell.x and picture.y < 2 * own_cell.y
	return _ArtSize.in_cells(look, tiles.tile_size) if is_one_cell else Vector2i.ZERO
