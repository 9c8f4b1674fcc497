extends "design_case.gd"
## The dock with a 3D scene: its preview, its Skin tab and its bake.

const WORLD := "res://world_3d.tscn"
const KIT := "res://kit.tres"
const LAMP := """[gd_scene format=3]
[sub_resource type="BoxMesh" id="box"]
[node name="Lamp" type="Node3D"]
[node name="Post" type="MeshInstance3D" parent="."]
mesh = SubResource("box")
[node name="Glow" type="OmniLight3D" parent="."]
"""

var shown: LevelmillMap3D:
	get:
		return model.preview.in_3d.map


func end() -> void:
	part("ModelPicker").hide()
	model.change("Reset", {"skin_3d": null})
	await super()
	EditorInterface.set_main_screen_editor("2D")
	await settle()


func open_world(recipe := "house", params := {}) -> Node3D:
	write(WORLD, '[gd_scene format=3]\n[node name="World" type="Node3D"]\n')
	var scene := await open_scene(WORLD)
	model.change("Choose", {"recipe": recipe, "params": params})
	await settle()
	return scene


func write_kit() -> void:
	var library := MeshLibrary.new()
	var sizes := {"Wall": Vector3(2, 2, 2), "Slab": Vector3(2, 0.2, 2), "Post": Vector3(1, 2, 1)}
	for title: String in sizes:
		var item := library.get_last_unused_item_id()
		var box := BoxMesh.new()
		box.size = sizes[title]
		library.create_item(item)
		library.set_item_name(item, title)
		library.set_item_mesh(item, box)
	ResourceSaver.save(library, KIT)
	remove_at_end(KIT)
	write("res://lamp.tscn", LAMP)
	await rescan()


func begin_3d_skin(kit: String) -> LevelmillSkin3D:
	await open_tab("Skin")
	choose(part("Kits"), kit)
	await settle()
	remove_at_end(model.design.skin_3d.resource_path)
	return model.design.skin_3d


func uses(mesh: Mesh) -> bool:
	return shown.find_children("*", "MultiMeshInstance3D", true, false).any(
		func(node: MultiMeshInstance3D) -> bool: return node.multimesh.mesh == mesh
	)


func test_the_preview_follows_the_design_and_stays_out_of_the_scene() -> void:
	var scene := await open_world()
	var saved := await save_scene()
	check(model.is_3d and shown.is_visible_in_tree() and not model.preview.map, "in 3D alone")
	same(shown.get_world_3d(), EditorInterface.get_editor_viewport_3d().find_world_3d())
	model.change("Choose", {"recipe": "townhouse", "seed": "5", "params": {"storeys": 2}})
	await settle()
	same([shown.level.seed, shown.storeys.keys()], ["5", [0, 1]])
	await screenshot("preview_3d")
	part("Storeys").get_popup().index_pressed.emit(1)
	check(not shown.get_node("Level/Storey1").visible, "the upper storey is hidden")
	part("Storeys").get_popup().index_pressed.emit(0)
	same(await save_scene(), saved, "the scene's file")
	same(scene.get_child_count(true), 0, "the scene's nodes")
	for recipe: String in ["platformer", "run"]:
		model.choose_recipe(recipe)
		await settle()
		check(not shown and "3D" in messages(), "%s says why not: %s" % [recipe, messages()])
	model.choose_recipe("house")
	EditorInterface.set_main_screen_editor("2D")
	await settle()
	check(model.preview.map and not shown and not messages(), "the 2D viewport has its own")


func test_a_selected_map_lends_its_skin_and_its_place() -> void:
	var map: Node3D = await open_world()
	map.set_script(LevelmillMap3D)
	map.position.x = 30
	map.set("skin", LevelmillSkin3D.new())
	map.get("skin").cell_size = 3
	model.preview.hide()
	EditorInterface.get_selection().clear()
	await frames(2)
	EditorInterface.get_selection().add_node(map)
	await frames(2)
	await settle()
	check(shown.is_visible_in_tree(), "it is on show")
	same(shown.cell_to_world(Vector2i.ZERO), Vector3(31.5, 0, 1.5))


