extends "map_case.gd"
## Bakes levels with the dock's baker, edits their scenes and opens them. Given: `folder`.

const EditorMap := preload("res://addons/levelmill/editor/preview/editor_map.gd")
const LevelBuilder := preload("res://addons/levelmill/editor/bake/level_builder.gd")


## Outside the tree, as in the editor, where it gets no map.
func bake(level: LevelmillLevel, skin: LevelmillSkin = null) -> Node2D:
	var drawn := EditorMap.new()
	drawn.draw_now(level, skin)
	same(str(drawn.error), "<null>", "drawing")
	var scene := LevelBuilder.new(drawn).build()
	drawn.free()
	return scene


## Uses the scene up, and returns its file.
func save(scene: Node, label: String) -> String:
	var path: String = given.folder.path_join(label + ".tscn")
	var packed := PackedScene.new()
	scene.propagate_call("update_internals")
	packed.pack(scene)
	same(ResourceSaver.save(packed, path), OK, "saving")
	scene.free()
	return path


## [member map] is then its map.
func open(path: String) -> Node2D:
	var scene: Node2D = load(path).instantiate()
	add_child(scene)
	map = scene.find_child("LevelmillMap", true, false)
	await map.level_ready
	await physics_frames(3)
	return scene


## The first of its kind.
func thing(scene: Node, kind: String) -> Node2D:
	for node in scene.find_children("*", "Node2D"):
		if node.get_meta("kind", "") == kind and node.has_meta("levelmill_id"):
			return node
	return null
