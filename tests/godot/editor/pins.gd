extends "design_case.gd"
## Rolling again, pinning, and saving the result as a recipe.


func furniture_in(room: int) -> Array:
	var objects := model.level.objects.filter(
		func(each: LevelmillObject) -> bool: return each.room == room
	)
	return objects.map(func(each: LevelmillObject) -> Array: return [each.kind, each.cell])


func all_furniture() -> Array:
	return range(model.level.rooms.size()).map(furniture_in)


func loot() -> Array:
	var names := []
	for object in model.level.objects:
		names.append(object.items.map(func(item: LevelmillItem) -> String: return item.name))
	return names


func roll(step: String) -> void:
	await click(part("Steps").get_node(step + "/Roll"))
	await settle()


func pick_room(room: LevelmillRoom) -> void:
	var canvas: Control = model.overlays.viewport
	await click(
		canvas,
		model.overlays.cells_to_screen() * (Vector2(room.center) + Vector2(0.5, 0.5)) / canvas.size
	)
	await settle()


func test_a_step_rolls_again_and_all_before_it_stays() -> void:
	await open_tab("Pins")
	var first := model.level
	var furniture := all_furniture()
	var items := loot()
	await roll("loot")
	same(all_furniture(), furniture, "the furniture")
	check(loot() != items, "the loot is new")
	await roll("furnish")
	same(model.level.get_grids(), first.get_grids(), "the layout")
	check(all_furniture() != furniture, "the furniture is new")
	await undo()
	await click(part("Steps").get_node("loot/Back"))
	await settle()
	same(model.level.content_hash(), first.content_hash(), "after going back")


func test_a_room_picked_in_the_viewport_keeps_its_contents_until_it_is_unpinned() -> void:
	await open_tab("Pins")
	await roll("furnish")
	await click(part("Frame"))
	await click(part("Pick"))
	var room := model.level.get_rooms_of_kind("living_room")[0]
	var before := all_furniture()
	await pick_room(room)
	same(all_furniture(), before, "pinning itself")
	check(part("Rooms").get_root().get_child(room.id).is_checked(0), "the list follows")
	await click(part("RollAll"))
	await settle()
	same(furniture_in(room.id), before[room.id], "the pinned room")
	check(all_furniture() != before, "the other rooms are new")
	await screenshot("pins")
	var list: Tree = part("Rooms")
	list.scroll_to_item(list.get_root().get_child(room.id))
	await frames(2)
	await click(
		list, list.get_item_area_rect(list.get_root().get_child(room.id)).get_center() / list.size
	)
	await settle()
	check(furniture_in(room.id) != before[room.id], "unpinned, it takes the new roll")


func test_pins_wait_for_their_seed() -> void:
	await open_tab("Pins")
	await roll("furnish")
	var rolled := model.level.content_hash()
	await click(part("Next"))
	await settle()
	var plain := await model.levelmill.generate("house", 2)
	same(model.level.content_hash(), plain.content_hash(), "another seed")
	await click(part("OtherSeed"))
	await settle()
	same(model.level.content_hash(), rolled, "back at the pinned seed")


func test_a_saved_recipe_gives_a_game_the_level_on_show() -> void:
	model.set_param("width", 28)
	await click(part("Next"))
	await open_tab("Pins")
	await roll("furnish")
	part("Pins").call("_toggle", 1)
	await roll("furnish")
	var shown := all_furniture()
	await save_recipe("Tante Käthe")
	same(
		[model.design.recipe, model.design.params], ["Tante Käthe", {}], "the dock goes on with it"
	)
	same(all_furniture(), shown, "the preview")
	var in_game := await model.levelmill.generate("Tante Käthe", 2)
	same(in_game.content_hash(), model.level.content_hash(), "a game's level")
	await use_recipe("cave")
	await click(part("Next"))
	await use_recipe("Tante Käthe")
	same(all_furniture(), shown, "chosen again, it comes with its seed")
	check(part("Rooms").get_root().get_child(1).is_checked(0), "and with its pin")


func test_saving_keeps_comments_and_asks_before_it_replaces() -> void:
	var path := "res://levelmill/den.toml"
	await write_and_wait(path, '# Mine.\nextends = "cave"\n')
	await save_recipe("den")
	check("Replace it?" in part("Outcome").text, "it asks")
	check("cave" in FileAccess.get_file_as_string(path), "and has not replaced it")
	await screenshot("saving")
	part("RecipeName").text = "what?"
	part("RecipeName").text_changed.emit("what?")
	await confirm_saving()
	check("can't be named" in part("Outcome").text, "a bad name is explained")
	part("SaveDialog").hide()
	await use_recipe("den")
	model.set_param("width", 30)
	await save_recipe("den")
	var text := FileAccess.get_file_as_string(path)
	check("# Mine." in text and "width = 30" in text, text)
