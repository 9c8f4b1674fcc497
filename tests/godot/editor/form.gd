extends "design_case.gd"
## The recipe list, the seed and the form.


func input_of(param: String) -> Control:
	return part("Parameters").fields[param].input


func test_the_viewport_follows_a_parameter_and_undo_takes_it_back() -> void:
	var first := model.level.content_hash()
	input_of("width").spins[0].value = 40
	await settle()
	same(model.preview.map.level.size.x, 40, "width")
	await screenshot("form")
	await undo()
	await settle()
	same(model.preview.map.level.content_hash(), first, "after undo")
	same(input_of("width").read(), 34, "the form after undo")
	await redo()
	await settle()
	await click(part("Parameters").fields["width"].get_node("%Revert"))
	await settle()
	same(model.design.params, {}, "after reverting")


func show_recipes() -> void:
	for recipe: LevelmillRecipe in model.recipes.duplicate():
		if given.only and recipe.name not in given.only:
			continue
		choose(part("Recipes"), recipe.name)
		await settle()
		same(model.problems.values(), [], recipe.name)
		same(part("Parameters").fields.size(), recipe.parameters.size(), recipe.name)
		same(model.design.params, {}, recipe.name)
		same(model.preview.map != null, recipe.makes == "level", recipe.name)


func test_seeds_are_stepped_through_and_typed() -> void:
	await click(part("Next"))
	await settle()
	same(model.level.seed, "2", "next")
	type_into(part("Seed"), " Übung ")
	await click(part("Next"))
	await settle()
	same(model.level.seed, "Übung 1", "after a text")
	await click(part("Previous"))
	await settle()
	same(model.level.seed, "Übung", "and back")


func test_a_thumbnail_chooses_its_seed() -> void:
	await until(func() -> bool: return not part("Thumbnails").is_working, "thumbnails")
	var pictures_shown := {}
	for button in part("Strip").get_children():
		pictures_shown[hash(button.get_node("Picture").texture.get_image().get_data())] = true
	same(pictures_shown.size(), part("Strip").get_child_count(), "different pictures")
	await click(part("LaterSeeds"))
	same(model.design.seed, "1", "after turning the page")
	var third: Button = part("Strip").get_child(2)
	var named: String = third.get_node("Number").text
	await click(third)
	await settle()
	check(named != "3" and model.level.seed == named, "the level has the thumbnail's seed")
	check(third.button_pressed, "the thumbnail is marked")


func test_each_kind_of_input_reaches_python() -> void:
	write("res://levelmill/Möbel Liste.csv", "name,category,value\nspoon,kitchenware,1\n")
	choose(input_of("theme").list, "wood")
	input_of("furnish.density").spins[0].value = 0.3
	type_into(input_of("footprint").line, "[[0, 0, 2, 1], [0, 1, 1, 1]]")
	type_into(input_of("residents.rooms").line, " kitchen, ,bedroom")
	await click(part("Parameters").fields["residents.count"].get_node("%IsSet"))
	await settle()
	same(messages(), "", "messages")
	var wanted := {
		"theme": "wood",
		"furnish.density": 0.3,
		"footprint": [[0, 0, 2, 1], [0, 1, 1, 1]],
		"residents.rooms": ["kitchen", "bedroom"],
		"residents.count": 0,
	}
	for param: String in wanted:
		same(model.level.params[param], wanted[param], param)
	input_of("loot.items_table").call(
		"_on_file_chosen", ProjectSettings.globalize_path("res://levelmill/Möbel Liste.csv")
	)
	await settle()
	check("Möbel Liste.csv" in messages(), "the chosen file is read: " + messages())
	await use_recipe("maze")
	input_of("start").spins[1].value = 3
	await settle()
	same(model.level.start, Vector2i(1, 7), "a point")
	await use_recipe("dungeon")
	await click(input_of("loops").box)
	await settle()
	same(model.level.params.loops, false, "a switch")
