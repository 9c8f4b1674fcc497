extends RefCounted
## A skin made ready for one level: which look and which brush each name has.

const _AtlasBlocks := preload("atlas_blocks.gd")
const _BorrowedLook := preload("borrowed_look.gd")
const _Brush := preload("brush.gd")
const _BrushMaker := preload("brush_maker.gd")
const _Packer := preload("../msgpack/packer.gd")
const _Placeholder := preload("placeholder.gd")
const _LookFolder := preload("look_folder.gd")
const _Steps := preload("../steps.gd")
const _TileComposer := preload("tile_composer.gd")
const _TilePictures := preload("tile_pictures.gd")
const _TileSetReader := preload("tile_set_reader.gd")
const _WallParts := preload("wall_parts.gd")

## Brush numbers.
const EMPTY := 0
const PLACEHOLDER := 1
const FIRST_LOOK := 2
const SECRET_DOOR := "res://addons/levelmill/runtime/default_skin/play/door.secret.tscn"
## In cells. Art whose edges lie this deep in its tiles is made for a dual grid.
const DUAL_INSET := 0.3

var skin: LevelmillSkin
var reader: _TileSetReader
## The skin as Python takes it.
var packed: PackedByteArray
## What is wrong with the looks, a line for each.
var fault := ""
var brushes: Array[_Brush] = []
## The names that got a placeholder.
var unmapped := PackedStringArray()
## The brush of Better Terrain's decorations, or EMPTY.
var decoration := EMPTY
var pictures: _TilePictures
var composer: _TileComposer
## Set once it is prepared, if a world's chunks all use it. Look-ups are then cached.
var is_shared := false
var y_sort: bool

## Has the TileSet and the looks.
var _art: LevelmillSkin
var _names := PackedStringArray()
var _looks: Array[LevelmillLook] = []
var _secret_door := LevelmillSceneLook.new()
var _placeholder_tiles: TileSet
## By the brush of each look that has a face or a border.
var _wall_parts: Dictionary[int, _WallParts] = {}
var _blocks: _AtlasBlocks
var _dual_sets := PackedInt32Array()
var _brush_of_name: Dictionary[String, int] = {}
var _is_dual: Dictionary[int, bool] = {}


func _init(from: LevelmillSkin, level: LevelmillLevel = null) -> void:
	var is_side_view := level and level.is_side_view()
	skin = from
	_art = from.get_side_view_art() if is_side_view else from
	y_sort = from.y_sort and not is_side_view
	_secret_door.scene = load(SECRET_DOOR)
	reader = _TileSetReader.new(_art.tile_set)
	if not reader.fault:
		pictures = _TilePictures.new(reader.tile_set)
		composer = _TileComposer.new(pictures, reader)
		_blocks = _AtlasBlocks.new(_art.looks.values(), pictures)


## Reads the whole TileSet. Runs on a thread.
func prepare(steps := _Steps.new()) -> void:
	var description := {"tile_set": reader.describe()}
	steps.add(_add_looks)
	steps.add(_describe_looks.bind(description, steps))


func _add_looks() -> void:
	var own := looks_of(_art)
	for each in own:
		_add(each, own[each])
	for terrain in reader.usable_terrains:
		var look := LevelmillTerrainLook.new()
		look.terrain = terrain
		_add(terrain, look)
	_add("door.secret", _secret_door)  # or it would get the look of `door`, and be no secret
	_borrow_from(_art.fallback)
	_add("archway", LevelmillLook.new())  # a passage with no door needs no art


func _describe_looks(description: Dictionary, steps: _Steps) -> void:
	var looks: Array[Dictionary] = []
	var faults := PackedStringArray()
	var blocks := _blocks.describe(description.tile_set, reader)
	for index in _looks.size():
		looks.append(_looks[index].describe().merged({"name": _names[index]}))
		if blocks.has(_looks[index]):
			looks[-1].terrain = blocks[_looks[index]]
		elif _blocks.faults.has(_looks[index]):
			faults.append("The look of '%s': %s" % [_names[index], _blocks.faults[_looks[index]]])
			looks[-1].erase("terrain")
	faults += _add_wall_parts(looks)
	if reader.decoration:
		decoration = FIRST_LOOK + looks.size()
		looks.append({"name": "decoration of empty cells", "terrain": reader.decoration})
	description.looks = looks
	steps.add(_make_brushes.bind(description, faults))


func _make_brushes(description: Dictionary, faults: PackedStringArray) -> void:
	var now := _Packer.new().pack(description)
	if now != packed or fault or faults:
		var maker := _BrushMaker.new(description)
		packed = now
		brushes = maker.brushes
		_dual_sets = maker.dual_sets
		fault = "\n".join(faults + maker.faults)


## Saves compiling the brushes again, if the skin turns out to be as it was for the last level.
func inherit_from(earlier: RefCounted) -> void:
	packed = earlier.packed
	brushes = earlier.brushes
	_dual_sets = earlier._dual_sets
	fault = earlier.fault


func get_names() -> PackedStringArray:
	return _names


