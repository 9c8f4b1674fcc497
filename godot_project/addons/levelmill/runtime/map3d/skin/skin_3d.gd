@tool
class_name LevelmillSkin3D
extends Resource
## Maps a level's names to your meshes, scenes and MeshLibrary items.
##
## A name takes its entry in [member looks], or else the file or item of the same name. Failing
## those, `wall.brick` tries `wall`. What is left is drawn as the add-on's block-out.

## The side of a cell. A door is one cell wide.
@export_range(0.25, 8.0, 0.05, "or_greater", "suffix:m") var cell_size := 1.25
## From one storey's floor to the next one's.
@export_range(0.25, 12.0, 0.05, "or_greater", "suffix:m") var wall_height := 3.0
## By the name of a cell, or the kind of a door, object or actor: a scene, a mesh, the name of an
## item of [member mesh_library], a [LevelmillLook3D], or an array of these to choose from.
## A wall's other pieces are `wall/corner`, `wall/tee` and so on.
@export var looks: Dictionary[String, Variant] = {}
## Its items need no entry in [member looks] if they have the level's names.
@export var mesh_library: MeshLibrary
## Folders of scenes and meshes that need no entry in [member looks], such as `chair.glb`.
@export_dir var look_folders: Array[String] = []
## Covers what is indoors with the look `ceiling`. What lies under another storey always has it.
@export var ceilings := false
## As [member LevelmillSkin.items].
@export var items: Dictionary[String, Variant] = {}
## Kinds whose variant is the same throughout a room.
@export var matching_kinds := PackedStringArray(["chair", "armchair", "couch", "single_bed"])
## Walls hide what is behind them, once the project has occlusion culling on.
@export var occluders := true

@export_group("Physics")
## The physics layers of floors, walls, stairs, blocking objects and doors.
@export_flags_3d_physics var collision_layer := 1
## Those of the unseen barriers over water, chasms and low walls, and at the level's edge. Give them
## a layer of their own for shots to pass, or none for bodies to pass too.
@export_flags_3d_physics var barrier_layer := 1
## The bodies whose entering and leaving of rooms and areas is signalled.
@export_flags_3d_physics var sensor_mask := 0xFFFFFFFF

@export_group("Navigation")
## Those of the map's navigation region. An agent must share one of them.
@export_flags_3d_navigation var navigation_layers := 1
## How far the navigation region keeps from walls at least. A wide body gets more.
@export_range(0.1, 2.0, 0.01, "or_greater", "suffix:cells") var agent_radius := 0.4

var _warned: Dictionary[String, bool] = {}


## As [method LevelmillSkin.warn_once]. For the add-on's own use.
func warn_once(message: String, topic := message) -> void:
	if not _warned.has(topic):
		_warned[topic] = true
		push_warning("levelmill: " + message)
