extends "map_case.gd"
## A game's own scenes as looks: their properties, names and ids, and the start and the exit.

const Coffer := preload("own_scenes/coffer.gd")
const COFFER := preload("own_scenes/coffer.tscn")

var skin := LevelmillSkin.get_default().with_scenes({})
var key := OwnWare.new()
var coin := OwnWare.new()
var junk := OwnWare.new()


func _init() -> void:
	map.skin = skin


func test_a_chest_gets_its_items_by_name_then_category_then_default() -> void:
	var gem := OwnWare.new()
	skin.items = {"Gold Bar": gem, "money": coin, "default": junk, "key": key, "rag": null}
	_use("chest", {"ware": "items", "wares": "items", "amount": "count", "strength": "value"})
	var chest := await _show_chest(["rag", "wallet/money", "gold_bar/money", "purse/money", "cup"])
	check(chest.wares == [coin, gem, coin, junk], "all of them")
	same([chest.ware, chest.amount, chest.strength], [coin, 2, 25.0])
	chest = await _show_chest(["wallet/money"], ["small_key"])
	same([chest.ware, chest.amount], [key, 1], "a key comes before the loot")
	skin.items.merge({"seal": gem, "red_key": coin})
	chest = await _show_chest([], ["small_key_2", "red_key_2", "purple_seal_a"])
	check(chest.wares == [key, coin, gem], "gifts with a number or a letter")
	chest = await _show_chest([])
	same([chest.ware, chest.amount, chest.wares.size()], [null, 0, 0], "empty")


func test_items_become_enums_and_text_with_or_without_an_entry() -> void:
	skin.items = {"money": "coin", "cup": Coffer.Kind.KEY}
	_use("chest", {"kind": "items", "kinds": "items", "Lid:labels": "items"})
	var chest := await _show_chest(["wallet/money", "red_wand/arms", "cup"], ["blue_key"])
	same([chest.kind] + chest.kinds, [3, 3, 4, 5, 3])
	same(Array(chest.get_node("Lid").labels), ["blue_key", "coin", "red_wand", "3"])


func test_doors_keys_and_enemies_get_their_records_facts() -> void:
	skin.items = {"key": key}
	_use(
		"door.locked", {"ware": "needs", "is_locked": "locked", "side": "facing", "label": "facing"}
	)
	_use("key", {"ware": "gives", "label": "id", "point": "cell"})
	_use("enemy", {"strength": "data.depth", "labels": "data.tags", "amount": "params.floor"})
	var level := await show_new("depths", 3, {"floor": 2})
	var door := level.doors[level.doors.find_custom(map.journey.is_locked)]
	var gate := map.get_node_of(door)
	same([gate.ware, gate.is_locked, gate.label], [key, true, door.FACINGS.find_key(door.facing)])
	same(gate.side, [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i.DOWN].find(door.facing))
	var object := level.objects[level.objects.find_custom(_is_a.bind("key"))]
	var pickup := map.get_node_of(object)
	same(
		[pickup.ware, pickup.label, pickup.point],
		[key, pickup.get_meta("levelmill_id"), Vector2(object.cell)]
	)
	same(map.find_children("KeyIn_*", "", true, false), [], "no second key of the add-on's")
	for actor in level.actors:
		var enemy := map.get_node_of(actor)
		same([enemy.strength, enemy.amount], [float(actor.data.depth), 2])
		same(enemy.labels, PackedStringArray(actor.data.tags))
	map.journey.take(object)
	for gift in level.locks[door.lock].needs:
		map.journey.give(gift)
	map.journey.open(door)
	await map.show_level(level)
	same(map.get_node_of(door).is_locked, false, "once it was opened")


func test_a_key_of_the_games_still_opens_a_door_of_the_add_ons() -> void:
	skin.items = {"key": key}
	_use("key", {"ware": "gives"})
	await show_new("depths", 3)
	check(not map.find_children("KeyIn_*", "", true, false).is_empty(), "the journey gets the key")


func test_constants_stay_text_and_the_offset_moves_the_instance() -> void:
	var look := _use("chest", {"strength": "data.pack"})
	look.constants = {"label": "items", "Lid:label": "1 + 1", "kind": "Coin", "strength": 7}
	look.constants.merge({"notes": {"a": [1]}, "Lid:visible": false})
	look.offset = Vector2(-8, 3)
	var chest := await _show_chest([])
	var lid := chest.get_node("Lid")
	same([chest.label, lid.label, lid.visible], ["items", "1 + 1", false])
	same([chest.kind, chest.strength], [Coffer.Kind.COIN, 7.0], "a constant fills in for data")
	chest.notes.a.append(2)
	same(look.constants.notes, {"a": [1]}, "an instance has its own copy")
	var object := map.level.objects[map.level.objects.find_custom(_is_a.bind("chest"))]
	same(chest.global_position, map.cell_to_world(object.cell) + look.offset)


func test_each_mistake_is_named_once_with_the_likely_spelling() -> void:
	var look := _use("enemy", {"amuont": "count", "label": "itemz", "Lidd:label": "id"})
	look.properties.merge({"strength": "data.dept", "at_ready": "id", "point": "kind"})
	look.properties.merge({"amount": "params.flor", "Lid:amount": "OS.get_name()"})
	look.constants = {"kind": "coins", "ware": Curve.new()}
	_use("chest", {"Lid:ware": "items"})
	await show_new("depths", 3)
	await show_new("depths", 3)
	for told: String in [
		"'amuont' in coffer.tscn, for 'enemy",
		"Did you mean 'items'?",
		"no node 'Lidd'. Did you mean 'Lid'?",
		"Did you mean 'depth'?",
		"Did you mean 'params.floor'?",
		"no source 'OS.get_name()'",
		"'at_ready' in coffer.tscn",
		"it is of the type Vector2, and 'enemy",
		"Did you mean 'Coin'?",
		"it is of the type OwnWare",
		"the skin's items have no entry for",
	]:
		same(claim(told), 1, told)


