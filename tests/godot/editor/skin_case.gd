extends "editor_case.gd"
## Works the Skin tab as a designer does.


func open_skin_tab(recipe: String) -> void:
	model.choose_recipe(recipe)
	await open_tab("Skin")
	await settle()


## Begins a skin, whose file is removed when the case ends.
func begin_skin(tile_set: String) -> LevelmillSkin:
	choose(part("TileSets"), tile_set)
	await settle()
	remove_at_end(model.design.skin.resource_path)
	return model.design.skin


func picker() -> PopupPanel:
	return part("ModelPicker" if model.is_3d else "NamePicker")


func name_tree() -> Tree:
	return part("ModelNames" if model.is_3d else "SkinNames")


## Clicks a name, which opens the picker.
func click_name(look_name: String) -> void:
	picker().hide()
	var tree: Tree = name_tree()
	var row: TreeItem = tree.get("rows")[look_name]
	row.uncollapse_tree()
	tree.scroll_to_item(row, true)
	await frames(2)
	await click(tree, tree.get_item_area_rect(row, 1).get_center() / tree.size)
	check(picker().visible, "the picker opens for " + look_name)


## Clicks an entry of the list Terrains, Tiles, Scenes or Pictures, by its title.
func pick(list_name: String, title: String) -> void:
	var list: ItemList = picker().get_node("%" + list_name)
	list.show()
	await frames(2)
	var place := range(list.item_count).map(list.get_item_tooltip).find(title)
	check(place >= 0, "%s lists %s" % [list_name, title])
	list.get_v_scroll_bar().value = list.get_item_rect(place).position.y
	var at := list.get_item_rect(place).get_center() - Vector2(0, list.get_v_scroll_bar().value)
	await click(list, at / list.size)
	await settle()


func press(button: String) -> void:
	await click(picker().get_node("%" + button))
	await settle()


func map_to(look_name: String, list_name: String, title: String) -> void:
	await click_name(look_name)
	await pick(list_name, title)
	await press("Done")


## What the list says of a name.
func told(look_name: String) -> String:
	return name_tree().get("rows")[look_name].get_text(1)


func missing_pictures() -> Array:
	return part("MissingPatterns").find_children("Canvas", "", true, false).map(
		func(canvas: Node) -> Node: return canvas.get_parent()
	)


func rescan() -> void:
	var files := EditorInterface.get_resource_filesystem()
	await until(func() -> bool: return not files.is_scanning(), "the last scan")
	files.scan()
	await files.filesystem_changed
	await until(func() -> bool: return not files.is_scanning(), "the scan")
	await frames(2)
