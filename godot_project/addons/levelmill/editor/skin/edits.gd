extends RefCounted
## Every change to a 2D or 3D skin: each is one undoable action, and is saved at once.
##
## A look is replaced and never changed in place, so that undo only has to swap it back.

signal edited
signal saved(error: LevelmillError)

const _Palette := preload("../../runtime/skin/palette.gd")
const _ProjectFiles := preload("project_files.gd")

const LARGEST_PIXEL_ART := 48


## Whether it is the game's own. An update would overwrite the add-on's.
static func can_edit(skin: Resource) -> bool:
	return skin != null and not skin.resource_path.begins_with(_ProjectFiles.ADDON)


## The key under which the skin has, or would have, an entry for a name.
static func key_for(skin: Resource, look_name: String) -> String:
	for key: String in skin.looks:
		if _Palette.key_of(key) == _Palette.key_of(look_name):
			return key
	return look_name


static func entry_for(skin: Resource, look_name: String) -> Variant:
	return skin.looks.get(key_for(skin, look_name))


## A new skin in a new file, beside the one that [param address] names. Null if it can't be saved.
func create(tile_set: TileSet, address: String) -> LevelmillSkin:
	var own := LevelmillSkin.get_default()
	var skin := LevelmillSkin.new()
	var stem := _ProjectFiles.file_of(address).get_basename() + "_skin"
	if tile_set == own.tile_set:
		skin = own.duplicate(true)
		stem = "res://skin"
	else:
		skin.tile_set = tile_set
		skin.fallback = own
		if tile_set.get_physics_layers_count() > 0:  # the game's bodies collide with its own walls
			skin.collision_layer = maxi(tile_set.get_physics_layer_collision_layer(0), 1)
		skin.pixel_art = tile_set.tile_size.y <= LARGEST_PIXEL_ART
	return skin if save_new(skin, stem) else null


## [param stem] is a path with no extension. It overwrites no file.
func save_new(skin: Resource, stem: String) -> bool:
	var path := stem + ".tres"
	var number := 1
	while FileAccess.file_exists(path):
		number += 1
		path = "%s_%d.tres" % [stem, number]
	skin.take_over_path(path)
	return _save(skin)


## Null takes the entry away.
func map(skin: Resource, look_name: String, look: Variant) -> void:
	var looks: Dictionary = skin.looks.duplicate()
	if look:
		looks[key_for(skin, look_name)] = look
	elif not looks.erase(key_for(skin, look_name)):
		return
	change("Map " + look_name, skin, &"looks", looks)


func set_dual_grid(skin: LevelmillSkin, layers: PackedStringArray, is_on: bool) -> void:
	var styles := skin.layers.duplicate()
	for layer in layers:
		styles[layer] = (
			styles[layer].duplicate() if styles.get(layer) else LevelmillLayerStyle.new()
		)
		styles[layer].dual_grid = is_on
	change("Set Dual Grid", skin, &"layers", styles)


func change(action: String, skin: Resource, property: StringName, value: Variant) -> void:
	change_all(action, skin, {property: value})


## [param values] are by property.
func change_all(action: String, skin: Resource, values: Dictionary) -> void:
	var before := {}
	for property: StringName in values:
		before[property] = skin.get(property)
	var history := EditorInterface.get_editor_undo_redo()
	# Only a skin that is built into a scene leaves anything unsaved.
	history.create_action(action, UndoRedo.MERGE_DISABLE, skin, false, skin.is_built_in())
	history.force_fixed_history()
	history.add_do_method(self, "_apply", skin, values)
	history.add_undo_method(self, "_apply", skin, before)
	history.commit_action()


func _apply(skin: Resource, values: Dictionary) -> void:
	for property: StringName in values:
		skin.set(property, values[property])
	skin.notify_property_list_changed()
	if not skin.is_built_in():
		_save(skin)
	edited.emit()


func _save(skin: Resource) -> bool:
	# With paths in this file, looks that are edited in the Inspector are saved with it.
	var outcome := ResourceSaver.save(skin, "", ResourceSaver.FLAG_REPLACE_SUBRESOURCE_PATHS)
	if outcome == OK:
		EditorInterface.get_resource_filesystem().update_file(skin.resource_path)
		saved.emit(null)
	else:
		var message := "Can't save %s: %s." % [skin.resource_path, error_string(outcome)]
		saved.emit(LevelmillError.new("content", message))
	return outcome == OK