func test_node_created_comes_for_every_node_when_all_is_set_but_before_ready() -> void:
	for look_name: String in ["door", "chest", "enemy", "start", "exit", "area.spawn", "water"]:
		_use(look_name, {}).constants = {"amount": 9}
	var seen := {}
	map.node_created.connect(
		func(node: Node2D, spot: LevelmillSpot) -> void:
			check(not (node.is_node_ready() or seen.has(spot.id)), spot.id)
			same(node.get_meta("levelmill_id"), spot.id)
			node.set_meta("seen", true)
			seen[spot.id] = [node, [node.name, node.position, node.get("amount"), true]]
	)
	var level := await show_new("depths", 3)
	map.set_cell(level.start, "ground", "water", true)
	var nodes := seen.values().map(func(each: Array) -> Node: return each[0])
	for record: LevelmillRecord in [] + level.doors + level.objects + level.actors:
		check(not map.get_node_of(record) or map.get_node_of(record) in nodes, record.get("kind"))
	check(map.start_node is Coffer and map.start_node in nodes, "the start")
	check(map.exit_node is Coffer and map.exit_node in nodes, "the exit")
	check(nodes[-1].name.begins_with("Cell_ground"), "a cell")
	for each: Array in seen.values():
		if each[0] is Coffer:
			same(each[0].at_ready, each[1])
			same(each[1][2], 9)


func test_a_listener_may_free_a_node_or_give_it_a_parent() -> void:
	map.node_created.connect(
		func(node: Node2D, spot: LevelmillSpot) -> void:
			if spot.record is LevelmillActor:
				add_child(node)
			elif spot.name == "torch":
				node.free()
	)
	var level := await show_new("depths", 3)
	same(map.get_node_of(level.actors[0]).get_parent(), self)
	check(not map.get_node_of(level.objects.filter(_is_a.bind("torch"))[0]), "the torch is gone")


func test_ids_are_equal_in_equal_levels_and_differ_between_levels() -> void:
	var ids := []
	map.node_created.connect(
		func(node: Node2D, spot: LevelmillSpot) -> void:
			ids[-1].append(spot.id)
			check(node.name in [spot.id, "Start", "Exit"], node.name)
	)
	for params: Dictionary in [{}, {"floor": 1}, {"floor": 2}]:
		ids.append([])
		await show_new("depths", 3, params)
		ids[-1].sort()
	same(ids[0], ids[1], "asked for in two ways")
	same(ids[0].filter(ids[2].has), [], "on two floors")
	ids.append([])
	map.journey.take(map.level.objects[0])
	same(map.level.save_file("user://ids.level"), null)
	await map.show_level(LevelmillLevel.load_file("user://ids.level"))
	DirAccess.remove_absolute("user://ids.level")
	ids[-1].sort()
	same(ids[3], ids[2], "played, saved and loaded")


func test_the_start_and_the_exit_have_nodes_without_looks() -> void:
	skin.looks.erase("exit")
	for recipe: String in ["cave", "house"]:
		var level := await show_new(recipe, 7)
		same(map.start_node.global_position, map.cell_to_world(level.start), recipe)
		same(map.exit_node.global_position, map.cell_to_world(level.exit), recipe)


func test_a_scene_with_a_body_leaves_nothing_in_the_way_once_it_is_freed() -> void:
	var level := await Levelmill.generate("house", 7)
	var pot: LevelmillObject = level.objects.filter(_blocks)[0]
	for collision: LevelmillSkin.Collision in [
		LevelmillSkin.Collision.LEVEL, LevelmillSkin.Collision.TILES
	]:
		for layer: int in [1, 2]:  # on 2 it would not stop the player, so the map must
			skin.collision = collision
			_use(pot.kind, {}).scene = _pack_body(layer)
			await map.show_level(level)
			check(is_solid(pot.cell), "it blocks")
			map.get_node_of(pot).free()
			await physics_frames(2)
			same(is_solid(pot.cell), layer == 2, "once it is gone from layer %d" % layer)


func _pack_body(layer: int) -> PackedScene:
	var body := StaticBody2D.new()
	var shape := CollisionShape2D.new()
	body.collision_layer = layer
	shape.shape = CircleShape2D.new()
	shape.shape.radius = 24
	body.add_child(shape, true)
	shape.owner = body
	var scene := PackedScene.new()
	scene.pack(body)
	body.free()
	return scene


func _use(look_name: String, properties: Dictionary[String, String]) -> LevelmillSceneLook:
	var look := LevelmillSceneLook.new()
	look.scene = COFFER
	look.properties = properties
	skin.looks[look_name] = look
	return look


## Each item is `name` or `name/category`, and is worth 5.
func _show_chest(items: Array, gives := PackedStringArray()) -> Coffer:
	var level := await Levelmill.generate("depths", 3)
	var chests := level.objects.filter(_is_a.bind("chest"))
	for chest: LevelmillObject in chests:
		chest.gives = gives
		chest.items.clear()
		for each: String in items:
			var parts := (each + "/").split("/")
			chest.items.append(
				LevelmillItem.new({"name": parts[0], "category": parts[1], "value": 5})
			)
	await map.show_level(level)
	return map.get_node_of(chests[0])


func _is_a(object: LevelmillObject, kind: String) -> bool:
	return object.kind == kind


func _blocks(object: LevelmillObject) -> bool:
	return object.blocks
