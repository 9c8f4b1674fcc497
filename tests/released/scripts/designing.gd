extends "design_case.gd"
## Works the dock as a designer does, for a new set of samples.

const SkinTab := preload("skin.gd")

const TILES := "res://tiles.tres"
const PLAN := "res://levelmill/vault plan.json"


## Keeps every file.
func remove_at_end(_path: String) -> void:
	pass


func design() -> void:
	var tab := SkinTab.new()
	await save(tab.rock_and_dirt(), TILES)
	tab.free()
	await pin()
	await save_plan()
	await bake_as("dock_house", "house", {"width": 18, "height": 16})
	await bake_as("dock_depths", "depths", {"floor": 3})
	await bake_as("dock_rooms", "dungeon", {"pieces": "res://demos/rooms/temple.toml", "rooms": 6})
	await open_skin_tab("cave")
	await begin_skin(TILES.get_file())
	await map_to("wall", "Terrains", "Rock")
	await map_to("floor", "Tiles", "Source 3, tile (1, 1)")
	await save(skin_with_every_look(), "res://every_look.tres")


func save(resource: Resource, path: String) -> void:
	resource.take_over_path(path)
	ResourceSaver.save(resource)
	await rescan()


func pin() -> void:
	await open_tab("Pins")
	await click(part("Steps").get_node("furnish/Roll"))
	await settle()
	var rooms: Tree = part("Rooms")
	await click(
		rooms, rooms.get_item_area_rect(rooms.get_root().get_child(1)).get_center() / rooms.size
	)
	await settle()
	await click(part("RollAll"))
	await settle()
	await save_recipe("pinned")
	check(not model.design.recipe == "house", "the recipe is saved")


func save_plan() -> void:
	await use_recipe("mission")
	await open_tab("Plan")
	await settle()
	await frames(30)
	await click(part("SavePlan"))
	var dialog: Window = part("Files").get_child(0)
	dialog.hide()
	dialog.emit_signal("file_selected", ProjectSettings.globalize_path(PLAN))
	await settle()
	check(FileAccess.file_exists(PLAN), "the plan is saved")


func bake_as(scene_name: String, recipe: String, params: Dictionary) -> void:
	await new_scene("res://%s.tscn" % scene_name)
	model.change("Choose", {"recipe": recipe, "seed": "7", "params": params, "pins": null})
	await settle()
	await bake()
	check("TileMapLayer" in await save_scene(), "%s is baked: %s" % [scene_name, messages()])
	EditorInterface.close_scene()
	await frames(1)
	model.change("Choose", {"params": {}})


func skin_with_every_look() -> LevelmillSkin:
	var wall := LevelmillTerrainLook.new()
	wall.terrain = "Rock"
	wall.joins = ["window"]
	wall.extend_edges = true
	wall.underlay = "floor"
	var ground := LevelmillTileLook.new()
	ground.source_id = 3
	ground.atlas_coords = [Vector2i(0, 1), Vector2i(1, 1)]
	var picture := LevelmillSpriteLook.new()
	picture.texture = load("res://demos/art/flame.png")
	picture.east = load("res://demos/art/temple.png")
	picture.offset = Vector2(1, -2)
	var scene := LevelmillSceneLook.new()
	scene.scene = load("res://demos/rooms/flame.tscn")
	scene.rotates = true
	var varied := LevelmillVariedLook.new()
	varied.variants = [picture, scene]
	var style := LevelmillLayerStyle.new()
	style.z_index = -3
	style.y_sort = true
	var skin := LevelmillSkin.new()
	skin.tile_set = load(TILES)
	skin.looks = {"wall": wall, "floor": ground, "window": ground, "fridge": picture}
	skin.looks.merge({"door": scene, "gold": varied, "rug": LevelmillLook.new()})
	skin.look_folders = ["res://demos/art"]
	skin.layers = {"walls": style}
	skin.wardrobe = LevelmillWardrobe.get_default()
	skin.fallback = LevelmillSkin.get_default()
	skin.matching_kinds = ["gold"]
	skin.collision = LevelmillSkin.Collision.TILES
	skin.collision_layer = 5
	skin.closed_edges = false
	skin.agent_radius = 0.25
	return skin
