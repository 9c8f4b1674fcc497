extends RefCounted
## The terrains and tiles of a TileSet, as entries for a list.

const _BetterTerrain := preload("../../runtime/skin/better_terrain.gd")
const _TileSetReader := preload("../../runtime/skin/tile_set_reader.gd")


class _Choice:
	## What a look holds: a terrain's name, a file's path, or a tile's [method tile_key].
	var value: Variant
	var title: String
	var icon: Texture2D

	func _init(held: Variant, called: String, picture: Texture2D = null) -> void:
		value = held
		title = called
		icon = picture


static func tile_key(source_id: int, coords: Vector2i, alternative: int) -> Vector4i:
	return Vector4i(source_id, coords.x, coords.y, alternative)


## Each terrain that is painted on some tile, with the tile that it covers most of.
static func terrains(tile_set: TileSet) -> Array[_Choice]:
	var icons := _fullest_tiles(tile_set)
	var all := _TileSetReader.terrain_names(tile_set)
	var found: Array[_Choice] = []
	for id in all:
		if icons.has(id):
			var title := all[id]
			var numbered := "%d:%d" % [id.x, id.y]
			if title.strip_edges().is_empty() or all.values().count(title) > 1:
				found.append(_Choice.new(numbered, "%s (%s)" % [title, numbered], icons[id]))
			else:
				found.append(_Choice.new(title, title, icons[id]))
	return found


## For one that [method find_terrain] has found.
static func color_of(tile_set: TileSet, id: Vector2i) -> Color:
	if id.x < tile_set.get_terrain_sets_count():
		return tile_set.get_terrain_color(id.x, id.y)
	return _BetterTerrain.entries_in(tile_set)[id.y][1]


## The same.
static func matches_corners(tile_set: TileSet, id: Vector2i) -> bool:
	if id.x < tile_set.get_terrain_sets_count():
		return tile_set.get_terrain_set_mode(id.x) == TileSet.TERRAIN_MODE_MATCH_CORNERS
	return _BetterTerrain.entries_in(tile_set)[id.y][2] == _BetterTerrain._Kind.MATCH_VERTICES


## The set and index of a terrain as a look names it, or (-1, -1).
static func find_terrain(tile_set: TileSet, terrain: String) -> Vector2i:
	var names := _TileSetReader.terrain_names(tile_set)
	var alike := Vector2i(-1, -1)
	for id in names:
		if terrain in [names[id], "%d:%d" % [id.x, id.y]]:
			return id
		if names[id].strip_edges().nocasecmp_to(terrain.strip_edges()) == 0:
			alike = id
	return alike


## In the order of their atlases, row by row.
static func tiles(tile_set: TileSet) -> Array[_Choice]:
	var found: Array[_Choice] = []
	for key in _tile_keys(tile_set):
		var title := "Source %d, tile (%d, %d)" % [key.x, key.y, key.z]
		title += ", alternative %d" % key.w if key.w else ""
		found.append(_Choice.new(key, title, tile_icon(tile_set, key)))
	return found


## Null if there is no such tile.
static func tile_icon(tile_set: TileSet, key: Vector4i) -> Texture2D:
	var coords := Vector2i(key.y, key.z)
	var source := tile_set.get_source(key.x) if tile_set.has_source(key.x) else null
	if not (source and source.has_tile(coords)):
		return null
	if source is not TileSetAtlasSource:
		return EditorInterface.get_editor_theme().get_icon("PackedScene", "EditorIcons")
	var icon := AtlasTexture.new()
	icon.atlas = source.texture
	icon.region = source.get_tile_texture_region(coords)
	return icon


static func _tile_keys(tile_set: TileSet) -> Array[Vector4i]:
	var keys := _TileSetReader.tile_ids(tile_set)
	keys.sort_custom(
		func(a: Vector4i, b: Vector4i) -> bool:
			return Vector4i(a.x, a.z, a.y, a.w) < Vector4i(b.x, b.z, b.y, b.w)
	)
	return keys


static func _fullest_tiles(tile_set: TileSet) -> Dictionary[Vector2i, Texture2D]:
	var icons: Dictionary[Vector2i, Texture2D] = {}
	var best: Dictionary[Vector2i, float] = {}
	for key in _tile_keys(tile_set):
		var data := _TileSetReader.tile_data(tile_set, key)
		var better := Vector2i(tile_set.get_terrain_sets_count(), _BetterTerrain.type_of(data))
		if better.y >= 0 and data.get_meta(_BetterTerrain.META).size() > best.get(better, 0.0):
			best[better] = data.get_meta(_BetterTerrain.META).size()
			icons[better] = tile_icon(tile_set, key)
		if (
			not data
			or data.terrain_set < 0
			or data.terrain_set >= tile_set.get_terrain_sets_count()
		):
			continue
		var painted: Array[int] = [data.terrain]
		for bit in TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER + 1:
			if data.is_valid_terrain_peering_bit(bit):
				painted.append(data.get_terrain_peering_bit(bit))
		for terrain in painted:
			var id := Vector2i(data.terrain_set, terrain)
			var merit := painted.count(terrain) + data.probability / (data.probability + 1)
			if terrain >= 0 and merit > best.get(id, 0.0):
				best[id] = merit
				icons[id] = tile_icon(tile_set, key)
	return icons
