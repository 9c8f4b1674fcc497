extends "map_3d_case.gd"
## What is built from kits of our own. Their pieces are turned and offset as kits come.

const CELL := 2.0
const HEIGHT := 4.0
const SAMPLES: Array[float] = [0.07, 0.31, 0.44, 0.58, 0.7, 0.93]


func test_thin_walls_have_no_gap_overlap_or_wrong_turn() -> void:
	map.skin = thin_kit()
	for request: Array in requests():
		await callv("show_new", request)
		check_walls_are_closed(0.5)
		check_nothing_overlaps(true)


func test_one_straight_piece_is_kit_enough() -> void:
	map.skin = thin_kit()
	for part: String in map.skin.looks.keys():
		if "/" in part:
			map.skin.looks.erase(part)
	map.skin.looks.wall = boxes([Rect2(0, 0, 0.4, 3)])
	for request: Array in requests().slice(0, 2):
		await callv("show_new", request)
		check_walls_are_closed(0.8)
		check_nothing_overlaps(true)


func test_a_mesh_librarys_blocks_and_sides_close_every_room() -> void:
	var side := QuadMesh.new()
	side.size = Vector2(4, 2)
	side.center_offset = Vector3(0, 0, 1)
	for wall: Mesh in [boxes([Rect2(-1, -1, 2, 2)]), side]:
		map.skin = new_skin()
		map.skin.mesh_library = MeshLibrary.new()
		for item in 2:
			map.skin.mesh_library.create_item(item)
			map.skin.mesh_library.set_item_name(item, ["Wall", "Floor"][item])
			map.skin.mesh_library.set_item_mesh(
				item, [wall, boxes([Rect2(0, 0, 2, 2)], -1, 1)][item]
			)
		await show_new("dungeon", 2, {"rooms": 8})
		check_walls_are_closed(0)
		check_nothing_overlaps(false)


func test_a_flat_floor_meets_water_and_stays_out_of_the_next_room() -> void:
	map.skin = thin_kit()
	map.skin.looks.floor = PlaneMesh.new()
	var raised := LevelmillLook3D.new()
	raised.model = PlaneMesh.new()
	raised.offset.y = 0.05  # which tells it from the other
	map.skin.looks["floor.wood"] = raised
	var level := await show_new("dungeon", 52)
	var faces := get_drawn_faces()
	var floors := _count_layers(faces, 0)
	var wood := _count_layers(faces, 0.05)
	var water := cells_of(level).filter(
		func(cell: Vector2i) -> bool: return level.get_cell_name(cell) == "water"
	)
	check(water and wood, "it has water and wood")
	for cell: Vector2i in water:
		check(floors.has(cell * 4), "the water of %s is level with the floor" % cell)
	for door in level.doors:
		var along := Vector2i(door.facing.y, door.facing.x).abs()
		for jamb: Vector2i in [door.rect.position - along, door.rect.end - Vector2i.ONE + along]:
			for side: Vector2i in [door.facing, -door.facing]:
				var toward_door := (door.rect.position - jamb).sign() * along
				var sample := jamb * 4 + (side + toward_door).maxi(0) * 3
				if is_wall(jamb) and level.get_cell_name(jamb + side) == "floor.stone":
					check(not wood.has(sample), "wood beside the door at %s" % jamb)


func test_a_body_walks_through_a_kits_doors_and_up_its_stairs() -> void:
	map.skin = thin_kit()
	var steps := SurfaceTool.new()
	for step in 4:
		steps.append_from(boxes([Rect2(step, 0, 1, 2)], 0, step + 1), 0, Transform3D.IDENTITY)
	map.skin.looks.stairs = steps.commit()
	var level := await show_new("townhouse", 3, {"storeys": 2})
	var body := add_body(map.cell_to_world(level.start))
	var goal := map.find_free_position(map.storeys[1].rooms[-1].center, 0, 1)
	check(
		await walk(body, map.find_path(body.global_position, goal)), "upstairs: %s" % body.position
	)
	var flight := level.objects[level.objects.find_custom(
		func(each: LevelmillObject) -> bool: return "flight" in each.kind
	)]
	var node: MeshInstance3D = (
		map.get_node_of(flight).find_children("*", "MeshInstance3D", true, false)[0]
	)
	var rise := node.global_basis * Vector3.RIGHT
	check(
		rise.normalized().is_equal_approx(-Vector3(flight.facing.x, 0, flight.facing.y)),
		"they rise from the landing"
	)
	var leaf: MeshInstance3D = (
		map
		. get_node_of(level.doors[0])
		. leaves[0]
		. find_children("*", "MeshInstance3D", true, false)[0]
	)
	same(leaf.mesh.resource_name, "leaf", "the doorway's own leaf swings")


