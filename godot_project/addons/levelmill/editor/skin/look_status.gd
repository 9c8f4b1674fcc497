extends "status.gd"
## How a 2D skin draws one name.

const _AtlasBlocks := preload("../../runtime/skin/atlas_blocks.gd")
const _BorrowedLook := preload("../../runtime/skin/borrowed_look.gd")
const _Choices := preload("choices.gd")
const _EditorMap := preload("../preview/editor_map.gd")
const _Edits := preload("edits.gd")
const _Names := preload("names.gd")
const _TilePictures := preload("../../runtime/skin/tile_pictures.gd")

var _tile_set: TileSet
var _terrains: Array[_Choices._Choice]


## [param map] is null while the skin can't draw at all.
func _init(
	look_name: String, skin: LevelmillSkin, map: _EditorMap, terrains: Array[_Choices._Choice]
) -> void:
	_tile_set = skin.tile_set if skin.tile_set else TileSet.new()
	_terrains = terrains
	var own: LevelmillLook = _Edits.entry_for(skin, look_name)
	var unmapped := Array(map.get_unmapped_names()) if map else []
	if own:
		_describe(own)
		if state == _State.OWN and look_name in unmapped:
			_break("can't draw this")
	elif unmapped.any(_Names.refines.bind(look_name)):
		state = _State.UNMAPPED
		summary = "Unmapped"
		icon = _editor_icon("StatusWarning")
	else:
		_describe_automatic(map.view.palette.look_of(look_name) if map else null, skin)
		state = _State.AUTOMATIC


func _describe_automatic(look: LevelmillLook, skin: LevelmillSkin) -> void:
	if not look:
		summary = "Automatic"
	elif look is _BorrowedLook:
		summary = "Borrowed"
	elif look in skin.looks.values():
		_describe(look)
		summary = "As " + skin.looks.find_key(look)
	elif look is LevelmillVariedLook:
		summary = "From a folder"
	else:
		_describe(look)


func _describe(look: LevelmillLook) -> void:
	if look is LevelmillAutotileLook:
		_describe_autotile(look)
	elif look is LevelmillTerrainLook:
		_describe_terrain(look.terrain)
	elif look is LevelmillTileLook:
		_describe_tiles(look)
	elif look is LevelmillSceneLook:
		summary = look.scene.resource_path.get_file() if look.scene else "No scene"
		icon = _editor_icon("PackedScene")
	elif look is LevelmillSpriteLook:
		summary = look.texture.resource_path.get_file() if look.texture else "Picture"
		icon = look.texture
	elif look is LevelmillVariedLook:
		summary = "%d variants" % look.variants.size()
	else:
		summary = "Nothing" if look.get_script() == LevelmillLook else "Your own look"
	if state != _State.BROKEN and look.get("face"):
		summary += ", with a face"


func _describe_terrain(terrain: String) -> void:
	var id := _Choices.find_terrain(_tile_set, terrain)
	summary = terrain
	for choice in _terrains:
		if _Choices.find_terrain(_tile_set, choice.value) == id:
			summary = choice.title
			icon = choice.icon
	if not icon:
		_break("no such terrain" if id.x < 0 else "on no tile")


func _describe_autotile(look: LevelmillAutotileLook) -> void:
	var blocks := _AtlasBlocks.new([look], _TilePictures.new(_tile_set))
	summary = "Autotile at %s" % look.corner
	if blocks.faults:
		_break("no such block")
	else:
		icon = _Choices.tile_icon(_tile_set, blocks.get_fullest_tile(look))


func _describe_tiles(look: LevelmillTileLook) -> void:
	var icons := look.atlas_coords.map(
		func(coords: Vector2i) -> Texture2D:
			return _Choices.tile_icon(_tile_set, _Choices.tile_key(look.source_id, coords, 0))
	)
	summary = "Tile %s" % look.atlas_coords[0] if icons.size() == 1 else "%d tiles" % icons.size()
	if icons.is_empty() or null in icons:
		_break("not in the TileSet")
	else:
		icon = icons[0]
