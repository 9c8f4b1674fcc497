extends "design_case.gd"
## The designer's tutorial, from its second step to its sixth. The code in it is the page's own.


func follow() -> void:
	await bring_tile_set()
	await use_recipe("cave")
	for size: String in given.sizes:
		part("Parameters").fields[size].input.spins[0].value = given.sizes[size]
	await settle()
	await click(part("Strip").get_child(1))
	await open_tab("Skin")
	await settle()
	choose(part("TileSets"), "tiles.tres")
	await settle()
	await map_to("floor", "Terrains", given.floor)
	await map_to("wall", "Terrains", given.wall)
	same(model.design.skin.resource_path, "res://tiles_skin.tres", "the skin")
	part("NamePicker").hide()
	await add_steps()
	await roll_enemies()
	await bake_with_a_player()
	_written.erase("res://levelmill/island.toml")  # the game is still to ask for it


func bring_tile_set() -> void:
	await rescan()
	var tile_set := LevelmillSkin.get_default().tile_set
	if given.scene:
		var scene: Node = load(given.scene).instantiate()
		tile_set = scene.get_node(given.node).tile_set
		scene.free()
	ResourceSaver.save(tile_set.duplicate(true), "res://tiles.tres")
	await rescan()


func cells_of(records: Array) -> Array:
	return records.map(func(record: LevelmillRecord) -> Vector2i: return record.get("cell"))


func add_steps() -> void:
	var path := "res://levelmill/island.toml"
	await save_recipe("island")
	check(path in part("OpenRecipe").tooltip_text and part("OpenRecipe").visible, "its button")
	write(path, FileAccess.get_file_as_string(path) + "\n" + given.steps)
	await until(func() -> bool: return not model.level.actors.is_empty(), "monsters")
	await settle()
	same(model.preview.map.get_unmapped_names(), PackedStringArray(), "unmapped names")
	check(part("SkinNames").rows.has_all(["chest", "enemy"]), "the Skin tab lists the new names")
	await screenshot("tutorial_skin")


func roll_enemies() -> void:
	var first := model.level
	await open_tab("Pins")
	await click(part("Steps").get_node("enemies/Roll"))
	await settle()
	await save_recipe("island")
	same(cells_of(model.level.objects), cells_of(first.objects), "the chests")
	check(cells_of(model.level.actors) != cells_of(first.actors), "the monsters are elsewhere")
	await until(func() -> bool: return not part("Thumbnails").is_working, "thumbnails")
	await screenshot("tutorial_designer")


func bake_with_a_player() -> void:
	var scene := await new_scene("res://draft.tscn")
	await bake()
	var player := CharacterBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	shape.shape.radius = 5
	player.name = "Player"
	player.add_child(shape)
	scene.get_node("Level").add_child(player)
	player.owner = scene
	shape.owner = scene
	player.set_script(load("res://player.gd"))
	await click(part("Next"))
	await bake()
	same(scene.get_node("Level").get_meta("seed"), model.design.seed, "the second bake")
	await save_scene("res://island.tscn")
