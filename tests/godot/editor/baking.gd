extends "design_case.gd"
## Baking, and the preview's place outside the scene.

const WORLD := "res://world.tscn"


func add(node: Node, node_name: String, parent: Node) -> Node:
	node.name = node_name
	parent.add_child(node)
	node.owner = EditorInterface.get_edited_scene_root()
	return node


## A node with an exported variable that names another.
func add_quest(goal: Node) -> Node:
	write("res://quest.gd", "extends Node\n@export var goal: Node2D\n")
	var quest := add(Node.new(), "Quest", EditorInterface.get_edited_scene_root())
	quest.set_script(load("res://quest.gd"))
	quest.set("goal", goal)
	return quest


## Every node that a save would hold, in order.
func outline(scene: Node) -> Array:
	return scene.find_children("*").map(
		func(node: Node) -> Array:
			return [
				scene.get_path_to(node),
				node.owner == scene,
				node.get("transform"),
				hash(node.get("tile_map_data"))
			]
	)


## Each tile and picture below a node, with its place in the world.
func looks_below(top: Node) -> Array:
	var looks := []
	for node: Node2D in top.find_children("*", "Node2D", true, false):
		if node is Sprite2D:
			# A texture that is built into a skin is copied into the scene, under the same id.
			var picture: String = node.texture.resource_path.rsplit("::")[-1]
			var place := node.global_transform * PackedVector2Array([Vector2.ZERO, Vector2(9, 5)])
			looks.append(
				str([picture, node.frame, Vector2i(place[0].round()), Vector2i(place[1].round())])
			)
		for cell: Vector2i in node.get_used_cells() if node is TileMapLayer else []:
			looks.append(
				str([node.get_cell_atlas_coords(cell), node.to_global(node.map_to_local(cell))])
			)
	looks.sort()
	return looks


func check_looks(top: Node, wanted: Array, what: String) -> void:
	var found := looks_below(top)
	var new := found.filter(func(look: String) -> bool: return look not in wanted)
	var lost := wanted.filter(func(look: String) -> bool: return look not in found)
	check(
		found == wanted and found.size() > 200,
		(
			"%s: %d new, as %s; %d lost, as %s"
			% [what, new.size(), new.slice(0, 2), lost.size(), lost.slice(0, 2)]
		)
	)


func bake_and_save() -> void:
	await use_recipe("maze")
	await new_scene(WORLD)
	await bake()
	check("TileMapLayer" in await save_scene(), "the saved scene holds tiles")


func test_a_scene_that_inherits_its_level_names_the_scene_to_bake_in() -> void:
	await bake_and_save()
	EditorInterface.open_scene_from_path(WORLD, true)
	await frames(2)
	var heir := EditorInterface.get_edited_scene_root()
	var before := heir.find_children("*")
	remove_at_end("res://heir.tscn")
	for _unsaved_and_saved in 2:
		await bake()
		check(heir.find_children("*") == before, "its nodes stay")
		check("inherits its level from " + WORLD in messages(), messages())
		await save_scene("res://heir.tscn")


func test_a_preview_is_never_saved() -> void:
	var scene := await new_scene(WORLD)
	check(not model.preview.visible, "opening a scene puts the preview away")
	var bare := await save_scene()
	await click(part("Next"))
	await settle()
	check(model.preview.map.is_visible_in_tree(), "a change brings it back")
	same(await save_scene(), bare, "the scene's file")
	same(scene.get_child_count(true), 0, "nodes in the scene")
	await bake()
	var baked := await save_scene()
	await click(part("Next"))
	await settle()
	same(await save_scene(), baked, "the file of a baked level that the preview stands in for")


func test_a_bake_is_the_preview_and_one_action_that_survives_reopening() -> void:
	var scene := await new_scene(WORLD)
	var previewed := looks_below(model.preview.map)
	await bake()
	check_looks(scene, previewed, "baked")
	var nodes := outline(scene)
	EditorInterface.edit_node(scene.get_node("Level"))
	dock.bring_forward()
	await screenshot("baked")
	await undo()
	same(scene.get_child_count(), 0, "nodes after undo")
	await redo()
	check(outline(scene) == nodes, "redo brings every node back")
	await save_scene()
	EditorInterface.close_scene()
	await use_recipe("cave")
	scene = await open_scene(WORLD)
	check_looks(scene, previewed, "reopened")
	await click(part("LoadBaked"))
	await settle()
	same([model.level.recipe, part("LoadBaked").visible], ["house", false], "its settings")