func test_furniture_is_fitted_faces_its_way_and_blocks() -> void:
	map.skin = new_skin()
	var chair := SurfaceTool.new()
	chair.append_from(boxes([Rect2(10, 10, 6, 6)], -3, 0), 0, Transform3D.IDENTITY)
	chair.append_from(boxes([Rect2(15, 10, 1, 6)], 0, 4), 0, Transform3D.IDENTITY)
	var lamp := LevelmillLook3D.new()
	lamp.light_energy = 2
	lamp.model = BoxMesh.new()
	map.skin.looks = {"chair": chair.commit(), "floor_lamp": lamp}
	var level := await show_new("house", 3)
	for object in level.objects:
		if object.kind == "floor_lamp":
			same(map.get_node_of(object).get_node("Light").light_energy, 2.0, "light")
		if object.kind != "chair":
			continue
		var node: MeshInstance3D = (
			map.get_node_of(object).find_children("*", "MeshInstance3D", true, false)[0]
		)
		var middle := map.cell_to_world(object.cell)
		var bounds := node.global_transform * node.mesh.get_aabb()
		check(
			AABB(middle - Vector3(1, 0, 1), Vector3(2, 4, 2)).grow(0.01).encloses(bounds),
			"in its cell"
		)
		var front := (node.global_basis * Vector3.LEFT).normalized()
		check(front.is_equal_approx(Vector3(object.facing.x, 0, object.facing.y)), "facing")
		check(hit(middle + Vector3.UP * 3, middle).y > 1, "collision")
	check("bed" in map.get_unmapped_names() and "chair" not in map.get_unmapped_names(), "unmapped")


func test_a_scene_with_a_script_is_placed_as_it_is() -> void:
	var root := Node3D.new()
	var script := GDScript.new()
	script.source_code = "extends Node3D\n@export var kind := ''\nvar heard: Node\n"
	script.source_code += "func _levelmill_setup(map: Node, _spot: Object) -> void:\n\theard = map\n"
	script.reload()
	root.set_script(script)
	var look := LevelmillLook3D.new()
	look.model = scene_of(root)
	look.properties = {"kind": "kind"}
	map.skin = new_skin()
	map.skin.looks = {"enemy": look}
	var level := await show_new("depths", 3)
	var node := map.get_node_of(level.actors[0])
	same(
		[node.kind, node.heard, node.position],
		[level.actors[0].kind, map, map.cell_to_local(level.actors[0].cell)],
		"enemy"
	)


func test_ceilings_cover_what_is_indoors() -> void:
	map.skin = new_skin()
	map.skin.ceilings = true
	var level := await show_new("townhouse", 3)
	var drawn := TriangleMesh.new()
	drawn.create_from_faces(get_drawn_faces())
	for cell: Vector2i in cells_of(level).filter(level.is_passable):
		var point := map.cell_to_world(cell) + Vector3(0.1, HEIGHT - 0.3, 0.2)
		var is_covered := not drawn.intersect_segment(point, point + Vector3.UP).is_empty()
		if level.get_cell_name(cell) == "floor.grass":
			check(not is_covered, "sky at %s" % cell)
		elif level.get_room_at(cell) and level.get_room_at(cell).kind != "garden":
			check(is_covered and hit(point, point + Vector3.UP) != null, "ceiling at %s" % cell)


