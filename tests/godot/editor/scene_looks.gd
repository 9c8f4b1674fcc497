extends "design_case.gd"
## A scene look's properties and the skin's items: in the Skin tab, the preview and a bake.

const WARE := 'class_name ShopWare\nextends Resource\n@export var title := ""\n'
const COFFER := """extends Node2D
enum Kind { KEY, COIN, RED_WAND }
@export var ware: ShopWare
@export var wares: Array[ShopWare] = []
@export var kind := Kind.KEY
@export var amount := -1
"""
const SCENE := """[gd_scene format=3]
[ext_resource type="Script" path="res://coffer.gd" id="1"]
[ext_resource type="Script" path="res://lid.gd" id="2"]
[node name="Coffer" type="Polygon2D"]
polygon = PackedVector2Array(-6, -6, 6, -6, 6, 6, -6, 6)
script = ExtResource("1")
[node name="Lid" type="Node2D" parent="."]
script = ExtResource("2")
"""
const GEM := """[gd_resource type="Resource" script_class="ShopWare" format=3]
[ext_resource type="Script" path="res://ware.gd" id="1"]
[resource]
script = ExtResource("1")
"""


func test_properties_are_set_in_the_skin_tab_previewed_undone_and_baked() -> void:
	write("res://ware.gd", WARE)
	write("res://lid.gd", 'extends Node2D\n@export var save_key := ""\n')
	await rescan()
	write("res://coffer.gd", COFFER)
	write("res://coffer.tscn", SCENE)
	write("res://gem.tres", GEM)
	await rescan()
	await new_scene("res://world.tscn")
	await open_skin_tab("depths")
	var skin := await begin_skin("levelmill's own tiles")
	await map_to("chest", "Scenes", "coffer.tscn")
	check(part("ScenePanel").is_visible_in_tree(), "the panel shows for a scene")
	for row: String in ["properties/ware", "properties/wares"]:
		await choose_in(row, "items")
	await choose_in("properties/amount", "count")
	await choose_in("Lid/save_key", "id")
	await choose_in("properties/kind", "(a constant)")
	await choose_in("properties/kind_=", "Red Wand")
	check("no entry for" in messages(), "the dock tells of items without an entry")
	await enter("items_by_category/default", load("res://gem.tres"))
	await enter("offset", Vector2(0, -4))
	same(messages(), "", "once there is a default")
	var chests := model.level.objects.filter(_is_a_full_chest)
	var wanted := ["res://gem.tres", chests[0].items.size(), 2, chests[0].items.size(), true]
	same(_facts_of(model.preview.map.get_node_of(chests[0])), wanted, "in the preview")
	part("ScenePanel").get_node("Rows").scroll_vertical = 0
	await screenshot("scene_properties")
	part("ScenePanel").get_node("Rows").scroll_vertical = 330
	await screenshot("scene_items")

	await undo()
	await undo()
	await settle()
	same([skin.items.size(), skin.looks.chest.offset], [0, Vector2.ZERO], "undone")
	same(find_row("offset").get_edited_object().get("offset"), Vector2.ZERO, "the row follows")
	await redo()
	await redo()
	await settle()
	var stored := ResourceLoader.load(skin.resource_path, "", ResourceLoader.CACHE_MODE_IGNORE)
	same(stored.looks.chest.properties, skin.looks.chest.properties, "saved")
	same(stored.items.default.resource_path, "res://gem.tres", "saved")

	var id: String = model.preview.map.get_node_of(chests[0]).get_meta("levelmill_id")
	await bake()
	await save_scene()
	var saved := ResourceLoader.load("res://world.tscn", "", ResourceLoader.CACHE_MODE_IGNORE)
	var world: Node = saved.instantiate()
	var baked := world.find_children("*").filter(
		func(node: Node) -> bool: return node.get_meta("levelmill_id", "") == id
	)
	same(baked.map(_facts_of), [wanted], "in the saved bake")
	world.free()


func find_row(row: String) -> EditorProperty:
	for each: EditorProperty in part("ScenePanel").find_children(
		"*", "EditorProperty", true, false
	):
		if each.get_edited_property() == row:
			return each
	faults.append("There is no row " + row)
	return null


func choose_in(row: String, choice: String) -> void:
	choose(find_row(row).find_children("*", "OptionButton", true, false)[0], choice)
	await _wait_for_change()


func enter(row: String, value: Variant) -> void:
	find_row(row).emit_changed(row, value)
	await _wait_for_change()


func _wait_for_change() -> void:
	await until(part("ScenePanel").get_child(-1).is_stopped, "the change")
	await settle()


func _is_a_full_chest(object: LevelmillObject) -> bool:
	return object.kind == "chest" and object.gives.is_empty() and not object.items.is_empty()


func _facts_of(chest: Node) -> Array:
	return [
		chest.ware.resource_path if chest.ware else "",
		chest.wares.size(),
		chest.kind,
		chest.amount,
		chest.get_node("Lid").save_key == chest.get_meta("levelmill_id"),
	]