func test_baking_again_leaves_the_designers_nodes_alone() -> void:
	var scene := await new_scene(WORLD)
	await bake()
	var level: Node2D = scene.get_node("Level")
	level.position = Vector2(100, 50)
	var last_thing := level.get_node("Things").get_child(-8)
	var mine: Array[Node] = [
		add(Sprite2D.new(), "Statue", level),
		add(PointLight2D.new(), "Lamp", level.get_node("Start")),
		add(Marker2D.new(), "Note", level.get_node("Rooms").get_child(-1)),
		add(last_thing.duplicate(), "MyCopy", last_thing.get_parent()),
		level.get_node("Things/Flat").get_child(0),
	]
	mine[-1].name = "KeptRug"
	mine.append(add(Node2D.new(), "Glow", mine[1]))
	var quest := add_quest(level.get_node("Start"))
	var where := func(node: Node2D) -> Array: return [scene.get_path_to(node), node.global_position]
	var places := mine.map(where)
	var before := outline(scene)
	await use_recipe("cave")
	same(model.preview.position, level.position, "the preview lies on the baked level")
	await bake()
	same(
		[level.get_meta("recipe"), scene.get_child_count()],
		["cave", 2],
		"the same node, baked anew"
	)
	same(mine.map(where), places, "the designer's nodes")
	same(level.get_node("Things").get_child_count(), 2, "things: no furniture is left")
	same(quest.get("goal"), level.get_node("Start"), "an exported node")
	var after := outline(scene)
	await undo()
	check(outline(scene) == before, "undo brings the first bake back")
	same(quest.get("goal"), level.get_node("Start"), "the exported node after undo")
	await redo()
	await save_scene()
	EditorInterface.close_scene()
	check(outline(await open_scene(WORLD)) == after, "all of it is saved")


## Of `given.scene`, which levelmill 0.1 baked and whose things have names such as `Chest0`.
func bake_an_old_scene_again() -> void:
	write(WORLD, FileAccess.get_file_as_string(given.scene))
	var scene := await open_scene(WORLD)
	var old := scene.find_child("Door3")
	var cells: Rect2i = old.get_meta("cells")
	var lamp := add(PointLight2D.new(), "Lamp", old)
	var quest := add_quest(old)
	await click(part("LoadBaked"))
	for params: Dictionary in [
		model.design.params, model.design.params.merged({"outside": "wall"})
	]:
		model.change("Set", {"params": params})
		await settle()
		await bake()
		var door := lamp.get_parent()
		check(door != old and door.name != old.name and door.name.begins_with("Door3_"), door.name)
		same([quest.get("goal"), door.get_meta("cells")], [door, cells], "what referred to it")
		same(scene.find_children("Door3*").size(), 1, "nothing is left of the old one")
		old = door


func test_baking_again_asks_before_it_discards_hand_edits() -> void:
	await use_recipe("depths")
	await new_scene(WORLD)
	await bake()
	await save_scene()
	EditorInterface.close_scene()
	var scene := await open_scene(WORLD)
	var question: ConfirmationDialog = part("BakeBar").get_child(-1)
	await use_recipe("house")
	await bake()
	check(not question.visible, "saving is no edit: " + question.dialog_text)
	await save_scene()
	EditorInterface.close_scene()
	scene = await open_scene(WORLD)
	# Collision follows on a timer, which must not fire between the edits and the bake.
	await get_tree().create_timer(0.8).timeout
	var level := scene.get_node("Level")
	var moved: Node2D = level.get_node("Things").get_child(-8)
	moved.position.x += 1
	level.get_node("Tiles/Ground").erase_cell(level.get_node("Start").get_meta("cells").position)
	level.get_node("Start").hidden.connect(scene.hide, CONNECT_PERSIST)
	level.get_node("Navigation").free()
	await frames(1)  # an erased cell is dropped
	var before := outline(scene)
	await bake()
	check(question.visible, "it asks first")
	check(outline(scene) == before, "nothing is lost yet")
	same(
		question.dialog_text.get_slice("\n\n", 1),
		"Navigation\nStart\nThings/%s\nTiles/Ground" % moved.name,
		"the edits"
	)
	question.get_ok_button().pressed.emit()
	await until(func() -> bool: return level.has_node("Navigation"), "the bake")


