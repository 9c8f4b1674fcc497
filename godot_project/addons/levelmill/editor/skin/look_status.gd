extends RefCounted
## How one name is drawn just now, in a few words and a picture.

enum _State { OWN, AUTOMATIC, UNMAPPED, BROKEN }

const _BorrowedLook := preload("../../runtime/skin/borrowed_look.gd")
const _Choices := preload("choices.gd")
const _Drawing := preload("../preview/drawing.gd")
const _Edits := preload("edits.gd")
const _Names := preload("names.gd")

var state := _State.OWN
var words := ""
var icon: Texture2D

var _tile_set: TileSet
var _terrains: Array[_Choices._Choice]


## [param drawing] is null while the skin can't draw at all.
func _init(
	look_name: String, skin: LevelmillSkin, drawing: _Drawing, terrains: Array[_Choices._Choice]
) -> void:
	_tile_set = skin.tile_set if skin.tile_set else TileSet.new()
	_terrains = terrains
	var own := _Edits.entry_for(skin, look_name)
	var unmapped := Array(drawing.get_unmapped_names()) if drawing else []
	if own:
		_describe(own)
		if state == _State.OWN and look_name in unmapped:
			_break("can't draw this")
	elif unmapped.any(_Names.refines.bind(look_name)):
		state = _State.UNMAPPED
		words = "Unmapped"
		icon = _editor_icon("StatusWarning")
	else:
		_describe_automatic(drawing.stage.palette.look_of(look_name) if drawing else null, skin)
		state = _State.AUTOMATIC


func _describe_automatic(look: LevelmillLook, skin: LevelmillSkin) -> void:
	if not look:
		words = "Automatic"
	elif look is _BorrowedLook:
		words = "Borrowed"
	elif look in skin.looks.values():
		_describe(look)
		words = "As " + skin.looks.find_key(look)
	elif look is LevelmillVariedLook:
		words = "From a folder"
	else:
		_describe(look)


func _describe(look: LevelmillLook) -> void:
	if look is LevelmillTerrainLook:
		_describe_terrain(look.terrain)
	elif look is LevelmillTileLook:
		_describe_tiles(look)
	elif look is LevelmillSceneLook:
		words = look.scene.resource_path.get_file() if look.scene else "No scene"
		icon = _editor_icon("PackedScene")
	elif look is LevelmillSpriteLook:
		words = look.texture.resource_path.get_file() if look.texture else "Picture"
		icon = look.texture
	elif look is LevelmillVariedLook:
		words = "%d variants" % look.variants.size()
	else:
		words = "Nothing" if look.get_script() == LevelmillLook else "Your own look"


func _describe_terrain(terrain: String) -> void:
	var place := _Choices.find_terrain(_tile_set, terrain)
	words = terrain
	for choice in _terrains:
		if _Choices.find_terrain(_tile_set, choice.value) == place:
			words = choice.title
			icon = choice.icon
	if not icon:
		_break("no such terrain" if place.x < 0 else "on no tile")


func _describe_tiles(look: LevelmillTileLook) -> void:
	var icons := look.atlas_coords.map(
		func(coords: Vector2i) -> Texture2D:
			return _Choices.tile_icon(_tile_set, _Choices.tile_key(look.source_id, coords, 0))
	)
	words = "Tile %s" % look.atlas_coords[0] if icons.size() == 1 else "%d tiles" % icons.size()
	if icons.is_empty() or null in icons:
		_break("not in the TileSet")
	else:
		icon = icons[0]


func _break(why: String) -> void:
	state = _State.BROKEN
	words += ": " + why
	icon = _editor_icon("StatusError")


static func _editor_icon(icon_name: String) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(icon_name, "EditorIcons")
