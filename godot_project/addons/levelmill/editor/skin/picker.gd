@tool
extends "name_picker.gd"
## Chooses the look of one name in a 2D skin.

const _Names := preload("names.gd")

const NOT_2D := "The root of %s is no Node2D, so it can't stand in a level."

var look: LevelmillLook:
	get:
		return _Edits.entry_for(skin, look_name)

var _names: _Names


func set_up(model: Node) -> void:
	super(model)
	%Terrains.picked.connect(_pick_terrain)
	%Tiles.picked.connect(_pick_tiles)
	%Autotiles.picked.connect(
		func(values: Dictionary) -> void: set_look(LevelmillAutotileLook, values)
	)
	%Autotiles.refused.connect(_refuse)
	%Autotiles.visibility_changed.connect(_on_tab_changed)
	%Scenes.picked.connect(_pick_scene)
	%Pictures.picked.connect(_pick_picture)
	%Nothing.pressed.connect(func() -> void: edits.map(skin, look_name, LevelmillLook.new()))


func open(edited: LevelmillSkin, chosen: String, names: _Names, beside: Control) -> void:
	skin = edited
	look_name = chosen
	_names = names
	var tile_set := edited.tile_set if edited.tile_set else TileSet.new()
	var terrains := _Choices.terrains(tile_set)
	var is_entity := look_name in names.entities
	%Title.text = look_name
	%Filter.text = ""
	%WallOptions.begin()
	%Terrains.offer(terrains)
	%Tiles.offer(_Choices.tiles(tile_set))
	%Autotiles.offer(tile_set)
	%Scenes.offer(_files_of(&"PackedScene"))
	%Pictures.offer(_files_of(&"Texture2D"))
	%Lists.set_tab_hidden(%Terrains.get_index(), is_entity)
	%Lists.set_tab_hidden(%Autotiles.get_index(), is_entity)
	(%Tiles if is_entity or terrains.is_empty() else %Terrains).show()
	_fill()
	for list: _ChoiceList in _get_lists():
		if list.is_anything_selected():
			list.show()
	if look is LevelmillAutotileLook:
		%Autotiles.show()
	_open_beside(beside)


func follow() -> void:
	var tiles := []
	for coords: Vector2i in look.atlas_coords if look is LevelmillTileLook else []:
		tiles.append(_Choices.tile_key(look.source_id, coords, look.alternative))
	%Tiles.mark(tiles)
	%Terrains.mark([look.terrain] if look is LevelmillTerrainLook else [])
	%Autotiles.mark(look as LevelmillAutotileLook)
	%Scenes.mark(_path_in(&"scene"))
	%Pictures.mark(_path_in(&"texture"))
	%Automatic.set_pressed_no_signal(not look)
	%Nothing.set_pressed_no_signal(look and look.get_script() == LevelmillLook)
	%Fault.hide()
	%WallOptions.follow(look_name not in _names.entities)
	%PropOptions.follow(look if look_name in _names.entities else null)
	%Options.show_for(self, _names)
	if %Autotiles.visible:
		%WallOptions.hide()
		%Advice.text = "Click the top left tile of a block."


## Maps the name to a look of this class with these values. Its other settings are kept.
func set_look(type: Script, values: Dictionary) -> void:
	var next: LevelmillLook = look.duplicate() if look and look.get_script() == type else type.new()
	for property: String in ["underlay", "size", "used_from", "face"] if look else []:
		if property in look:
			next.set(property, look.get(property))
	for property: String in values:
		next.set(property, values[property])
	edits.map(skin, look_name, next)


func _on_tab_changed() -> void:
	%Filter.editable = not %Autotiles.visible  # an atlas has nothing to filter
	if visible:
		follow()


func _pick_terrain(values: Array) -> void:
	if %WallOptions.part:
		%WallOptions.take_terrain(values[0])
	else:
		set_look(LevelmillTerrainLook, {"terrain": values[0]})


## A look's tiles share a source and an alternative, so those of the last click count.
func _pick_tiles(keys: Array) -> void:
	if %WallOptions.part:
		%WallOptions.take_tiles(keys)
		return
	if keys.is_empty():
		edits.map(skin, look_name, null)
		return
	var first: Vector4i = keys[0]
	var coords: Array[Vector2i] = []
	for key: Vector4i in keys:
		if key.x == first.x and key.w == first.w:
			coords.append(Vector2i(key.y, key.z))
	coords.sort()
	set_look(
		LevelmillTileLook, {"source_id": first.x, "atlas_coords": coords, "alternative": first.w}
	)


func _pick_scene(paths: Array) -> void:
	var scene := load(paths[0]) as PackedScene
	if scene and _has_root(scene, &"Node2D"):
		set_look(LevelmillSceneLook, {"scene": scene})
	else:
		_refuse((NOT_2D if scene else "Godot can't load %s.") % paths[0].get_file())


func _get_lists() -> Array[_ChoiceList]:
	return [%Terrains, %Tiles, %Scenes, %Pictures]


func _pick_picture(paths: Array) -> void:
	set_look(LevelmillSpriteLook, {"texture": load(paths[0])})


func _path_in(property: StringName) -> Array:
	return [look.get(property).resource_path] if look and look.get(property) else []


static func _files_of(type: StringName) -> Array[_Choices._Choice]:
	var found: Array[_Choices._Choice] = []
	for path in _ProjectFiles.of_type(type):
		found.append(_Choices._Choice.new(path, path.trim_prefix("res://")))
	return found
