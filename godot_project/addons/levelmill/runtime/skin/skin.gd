@tool
class_name LevelmillSkin
extends Resource
## Maps a level's names to your terrains, tiles, sprites and scenes.
##
## A name takes its entry in [member looks], or else the picture or terrain of the same name.
## Failing those, `wall.brick` tries `wall`. What is left gets a placeholder and one warning.

enum Collision {
	LEVEL,  ## The cells that the level was proved solid in. Works with any TileSet.
	TILES,  ## The TileSet's own physics polygons. A blocking object with no body gets whole cells.
	NONE,  ## No walls or objects stop bodies, for a game that builds its own collision.
}

const _Needs := preload("needs.gd")

const DEFAULT_PATH := "res://addons/levelmill/runtime/default_skin/default_skin.tres"
const _SIDE_VIEW_PATH := "res://addons/levelmill/runtime/default_skin/side_view/skin.tres"

## Square or isometric.
@export var tile_set: TileSet
## By the name of a cell, or the kind of a door, object or actor. `exit` marks the exit.
@export var looks: Dictionary[String, LevelmillLook] = {}
## What your game has in place of items and gifts, for [member LevelmillSceneLook.properties]: a
## resource, the name in an enum, or any value. A name without an entry tries its category (`key`
## for any key), and then `default`. Null leaves an item out.
@export var items: Dictionary[String, Variant] = {}
## Folders of pictures that need no entry in [member looks]: `couch.png` faces south, and
## `couch-north.png`, `couch-east.png` and `couch-west.png` the other ways. `couch-2.png` and
## `couch-2-east.png` are a variant. A scene, such as `key.tscn`, works too.
@export_dir var look_folders: Array[String] = []
## The sheets for actors that have a look and no entry above. With none, the add-on's own is used.
@export var wardrobe: LevelmillWardrobe
## Lends its sprites and scenes, scaled to fit, for the names that this skin lacks. Set it to the
## add-on's default_skin.tres to have doors and furniture before you have drawn your own.
@export var fallback: LevelmillSkin
## Kinds whose variant is the same throughout a room, as the chairs around a table should be.
@export var matching_kinds := PackedStringArray(["chair", "armchair", "couch", "single_bed"])
## By the name of a level layer, such as `ground` or `walls`, or of a layer of painted rooms.
@export var layers: Dictionary[String, LevelmillLayerStyle] = {}

@export_group("Drawing")
## Sorts doors, objects, actors and the map's own children by their height on the screen.
## A side-view level is never sorted.
@export var y_sort := true
## Draws with nearest-neighbour filtering.
@export var pixel_art := false
## How far a level's `outside` is drawn beyond its edge. With 0, it is half of the project's
## window, which is enough unless a camera zooms out.
@export_range(0, 256, 1, "suffix:cells") var outside_margin := 0

@export_group("Physics")
## What stops bodies.
@export var collision := Collision.LEVEL
## The physics layers of walls, blocking objects and doors.
@export_flags_2d_physics var collision_layer := 1
## How far the collision of walls and objects is drawn in, so that a body exactly as wide as a
## passage gets through. With 0 it fills whole cells, and a TileSet's own is left as it is.
@export_range(0.0, 0.1, 0.0025, "suffix:cells") var clearance := 0.0625
## Keeps bodies from walking off the level, as they could through a front door.
@export var closed_edges := true
## The bodies whose entering and leaving of rooms and areas is signalled.
@export_flags_2d_physics var sensor_mask := 0xFFFFFFFF

@export_group("Navigation")
## Those of the map's navigation region. An agent must share one of them.
@export_flags_2d_navigation var navigation_layers := 1
## How far the navigation region keeps from walls at least. A wide body gets more.
@export_range(0.1, 2.0, 0.01, "or_greater", "suffix:cells") var agent_radius := 0.4

var _warned: Dictionary[String, bool] = {}


## The add-on's own skin. Duplicate it before you change it.
static func get_default() -> LevelmillSkin:
	return load(DEFAULT_PATH)


## The parameters that make any level recipe fit this skin's art, as in
## [code]Levelmill.generate("depths", 7, skin.get_params())[/code]: `wall_height`, `wall_width`,
## `door_width`, `props`, `outside` and `terrains`, each only if it is needed. With
## [param omit_missing], `omit` leaves out the ornaments and furniture that the skin has no art for.
## Borrowing the add-on's does not count.
func get_params(omit_missing := true) -> Dictionary:
	var needs := _Needs.new(self)
	var params := needs.get_fitting_params()
	var missing := needs.get_kinds_without_art() if omit_missing else []
	return params.merged({"omit": missing} if missing else {})


## A copy in which these names are shown by scenes of your own, as in `{"enemy": my_scene}`.
func with_scenes(scenes: Dictionary[String, PackedScene]) -> LevelmillSkin:
	var copy: LevelmillSkin = duplicate()
	copy.looks = looks.duplicate()
	for look_name in scenes:
		var look := LevelmillSceneLook.new()
		look.scene = scenes[look_name]
		copy.looks[look_name] = look
	return copy


## None in side-view rooms, where a ledge must end where it is drawn. For the add-on's own use.
func get_clearance_in(level: LevelmillLevel) -> float:
	return clearance if level.is_top_down() else 0.0


## Its art, with the add-on's own seen from the side. For the add-on's own use.
func get_side_view_art() -> LevelmillSkin:
	var ours: LevelmillSkin = load(_SIDE_VIEW_PATH)
	var art := LevelmillSkin.new()
	art._warned = _warned
	art.tile_set = tile_set
	art.looks = looks
	art.look_folders = look_folders
	art.fallback = ours if fallback and fallback.resource_path == DEFAULT_PATH else fallback
	var own := looks.keys().filter(
		func(each: String) -> bool: return looks[each] and not _is_ours(looks[each].resource_path)
	)
	var names_tiles := own.any(
		func(each: String) -> bool: return not looks[each].describe().is_empty()
	)
	if (
		tile_set
		and _is_ours(tile_set.resource_path)
		and tile_set != ours.tile_set
		and not names_tiles
	):
		art.tile_set = ours.tile_set
		art.looks = ours.looks.duplicate()
		for each: String in own:
			art.looks[each] = looks[each]
		art.look_folders = (
			ours.look_folders
			+ look_folders.filter(func(folder: String) -> bool: return not _is_ours(folder))
		)
	return art


## Logs a warning about this skin, unless it was logged before. [param topic] tells warnings apart.
## For the add-on's own use.
func warn_once(message: String, topic := message) -> void:
	if not _warned.has(topic):
		_warned[topic] = true
		push_warning("levelmill: " + message)


static func _is_ours(path: String) -> bool:
	return path.begins_with(DEFAULT_PATH.get_base_dir())