func test_a_missing_look_is_a_placeholder_and_a_wrong_one_names_its_cause() -> void:
	var level := await Levelmill.generate("house", 1)
	level.objects[0].kind = "hovercraft"
	level.set_cell(Vector2i.ZERO, "walls", "forcefield", false)
	same(map.show_level_now(level), null, "no error")
	same(map.get_unmapped_names(), PackedStringArray(["forcefield", "hovercraft"]), "placeholders")
	same(claim("gets a placeholder"), 2, "warnings")
	map.level_failed.connect(func(_error: LevelmillError) -> void: pass)
	var wrong := {
		"Did you mean 'corner'?": {"wall": BoxMesh.new(), "wall/cornr": BoxMesh.new()},
		"needs a straight piece too": {"wall/corner": BoxMesh.new()},
		"'wall' names the item 'Wall', but the skin has no mesh_library": {"wall": "Wall"},
		"'chair' is a Gradient": {"chair": Gradient.new()},
		"'floor' is a scene whose root is no Node3D": {"floor": scene_of(Node2D.new())},
		"has no MeshInstance3D": {"wall": scene_of(CSGBox3D.new())},
		"a wall needs some height": {"wall": PlaneMesh.new()},
	}
	for cause: String in wrong:
		map.skin = new_skin()
		map.skin.looks.assign(wrong[cause])
		var error := await map.show_level(level)
		check(error and error.code == "skin" and cause in error.message, "%s: %s" % [cause, error])
	claim("gets a placeholder")


## For the guide's scripts, on other people's kits.
func guides_script_closes_every_room() -> void:
	map.free()
	map = load(given.script).new()
	add_child(map)
	await map.level_ready
	check("wall.stone" not in map.get_unmapped_names(), "it has the kit's walls")
	check_walls_are_closed(given.setback)


func requests() -> Array:
	var all := []
	for level_seed: int in given.seeds:
		all.append(["dungeon", level_seed, {"rooms": 8}])
		all.append(["house", level_seed, {"width": 20, "height": 16}])
		all.append(["dungeon", level_seed, {"rooms": 5, "door_width": 2, "wall_height": 2}])
	return all


func new_skin() -> LevelmillSkin3D:
	var skin := LevelmillSkin3D.new()
	skin.cell_size = CELL
	skin.wall_height = HEIGHT
	return skin


## Walls are 1 thick, and span two cells.
func thin_kit() -> LevelmillSkin3D:
	var doorway := Node3D.new()
	var frame := SurfaceTool.new()
	frame.append_from(boxes([Rect2(-2, -0.5, 1.2, 1), Rect2(0.8, -0.5, 1.2, 1)]), 0, Transform3D())
	frame.append_from(boxes([Rect2(-0.8, -0.5, 1.6, 1)], 3, HEIGHT), 0, Transform3D())
	for mesh: Mesh in [frame.commit(), boxes([Rect2(-0.8, -0.1, 1.6, 0.2)], 0, 3)]:
		var node := MeshInstance3D.new()
		node.mesh = mesh
		node.name = "Leaf" if doorway.get_child_count() else "Doorway"
		mesh.resource_name = node.name.to_lower()
		doorway.add_child(node)
		node.owner = doorway
	var skin := new_skin()
	skin.looks = {
		"wall": [boxes([Rect2(-0.5, -2, 1, 4)]), boxes([Rect2(0, -0.5, 2, 1)])],
		"wall/corner": _junction([Vector2.UP, Vector2.RIGHT], Vector2(3, 1)),
		"wall/tee": _junction([Vector2.UP, Vector2.DOWN, Vector2.LEFT], Vector2.ZERO),
		"wall/crossing":
		_junction([Vector2.UP, Vector2.DOWN, Vector2.LEFT, Vector2.RIGHT], Vector2(2, 2)),
		"wall/end": boxes([Rect2(0, -0.5, 1.3, 1)]),
		"wall/doorway": scene_of(doorway),
		"floor": [boxes([Rect2(0, 0, 2, 2)], 0, 0.1), boxes([Rect2(-2, -3, 4, 6)], -0.1, 0.05)],
	}
	return skin


func _junction(arms: Array, middle: Vector2) -> Mesh:
	var rects := [Rect2(middle - Vector2(0.5, 0.5), Vector2.ONE)]
	for arm: Vector2 in arms:
		var size := Vector2.ONE + arm.abs() / 2
		rects.append(Rect2(middle + arm * 1.25 - size / 2, size))
	return boxes(rects)


func boxes(rects: Array, bottom := 0.0, top := HEIGHT) -> ArrayMesh:
	var tool := SurfaceTool.new()
	for rect: Rect2 in rects:
		var box := BoxMesh.new()
		box.size = Vector3(rect.size.x, top - bottom, rect.size.y)
		var middle := Vector3(rect.get_center().x, (top + bottom) / 2, rect.get_center().y)
		tool.append_from(box, 0, Transform3D(Basis.IDENTITY, middle))
	return tool.commit()