func test_a_skins_scenes_stay_instances_and_their_scripts_do_not_run() -> void:
	write(
		"res://gate.gd",
		"extends Area2D\nfunc _levelmill_setup(_m: Node, _s: Object) -> void:\n\tassert(false)\n"
	)
	write(
		"res://gate.tscn",
		(
			'[gd_scene format=3]\n[ext_resource type="Script" path="res://gate.gd" id="1"]\n'
			+ '[node name="Gate" type="Area2D"]\npriority = 7\nscript = ExtResource("1")\n'
			+ '[node name="Hinge" type="Node2D" parent="."]\n'
			+ '[connection signal="hidden" from="Hinge" to="." method="hide"]\n'
		)
	)
	var skin: LevelmillSkin = LevelmillSkin.get_default().duplicate()
	skin.looks = skin.looks.duplicate()
	skin.looks["door"] = LevelmillSceneLook.new()
	skin.looks["door"].scene = load("res://gate.tscn")
	await new_scene(WORLD)
	part("SkinPicker").resource_changed.emit(skin)
	await settle()
	await bake()
	var text := await save_scene()
	check(text.count("instance=ExtResource") > 5, "doors are instances")
	check("priority" not in text and "Hinge" not in text, "they override nothing")


func save_a_games_skin() -> String:
	var files := {
		"gd": "extends Node2D\n@export var cell: Vector2i\n@export var curve: Curve\n",
		"tscn":
		(
			'[gd_scene format=3]\n[ext_resource type="Script" path="res://games_box.gd" id="1"]\n'
			+ '[node name="Box" type="Node2D"]\nscript = ExtResource("1")\n'
		),
	}
	for ending: String in files:
		FileAccess.open("res://games_box." + ending, FileAccess.WRITE).store_string(files[ending])
	var box: PackedScene = load("res://games_box.tscn")
	var skin := LevelmillSkin.get_default().with_scenes({"barrel": box, "start": box})
	skin.looks.barrel.offset = Vector2(3, 8)
	skin.looks.barrel.properties["cell"] = "cell"
	skin.looks.barrel.constants["curve"] = Curve.new()
	skin.looks["wall.stone"] = LevelmillTerrainLook.new()
	skin.looks["wall.stone"].terrain = "wall.stone"
	skin.looks["wall.stone"].face = LevelmillFace.new()
	skin.looks["wall.stone"].face.terrain = "wall"
	skin.looks["bones"] = LevelmillLook.new()
	skin.outside_margin = 3
	ResourceSaver.save(skin, "res://games_skin.tres")
	return "res://games_skin.tres"


## Leaves it as the editor saves it.
func compare_with_command() -> void:
	var params := {"stairs": true, "floor": 2}
	model.change("Choose", {"recipe": "depths", "params": params, "skin": load(given.skin)})
	await settle()
	await open_tab("Skin")
	await settle()
	await click(part("FitSkin"))
	await settle()
	await click(part("HideMissing"))
	await settle()
	same([model.level.params.wall_height, model.level.params.omit], [2, ["bones"]], "the skin's")
	var from_dock := await new_scene(WORLD)
	await bake()
	var looks := looks_below(from_dock)
	var nodes := from_dock.get_node("Level").find_children("*").map(summary)
	var from_command := await open_scene(given.scene)
	check_looks(from_command, looks, "baked by the command")
	var others := from_command.find_children("*").map(summary)
	same(others.filter(func(each: Array) -> bool: return each not in nodes), [], "other nodes")
	same(others.size(), nodes.size(), "nodes")
	var barrel: Node = from_command.find_children("*").filter(is_a.bind("barrel"))[0]
	same(barrel.get("cell"), barrel.get_meta("cells").position, "a property from the record")
	check(barrel.get("curve") is Curve, "a constant resource")
	check(from_command.find_child("StairsUp*") != null, "the stairs")
	await save_scene()


func is_a(node: Node, kind: String) -> bool:
	return node.get_meta("kind", "") == kind


func summary(node: Node) -> Array:
	var facts := [node.name, node.get_class(), node.get_script(), node.get_meta("needs", [])]
	facts.append(node.get_meta("levelmill_id", ""))
	return facts + ["cell", "transform", "visible", "disabled", "frame", "polygon"].map(node.get)


## The Python side plays the scenes that this leaves.
func bake_for_playing() -> bool:
	if given.has("has_new_files"):
		await rescan()
		model.refresh()
		await settle()
	for recipe: String in given.recipes:
		await use_recipe(recipe)
		var previewed := looks_below(model.preview.map)
		await bake()
		check_looks(EditorInterface.get_edited_scene_root(), previewed, recipe)
		await save_scene("res://baked_%s.tscn" % recipe)
		await screenshot("baked_" + recipe)
		EditorInterface.close_scene()
		await frames(1)
	return true
