extends "design_case.gd"
## Hand edits to a baked level: depths, seed 7, in cells of 16 pixels.

const WORLD := "res://touched_up.tscn"
const A_WALL := Vector2i(21, 12)

var level: Node2D


func bake_depths() -> void:
	await new_scene(WORLD)
	model.change("Choose", {"recipe": "depths", "seed": "7", "params": {}, "pins": null})
	await settle()
	await bake()
	level = EditorInterface.get_edited_scene_root().get_node("Level")


func middle(cell: Vector2i) -> Vector2:
	return Vector2(cell) * 16 + Vector2(8.3, 8.7)


func is_solid(cell: Vector2i) -> bool:
	return level.get_node("Collision").get_children().any(
		func(shape: CollisionPolygon2D) -> bool:
			return shape.owner and Geometry2D.is_point_in_polygon(middle(cell), shape.polygon)
	)


func is_navigable(cell: Vector2i) -> bool:
	var mesh: NavigationPolygon = level.get_node("Navigation").navigation_polygon
	for index in mesh.get_polygon_count():
		var corners := Array(mesh.get_polygon(index)).map(
			func(at: int) -> Vector2: return mesh.vertices[at]
		)
		if Geometry2D.is_point_in_polygon(middle(cell), corners):
			return true
	return false


func check_cell(cell: Vector2i, is_open: bool, what: String) -> void:
	same([is_solid(cell), is_navigable(cell)], [not is_open, is_open], what)


func thing(id: int) -> Node2D:
	return level.find_child("*_Object%d_*" % id, true, false)


func drag(node: Node2D, cell: Vector2i) -> void:
	node.position += Vector2(cell - node.get_meta("cells").position) * 16


func copy(node: Node2D, cell: Vector2i) -> Node2D:
	var twin: Node2D = node.duplicate()
	node.get_parent().add_child(twin, true)
	for each: Node in [twin] + twin.find_children("*", "", true, false):
		each.owner = node.owner
	drag(twin, cell)
	return twin


func paint(layer_name: String, cell: Vector2i, like: Vector2i) -> void:
	var layer: TileMapLayer = level.get_node("Tiles/" + layer_name)
	layer.set_cell(cell, layer.get_cell_source_id(like), layer.get_cell_atlas_coords(like))


func dig(cell: Vector2i) -> void:
	level.get_node("Tiles/Walls").erase_cell(cell)
	paint("Ground", cell, Vector2i(39, 17))


func prove() -> String:
	await click(part("Prove"))
	await until(func() -> bool: return not part("Prove").is_proving, "the proof")
	return messages()


func test_collision_and_navigation_follow_hand_edits_into_the_saved_scene() -> void:
	await bake_depths()
	var own := CollisionPolygon2D.new()
	own.polygon = PackedVector2Array([Vector2(-90, -90), Vector2(-80, -90), Vector2(-80, -80)])
	level.get_node("Collision").add_child(own, true)
	own.owner = level.owner
	level.get_node("Tiles/Walls").erase_cell(A_WALL)
	paint("Walls", Vector2i(40, 16), Vector2i(21, 13))
	level.get_node("Tiles/Ground").erase_cell(Vector2i(42, 16))
	drag(thing(20), Vector2i(19, 10))
	copy(thing(37), Vector2i(38, 23))
	drag(thing(46), Vector2i(-40, 46))
	thing(52).free()
	for x in range(-3, 1):
		dig(Vector2i(x, 5))
	for node in level.get_node("Things").get_children():
		if node.get_meta("cells", Rect2i()).has_point(Vector2i(1, 5)):
			node.free()
	await save_scene()
	EditorInterface.close_scene()
	level = (await open_scene(WORLD)).get_node("Level")
	check_cell(A_WALL, true, "an erased wall")
	check_cell(Vector2i(40, 16), false, "a painted wall")
	check_cell(Vector2i(42, 16), false, "erased ground")
	check_cell(Vector2i(20, 13), true, "where a barrel was")
	check_cell(Vector2i(19, 10), false, "where it is")
	same(thing(20).get_meta("cells"), Rect2i(19, 10, 1, 1), "its metadata")
	check_cell(Vector2i(43, 24), false, "a copied barrel")
	check_cell(Vector2i(38, 23), false, "its copy")
	check_cell(Vector2i(-40, 46), false, "a barrel outside the level")
	check_cell(Vector2i(44, 51), true, "a deleted barrel")
	check_cell(Vector2i(-3, 5), true, "floor beyond the edge")
	check_cell(Vector2i(-4, 5), false, "the new edge")
	check_cell(Vector2i(39, 17), true, "the start")
	check(level.has_node("Collision/CollisionPolygon2D"), "the designer's own shape stays")
	same(await prove(), "", "it is still playable")


func move_and_undo() -> void:
	await bake_depths()
	var barrel := thing(20)
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Move", UndoRedo.MERGE_DISABLE, barrel)
	history.add_do_property(barrel, "position", barrel.position + Vector2(0, -16))
	history.add_undo_property(barrel, "position", barrel.position)
	history.commit_action()
	await until(is_solid.bind(Vector2i(20, 12)), "collision to follow")
	var question: ConfirmationDialog = part("BakeBar").get_child(-1)
	await bake()
	same(question.dialog_text.get_slice("\n\n", 1), "Things/" + barrel.name, "it asks first")
	question.hide()
	await undo()
	await until(is_solid.bind(Vector2i(20, 13)), "collision to follow the undo")
	await bake()
	check(not question.visible, "nothing is left to discard: " + question.dialog_text)
	level.get_node("Collision").get_child(9).position.x += 3
	await bake()
	same(
		[question.visible, question.dialog_text.get_slice("\n\n", 1)],
		[true, "Collision"],
		"a shape"
	)
	question.hide()


func test_the_proof_names_and_marks_what_an_edit_cuts_off() -> void:
	await bake_depths()
	same([await prove(), part("Prove").text], ["", "Proved"], "as baked")
	await screenshot("proved")
	var key := thing(117)
	var was := key.position
	drag(key, Vector2i(38, 23))
	var said := await prove()
	check("can't reach the exit at (56, 62)" in said and "needs small_key" in said, said)
	var rects: Array = part("Prove").marks.map(func(mark: Dictionary) -> Array: return mark.rect)
	check([56, 62, 1, 1] in rects and [42, 20, 1, 1] in rects, "the exit and the door are marked")
	await screenshot("cut_off")
	key.position = was
	var barrel := copy(thing(20), Vector2i(54, 56))
	said = await prove()
	check("blocked by the barrel" in said, said)
	await screenshot("blocked")
	barrel.free()
	thing(121).free()
	check("nobody can solve it" in await prove(), messages())
	await new_scene("res://other.tscn")
	same([messages(), part("Prove").visible], ["", false], "in another scene")


## The Python side plays the scene that this leaves.
func edit_for_playing() -> bool:
	await bake_depths()
	drag(thing(117), Vector2i(37, 15))
	drag(thing(140), Vector2i(37, 47))
	thing(138).free()
	copy(thing(118), Vector2i(41, 15))
	level.get_node("Tiles/Walls").erase_cell(A_WALL)
	for x in range(-2, 1):
		dig(Vector2i(x, 11))
	await save_scene("res://baked_edited.tscn")
	return true
