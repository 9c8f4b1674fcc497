extends "play_case.gd"


func test_fog_covers_rooms_and_people_until_they_are_entered() -> void:
	await show_house()
	var fog := LevelmillFog.new()
	var lifted := []
	fog.body = add_mark(near)
	fog.revealed.connect(lifted.append)
	map.add_child(fog)
	var person := add_person(far)
	person.add_to_group(LevelmillFog.HIDDEN_GROUP)
	await physics_frames(3)
	for cell: Vector2i in all_cells().filter(house.get_room_at):
		same(fog.hides(at(cell)), house.get_room_at(cell) != house.get_room_at(near), str(cell))
	check(not fog.hides(at(door.cells[0])), "its doorway shows")
	check(not person.visible, "the person is hidden")
	fog.body.global_position = at(door.cells[0])
	await physics_frames(3)
	check(fog.hides(at(far)), "a doorway is not yet the room")
	fog.body.global_position = at(far)
	await physics_frames(3)
	check(person.visible and not fog.hides(at(near)), "both rooms show")
	same(lifted, [house.get_room_at(near), house.get_room_at(far)])
	fog.body = null
	var dungeon := await show_new("depths")
	var enemy := map.get_node_of(dungeon.actors[0])
	check(not enemy.visible, "an actor is hidden from the first frame")
	fog.reveal(dungeon.rooms[dungeon.actors[0].room])
	await physics_frames(3)
	check(enemy.visible, "revealed from code")
	var cave := await show_new("cave")
	check(not fog.hides(at(cave.exit)), "one room has no fog")
	var thick := await show_new("house", 1, {"wall_height": 3, "wall_width": 4})
	same([thick.wall_height, thick.wall_width], [3, 4])
	fog.reveal(thick.rooms[0])
	await physics_frames(3)
	var corner := thick.rooms[0].bounds.position
	check(not fog.hides(at(corner - Vector2i(2, 3))), "its face and its half of a wall show")
	check(fog.hides(at(corner - Vector2i(3, 0))), "the other half does not")


func test_a_level_made_again_is_as_it_was_left() -> void:
	var memory := LevelmillMemory.new()
	var level := await Levelmill.generate("house", 7)
	same(memory.track(level), null)
	await map.show_level(level)
	var full := level.objects.filter(func(each: LevelmillObject) -> bool: return each.items != [])
	var item: LevelmillItem = full[0].items.pop_back()
	full[1].items.append(item)
	full[1].data["marks"] = [3, Vector2i(1, 2)]
	level.remove_object(full[2])
	level.set_cell(level.rooms[1].center, "walls", "rubble", false)
	level.journey.visit(level.rooms[2])
	map.remove_actor(level.actors[0])
	var inner: LevelmillDoor = level.doors.filter(_is_plain)[0]
	map.get_node_of(inner).opens_by_itself = false
	map.get_node_of(inner).open()
	memory.put_away(level)
	var later := LevelmillMemory.new()
	same(later.restore(JSON.parse_string(JSON.stringify(memory.save()))), null)
	var again := await Levelmill.generate("house", 7)
	same(later.track(again), null)
	await map.show_level(again)
	same(again.content_hash(), level.content_hash(), "cells and objects")
	for object in level.objects:
		var packed := LevelmillMemory.pack_items(again.objects[object.id].items)
		same(packed, LevelmillMemory.pack_items(object.items), "items")
		same(again.objects[object.id].data, object.data, "data")
	same(again.objects[full[1].id].items[-1].room_kind, item.room_kind)
	same(again.journey.get_visited(), level.journey.get_visited())
	check(not map.get_node_of(again.actors[0]), "the removed actor")
	map.get_node_of(again.doors[inner.id]).opens_by_itself = false
	check(map.get_node_of(again.doors[inner.id]).is_open, "the door is as it was left")
	await _check_that_other_levels_and_damage_change_nothing(later)


func test_a_fade_hides_the_change_of_level_and_places_the_body() -> void:
	var fade := LevelmillFade.new()
	fade.hide()
	add_child(fade)
	var body := add_body(Vector2i.ZERO)
	var seen := []
	map.level_ready.connect(func() -> void: seen.append([fade.modulate.a, body.can_process()]))
	fade.travel(map, Levelmill.request_level("cave", 1), body)
	same(await fade.travel(map, Levelmill.request_level("maze", 1), body), null)
	same(seen, [[1.0, false]], "one level came, in the dark")
	same([map.level.recipe, map.world_to_cell(body.global_position)], ["maze", map.level.start])
	var error := await fade.travel(map, Levelmill.request_level("no_such"), body, Vector2i.ZERO)
	check("no_such" in error.message and map.is_level_ready, "a failure keeps the level")
	await physics_frames(20)
	check(body.can_process() and not fade.visible, "play goes on")


func _is_plain(each: LevelmillDoor) -> bool:
	return each.kind == "door"


func _check_that_other_levels_and_damage_change_nothing(memory: LevelmillMemory) -> void:
	var other := await Levelmill.generate("house", 8)
	same(memory.track(other), null)
	check(other.changed_cells.is_empty(), "another level is fresh")
	for junk: Variant in [
		null,
		{},
		{"format": 3, "levels": []},
		{"format": 2, "levels": [{}]},
		{"format": 1, "levels": {"a": {}}}
	]:
		same(memory.restore(junk).code, "save", "refuses %s" % str(junk))
	var text := JSON.stringify(memory.save()).replace('"content":"', '"content":"AAAA')
	same(memory.restore(JSON.parse_string(text)), null)
	var fresh := await Levelmill.generate("house", 7)
	check(memory.track(fresh) != null and fresh.changed_cells.is_empty(), "damage is refused")