func brush_of(level_name: String) -> int:
	if level_name.is_empty():
		return EMPTY
	if _brush_of_name.has(level_name):
		return _brush_of_name[level_name]
	var wanted := key_of(level_name)
	while wanted and wanted not in _names:
		wanted = wanted.left(maxi(wanted.rfind("."), 0))
	var brush := FIRST_LOOK + _names.find(wanted) if wanted else PLACEHOLDER
	if is_shared:
		_brush_of_name[level_name] = brush
	return brush


## Null if the name has none.
func look_of(level_name: String) -> LevelmillLook:
	return look_of_brush(brush_of(level_name))


func look_of_brush(brush: int) -> LevelmillLook:
	var index := brush - FIRST_LOOK
	return _looks[index] if index >= 0 and index < _looks.size() else null


## Whether it is a terrain that Godot's own painter can paint.
func is_godots_own(brush: int) -> bool:
	var terrain_set := brushes[brush].terrain_set
	return terrain_set < reader.tile_set.get_terrain_sets_count() and terrain_set not in _dual_sets


## This and the next may read pixels, so they belong on the main thread.
func is_made_for_dual_grid(brush: int) -> bool:
	if not _is_dual.has(brush):
		var insets := 0.0
		for side: int in [0, 2, 4, 6] if _blocks.has_every_corner(look_of_brush(brush)) else []:
			insets += composer.inset_of(brushes[brush], 0, side)
		_is_dual[brush] = brushes[brush].terrain_set in _dual_sets or insets / 4 >= DUAL_INSET
	return _is_dual[brush] and not _wall_parts.has(brush)


func has_see_through_edges(brush: int) -> bool:
	var drawn := brushes[brush]
	return drawn.has_edges and pictures.is_see_through(drawn.tile_for(0, drawn.toward[EMPTY]))


## Null unless the brush's look has a face or a border.
func wall_parts_of(brush: int) -> _WallParts:
	return _wall_parts.get(brush)


## The style of a drawn layer. `ground_top` without one of its own follows `ground`.
func style_of(layer: String) -> LevelmillLayerStyle:
	var style: LevelmillLayerStyle = skin.layers.get(
		layer, skin.layers.get(layer.trim_suffix("_top"))
	)
	return style if style else LevelmillLayerStyle.new()


func placeholder_tiles() -> TileSet:
	if not _placeholder_tiles:
		_placeholder_tiles = _Placeholder.tile_set_like(reader.tile_set)
	return _placeholder_tiles


## Warns once for each name, however many levels use this skin.
func note_unmapped(level_name: String, advice := "Map it in the dock's Skin tab.") -> void:
	if level_name not in unmapped:
		unmapped.append(level_name)
		skin.warn_once(
			"The skin can't draw '%s', so it gets a placeholder. %s" % [level_name, advice]
		)


## Appends them to the described looks, and returns a line for each look that is wrong.
func _add_wall_parts(looks: Array[Dictionary]) -> PackedStringArray:
	var faults := PackedStringArray()
	for index in _looks.size():
		var parts := _WallParts.new(_names[index], _looks[index])
		if parts.fault:
			faults.append(parts.fault)
		elif parts.described:
			parts.first_brush = FIRST_LOOK + looks.size()
			looks.append_array(parts.described)
			_wall_parts[FIRST_LOOK + index] = parts
		if parts.face_rows == 0 and looks[index].get("joins"):
			# What runs on into a wall runs on into its face.
			var joins := Array(looks[index].joins)
			var faces := joins.map(func(each: String) -> String: return parts.FACE_PREFIX + each)
			looks[index].joins = joins + faces
	return faults


## Tiles can't be borrowed, since they belong to the other skin's TileSet.
func _borrow_from(lender: LevelmillSkin) -> void:
	if not lender:
		return
	var their_cell: float = (
		lender.tile_set.tile_size.x if lender.tile_set else reader.grid.x.length()
	)
	var theirs := looks_of(lender)
	theirs.erase("sky")  # it would hide the game's own
	for each in theirs:
		if theirs[each].is_made_of_nodes():
			_add(each, _BorrowedLook.new(theirs[each], reader.grid.x.length() / their_cell))
		elif theirs[each].get_script() == LevelmillLook:
			_add(each, theirs[each])


## An entry in `looks` wins over any folder, and a later folder over an earlier one.
static func looks_of(from: LevelmillSkin) -> Dictionary[String, LevelmillLook]:
	var found: Dictionary[String, LevelmillLook] = {}
	for folder in from.look_folders:
		var files := _LookFolder.looks_in(folder)
		if files.is_empty():
			from.warn_once("The skin's look folder %s holds no pictures or scenes." % folder)
		for each in files:
			found[key_of(each)] = files[each]
	for each in from.looks:
		if from.looks[each]:
			found[key_of(each)] = from.looks[each]
	return found


static func key_of(look_name: String) -> String:
	return look_name.strip_edges().to_lower().replace(" ", "_").replace("-", "_")


func _add(look_name: String, look: LevelmillLook) -> void:
	var key := key_of(look_name)
	if look and key not in _names:
		_names.append(key)
		_looks.append(look)
