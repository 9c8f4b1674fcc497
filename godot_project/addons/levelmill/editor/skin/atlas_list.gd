@tool
extends VBoxContainer
## The picker's atlases as pictures. A click on a block's top left tile autotiles with that block.

## With the values for a [LevelmillAutotileLook].
signal picked(values: Dictionary)
signal refused(why: String)

const _AtlasLayouts := preload("../../runtime/skin/atlas_layouts.gd")
const _LayoutDetector := preload("../../runtime/skin/layout_detector.gd")
const _TilePictures := preload("../../runtime/skin/tile_pictures.gd")

const DETECTED := "From the pictures"
const NO_LAYOUT := "No known layout begins there. Try another tile, or choose one."
## On the screen, in pixels.
const TILE_SIDE := 32.0

var _tile_set: TileSet
var _look: LevelmillAutotileLook


func set_up(_model: Node) -> void:
	for title: String in [DETECTED] + _AtlasLayouts.LAYOUTS.keys():
		%Layout.add_item(title)
	%Layout.item_selected.connect(_on_layout_selected)


func offer(tile_set: TileSet) -> void:
	_tile_set = tile_set
	%Layout.select(0)
	for view in %Atlases.get_children():
		view.free()
	for index in tile_set.get_source_count():
		var source_id := tile_set.get_source_id(index)
		var atlas := tile_set.get_source(source_id) as TileSetAtlasSource
		if atlas and atlas.texture:
			_add_view(atlas, source_id)


## Outlines the look's block. [param look] may be null.
func mark(look: LevelmillAutotileLook) -> void:
	_look = look
	var is_told: bool = look and look.layout and %Layout.selected == 0
	%Layout.set_item_text(0, "%s: %s" % [DETECTED, look.layout] if is_told else DETECTED)
	%Atlases.propagate_call("queue_redraw")


func _add_view(atlas: TileSetAtlasSource, source_id: int) -> void:
	var view := TextureRect.new()
	var zoom := TILE_SIDE * EditorInterface.get_editor_scale() / atlas.texture_region_size.x
	view.name = "Source%d" % source_id
	view.tooltip_text = "Source %d" % source_id
	view.texture = atlas.texture
	view.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	view.custom_minimum_size = atlas.texture.get_size() * zoom
	view.size_flags_horizontal = SIZE_SHRINK_BEGIN
	var pitch := Vector2(atlas.texture_region_size + atlas.separation) * zoom
	var to_view := Transform2D(0, pitch, 0, atlas.margins * zoom)
	view.draw.connect(_draw_grid.bind(view, source_id, to_view))
	view.gui_input.connect(_on_input.bind(source_id, to_view))
	%Atlases.add_child(view)


func _draw_grid(view: Control, source_id: int, to_view: Transform2D) -> void:
	var atlas := _tile_set.get_source(source_id)
	for index in atlas.get_tiles_count():
		view.draw_rect(
			to_view * Rect2(atlas.get_tile_id(index), Vector2.ONE), Color(0, 0, 0, 0.2), false
		)
	if _look and _look.source_id == source_id and _AtlasLayouts.LAYOUTS.has(_look.layout):
		var accent := get_theme_color("accent_color", "Editor")
		for place: Vector2i in _AtlasLayouts.places_in(_look.layout).values():
			view.draw_rect(to_view * Rect2(_look.corner + place, Vector2.ONE), accent, false, 2)


func _on_input(event: InputEvent, source_id: int, to_view: Transform2D) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		_choose(source_id, Vector2i(to_view.affine_inverse() * event.position))


func _on_layout_selected(_index: int) -> void:
	if _look:
		_choose(_look.source_id, _look.corner)


func _choose(source_id: int, corner: Vector2i) -> void:
	var layout: String = %Layout.get_item_text(%Layout.selected)
	if %Layout.selected == 0:
		var detector := _LayoutDetector.new(_TilePictures.new(_tile_set), source_id, corner)
		layout = detector.layout
		corner = detector.corner
	if layout:
		picked.emit({"source_id": source_id, "corner": corner, "layout": layout})
	else:
		refused.emit(NO_LAYOUT)