func scene_of(root: Node) -> PackedScene:
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


func cells_of(level: LevelmillLevel) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y in level.size.y:
		for x in level.size.x:
			cells.append(Vector2i(x, y))
	return cells


func is_wall(cell: Vector2i) -> bool:
	return map.level.get_cell_name(cell).begins_with("wall")


## From every floor cell, each wall beside it faces it, at most [param setback] behind its edge, and
## nothing is built on the cell. Between two such walls, a look along the diagonal ends too.
func check_walls_are_closed(setback: float) -> void:
	var drawn := TriangleMesh.new()
	drawn.create_from_faces(get_drawn_faces())
	for cell: Vector2i in cells_of(map.level).filter(map.level.is_walkable):
		for side in LevelmillLevel.SIDES:
			var across := Vector2i(side.y, -side.x)
			var way := Vector3(side.x, 0, side.y)
			for share: float in SAMPLES if is_wall(cell + side) else []:
				var runs_on: Vector2i = cell + side + across * (1 if share > 0.5 else -1)
				if setback > 0 and not is_wall(runs_on):
					continue
				var from := (
					map.cell_to_world(cell) + Vector3(across.x, 0, across.y) * (share - 0.5) * CELL
				)
				from.y = share * 2.5 + 0.3
				var met := drawn.intersect_segment(from, from + way * (CELL / 2 + setback + 0.01))
				var is_right: bool = met and met.normal.dot(way) < 0
				check(
					is_right and from.distance_to(met.position) > CELL / 2 - 0.01,
					"%s of %s" % [side, cell]
				)
			if is_wall(cell + side) and is_wall(cell + across):
				var from := map.cell_to_world(cell) + Vector3(0.03, 1, 0)
				var to := from + Vector3(side.x + across.x, 0, side.y + across.y) * CELL * 1.05
				check(not drawn.intersect_segment(from, to).is_empty(), "the corner of %s" % cell)


## Seen from above, no point has two tops of walls or two floors, and each floor cell has one.
func check_nothing_overlaps(is_thin: bool) -> void:
	var faces := get_drawn_faces()
	var tops := _count_layers(faces, HEIGHT)
	var floors := _count_layers(faces, 0)
	for sample: Vector2i in tops:
		var cell := Vector2i((Vector2(sample) / 4).floor())
		var is_in_wall := is_wall(cell) or map.level.get_door_at(cell) != null
		var is_on_line := sample.x % 4 in [1, 2] or sample.y % 4 in [1, 2] or not is_thin
		check(
			tops[sample] == 1 and is_in_wall and is_on_line, "%d tops in %s" % [tops[sample], cell]
		)
	check(tops.size() > 100 and floors.values().max() == 1, "floors overlap")
	for cell: Vector2i in cells_of(map.level).filter(map.level.is_walkable):
		check(
			floors.has(cell * 4) and floors.has(cell * 4 + Vector2i(3, 3)), "the floor of %s" % cell
		)


## For each of 4×4 samples in a cell, the upward triangles over it at one height.
func _count_layers(faces: PackedVector3Array, height: float) -> Dictionary:
	var counts := {}
	for at in range(0, faces.size(), 3):
		if (
			absf(faces[at].y - height) > 0.01
			or Plane(faces[at], faces[at + 1], faces[at + 2]).normal.y < 0.99
		):
			continue
		var corners := []
		for point in faces.slice(at, at + 3):
			corners.append(Vector2(point.x, point.z) * 4 / CELL)
		var box := Rect2(corners[0], Vector2.ZERO).expand(corners[1]).expand(corners[2])
		for y in range(floori(box.position.y), ceili(box.end.y)):
			for x in range(floori(box.position.x), ceili(box.end.x)):
				var point := Vector2(
					x + [0.5, 0.8137, 0.1863, 0.5][x % 4],
					y + [0.5719, 0.7541, 0.2459, 0.4281][y % 4]
				)
				if Geometry2D.point_is_inside_triangle(point, corners[0], corners[1], corners[2]):
					counts[Vector2i(x, y)] = counts.get(Vector2i(x, y), 0) + 1
	return counts