func test_the_skin_tab_maps_items_scenes_and_wall_parts_with_undo() -> void:
	await write_kit()
	await open_world("townhouse")
	var skin := await begin_3d_skin("kit.tres")
	var library := skin.mesh_library
	same([skin.cell_size, skin.wall_height], [2.0, 4.0], "sizes that suit the kit's wall")
	same([told("wall"), told("floor")], ["Wall", "Unmapped"])
	await map_to("floor", "Items", "Slab")
	check(told("floor") == "Slab" and uses(library.get_item_mesh(1)), "the floor is drawn with it")
	await undo()
	await settle()
	check(told("floor") == "Unmapped" and not uses(library.get_item_mesh(1)), "undone")
	await redo()
	await settle()
	await map_to("wall/corner", "Items", "Post")
	await map_to("chair", "Scenes", "lamp.tscn")
	check(not shown.find_children("Glow", "", true, false).is_empty(), "the scene is placed")
	var rows := part("LookSettings").find_children("*", "EditorProperty", true, false)
	for row: EditorProperty in rows:
		if row.get_edited_property() == &"turn":
			row.emit_changed(&"turn", 90.0)
	await until(func() -> bool: return skin.looks.chair is LevelmillLook3D, "the turn")
	part("CellSize").value = 1.5
	await settle()
	same(shown.cell_to_local(Vector2i.ZERO).x, 0.75, "the preview's cells")
	var saved := ResourceLoader.load(skin.resource_path, "", ResourceLoader.CACHE_MODE_IGNORE)
	same([saved.cell_size, saved.looks.floor, saved.looks["wall/corner"]], [1.5, "Slab", "Post"])
	same([saved.looks.chair.turn, saved.looks.chair.model.resource_path], [90.0, "res://lamp.tscn"])
	skin.looks.floor = "Slob"
	model.redraw()
	await settle()
	check("names no item" in told("floor") and "Slab" in messages(), "a broken look")


func test_a_bake_is_plain_nodes_that_can_be_undone_and_baked_again() -> void:
	await write_kit()
	var scene := await open_world("townhouse", {"storeys": 2})
	await begin_3d_skin("No kit")
	await map_to("chair", "Scenes", "lamp.tscn")
	await bake()
	var level: Node3D = scene.get_node("Level")
	for type: String in ["MultiMeshInstance3D", "CollisionShape3D", "OccluderInstance3D"]:
		for storey: String in ["Storey0", "Storey1"]:
			check(not level.get_node(storey).find_children("*", type).is_empty(), storey + type)
	await screenshot("baked_3d")
	await undo()
	same(scene.get_child_count(), 0, "undone")
	await redo()
	var mine := Marker3D.new()
	mine.name = "Mine"
	level.get_node("Start").add_child(mine)
	mine.owner = scene
	var stood_at := mine.global_position
	var text := await save_scene()
	check("res://addons" not in text and 'path="res://lamp.tscn"' in text, "what it refers to")
	EditorInterface.close_scene()
	scene = await open_scene(WORLD)
	model.change("Choose", {"seed": "2"})
	await settle()
	await bake()
	same(scene.get_node("Level").get_meta("seed"), "2", "baked again with no question")
	check(scene.get_node("Level/Start/Mine").global_position.is_equal_approx(stood_at), "my node")


## For a kit that is in the project already.
func try_a_kit() -> String:
	await open_world("crypt")
	await begin_3d_skin(given.kit)
	await screenshot("kit_begun")
	for look_name: String in given.looks:
		await click_name(look_name)
		await pick("Models", "%s (%s)" % [given.looks[look_name], given.kit])
		if look_name == given.looks.keys()[-1]:
			await frames(30)
			await screenshot("kit_picker")
	picker().hide()
	await bake()
	check(EditorInterface.get_edited_scene_root().has_node("Level"), "it is baked")
	await screenshot("kit_baked")
	return await save_scene()


func test_an_export_finds_the_models_in_a_skins_folder() -> void:
	write("res://models/lamp.tscn", LAMP)
	var skin := LevelmillSkin3D.new()
	skin.look_folders = ["res://models/"]
	ResourceSaver.save(skin, KIT)
	remove_at_end(KIT)
	var used: RefCounted = load("res://addons/levelmill/editor/export/used_files.gd").new()
	check("res://models/lamp.tscn" in used.looks_in_folders(), "a file that nothing refers to")
