extends RefCounted
## The scene that is being edited, saved or not, as the call `check` takes it.

const _EditedLevel := preload("../../runtime/baked/edited_level.gd")
const _RoomFinder := preload("../../runtime/rooms/room_finder.gd")
const _RoomGrid := preload("../../runtime/rooms/room_grid.gd")
const _RoomReader := preload("../../runtime/rooms/room_reader.gd")
const _ScriptlessScene := preload("../../runtime/rooms/scriptless_scene.gd")
const _Stored := preload("../../runtime/baked/stored.gd")

## The call's `rooms`, or for a baked level its `level`. Empty if the scene has nothing to check.
var args := {}
## By the name of each level in it, from its cells to the viewport's canvas.
var grids: Dictionary[String, Transform2D] = {}


func _init(root: Node) -> void:
	for node: Node in [root] + root.find_children("*", "Node2D"):
		var baked := _EditedLevel.new(node) if node.has_meta(_Stored.LEVEL) else null
		if baked and baked.level.is_side_view():
			args.level = baked.level.packed
			grids[baked.level.recipe] = node.global_transform * baked.get_level_grid()
			return
	var packed := PackedScene.new()
	var scriptless := _ScriptlessScene.new()
	var copy := scriptless.build(packed) if packed.pack(root) == OK else null
	if not copy:
		return
	var path := root.scene_file_path if root.scene_file_path else "res://%s.tscn" % root.name
	var tiled := _RoomFinder.rooms_in(copy)
	for room in tiled if tiled else _RoomFinder.untiled_in(copy):
		var described := _RoomReader.new(room, scriptless).describe(path, copy)
		var shown := root.get_node_or_null(copy.get_path_to(room)) as CanvasItem
		var placed := shown.get_global_transform() if shown else Transform2D.IDENTITY
		args.get_or_add("rooms", []).append(JSON.parse_string(JSON.stringify(described)))
		grids[described.name] = placed * _RoomGrid.new(room).transform
	copy.free()
