extends "coop_case.gd"
## Changes as values: what peers emit and apply.

var random := RandomNumberGenerator.new()


func test_peers_agree_after_random_edits_at_the_same_time() -> void:
	for each: int in given.seeds:
		random.seed = each
		await open_party(["station", "house"][each % 2], 7)
		for step in 150:
			var peer: int = pick(levels.keys())
			edit_at_random(levels[peer])
			if random.randf() < 0.15:
				syncs[peer].flush()
			syncs[peer].poll(0)
			for link: Vector2i in post.keys():
				if random.randf() < 0.3:
					deliver(link.x, link.y)
			if step == 100:
				syncs[1].add_peer(3)  # as after a refusal
		settle()
		check(levels[1].content_hash() != levels[1].hash_as_made, "something changed")
		join(4)
		var edited := fresh_copy()
		for _edit in 20:
			edit_at_random(edited)
		join(5, "", edited)
		check_alike("seed %d" % each)


func test_a_change_is_small_is_not_sent_back_and_can_be_repeated() -> void:
	await open_party("house", 7, 1)
	var chest := find_chest(levels[1])
	levels[1].objects[chest].items.pop_back()
	new_object(levels[1], "crate", free_cells(levels[1])[0])
	syncs[1].flush()
	check(post[Vector2i(1, 2)][0].size() < 3000, "it is small")
	var change := next_change(1, 2)
	var before := sent
	same(syncs[2].apply(change), null)
	syncs[2].flush()
	same(sent, before, "changes emitted by applying")
	check_alike("once")
	levels[2].objects[chest].items.clear()
	same(syncs[2].apply(change), null)
	same(levels[2].objects[chest].items.size(), 0, "a repeat undoes nothing")
	settle()
	check_alike("twice")


func test_polling_finds_a_direct_edit() -> void:
	await open_party("house", 7, 1)
	var chest := find_chest(levels[1])
	levels[2].objects[chest].items[0].value = 12345
	for _frame in 2000:
		syncs[2].poll(0.001)
	deliver(2, 1)
	same(levels[1].objects[chest].items[0].value, 12345)
	levels[2].objects[chest].items.clear()
	for _frame in 20:
		syncs[2].poll(0.001)  # a block of containers, but only one record's fields
	deliver(2, 1)
	same(levels[1].objects[chest].items.size(), 0, "found sooner")


func test_a_damaged_change_is_refused_and_changes_nothing() -> void:
	await open_party("house", 7, 1)
	var wrong := [null, -7, 1 << 40, "x", [], [[1]], {}, Vector2i(-9, 9999), RefCounted.new()]
	for from: int in [1, 2]:
		var to := 3 - from
		var level := levels[from]
		level.set_cell(free_cells(level)[0], level.layers.keys()[0], "new%d" % from, false)
		new_object(level, "crate", free_cells(level)[0])
		level.objects[0].cell = free_cells(level)[1]
		level.doors[0].data["barred"] = from == 1
		level.actors.reverse()
		syncs[from].flush()
		var change := next_change(from, to)
		var before := levels[to].content_hash()
		var damaged := [null, 3, {}, change.merged({"after": 5}, true)]
		for index: int in change.edits.size():
			var edit: Dictionary = change.edits[index]
			for key: String in ["list", "field", "key", "value"]:
				for value: Variant in wrong:
					if is_damage(edit, key, value):
						damaged.append(change.duplicate(true))
						damaged[-1].edits[index][key] = value
		for ask: Array in [["take", 99999, null], ["move", 0, 0], ["x", 0, 0], ["items", 0, [1]]]:
			damaged.append(change.merged({"ask": ask}))
		for each: Variant in damaged:
			var error := syncs[to].apply(each, from)
			check(error != null and error.code == "peer", "refusing %s" % [each])
		var other := syncs[to].apply(change.merged({"level": "f00"}, true), from)
		same(str(other), "The change belongs to another level.")
		same(str(syncs[to].apply(change, 9)), "Peer 9 does not share this level.")
		same(levels[to].content_hash(), before)
		same(syncs[to].apply(change, from), null)
		check_alike("after the whole one")


func test_a_guest_cannot_write_the_journey_or_where_stairs_lead() -> void:
	await open_party("station", 7, 1)
	levels[2].data["x"] = 1
	syncs[2].flush()
	var change := next_change(2, 1)
	change.edits = [{"list": "journey", "key": 0, "field": "unlocked", "value": "2"}]
	same(str(syncs[1].apply(change, 2)), "Only the host may change 'unlocked' of journey 0.")
	change.edits = [{"list": "objects", "key": 0, "field": "data", "name": "to", "value": [{}]}]
	same(str(syncs[1].apply(change, 2)), "Only the host may change 'data' of objects 0.")


func test_two_players_do_not_both_get_one_item() -> void:
	await open_party("house", 7)
	var chest := find_chest(levels[1])
	var count := levels[1].objects[chest].items.size()
	var got := {}
	var take := func(peer: int, key: String, is_one: bool) -> void:
		var object := levels[peer].objects[chest]
		got[key] = (
			(await syncs[peer].take_items(object, object.items[0] if is_one else null)).size()
		)
	levels[1].objects[chest].items[0].name = "the only one"
	settle()
	take.call(2, "one", true)
	take.call(3, "the same one", true)
	settle()
	take.call(2, "all", false)
	take.call(1, "all, on the host", false)
	settle()
	same(got, {"one": 1, "the same one": 0, "all, on the host": count - 1, "all": 0})
	check_alike("emptied")


func test_what_two_peers_add_at_once_is_all_kept() -> void:
	await open_party("house", 7)
	var chest := find_chest(levels[1])
	var counts := [levels[1].objects.size() + 3, levels[1].objects[chest].items.size() + 3]
	for peer in levels:
		levels[peer].objects[chest].items.append(LevelmillItem.new({"name": str(peer)}))
		new_object(levels[peer], "crate", free_cells(levels[peer])[peer])
		syncs[peer].flush()
	settle()
	check_alike("added")
	same([levels[3].objects.size(), levels[3].objects[chest].items.size()], counts)
	var ids := levels[3].objects.map(func(each: LevelmillObject) -> int: return each.id)
	same(ids, range(counts[0]))


func test_one_key_goes_to_one_player() -> void:
	for is_own: bool in [false, true]:
		await open_party("station", 7)
		syncs[1].own_holdings = is_own
		var key := new_object(levels[1], "key", levels[1].start)
		key.gives = ["gold_key"]
		settle()
		var rewarded := []
		var gained := []
		for peer in levels:
			var journey := levels[peer].journey
			journey.gained.connect(func(_gift: String) -> void: gained.append(peer))
			journey.object_taken.connect(note_reward.bind(peer, rewarded))
		for peer: int in [2, 3, 2]:
			levels[peer].journey.take(levels[peer].objects[-1])
		settle()
		gained.sort()
		same(rewarded, [2])
		same(gained, [2] if is_own else [1, 2, 3])
		same(counts_of("gold_key"), [0, 1, 0] if is_own else [1, 1, 1])
		check_alike("taken")


func test_a_party_with_keys_of_their_own_always_finishes() -> void:
	for each: int in given.seeds:
		random.seed = each
		await open_party("station", each, 2, {"locks.chain": 3})
		syncs[1].own_holdings = true
		settle()
		for step in levels[1].walkthrough.size():
			var move := levels[1].walkthrough[step]
			var peer: int = pick(levels.keys())
			if move.action == "take":
				levels[peer].journey.take(levels[peer].objects[move.object])
			if step == 3:
				settle()
				leave(3)
			for opener: int in levels if move.action == "open" else {}:
				levels[opener].journey.open(levels[opener].doors[move.door])
			settle()
		var openings := levels[2].walkthrough.filter(is_opening)
		check(openings.size() >= 3, "seed %d has locks" % each)
		for move: LevelmillMove in openings:
			check(not levels[2].journey.is_locked(levels[2].doors[move.door]), "seed %d" % each)
		check_alike("finished")


func test_seals_in_different_hands_open_their_door() -> void:
	await open_party("station", 7)
	syncs[1].own_holdings = true
	var door := levels[1].doors.find_custom(levels[1].journey.is_locked)
	levels[1].locks[levels[1].doors[door].lock].needs = ["a", "b"]
	levels[1].locks[levels[1].doors[door].lock].consumes = true
	levels[2].journey.give("a")
	settle()
	same(levels[2].journey.can_open(levels[2].doors[door]), false, "with one seal found")
	levels[3].journey.give("b")
	settle()
	same(levels[1].journey.open(levels[1].doors[door]), false, "for one who holds none")
	levels[2].journey.open(levels[2].doors[door])
	settle()
	same(levels[3].journey.is_locked(levels[3].doors[door]), false)
	same(counts_of("a") + counts_of("b"), [0, 0, 0, 0, 0, 0])


func test_keys_outlast_leaving_and_saving() -> void:
	await open_party("station", 7, 1)
	syncs[1].own_holdings = true
	join(3, "blue")
	levels[3].journey.give("key")
	settle()
	same(counts_of("key"), [0, 0, 1])
	var memory := LevelmillMemory.new()
	memory.track(levels[1])
	var saved: Variant = JSON.parse_string(JSON.stringify(memory.save()))
	leave(3)
	same(counts_of("key"), [1, 1], "while they are away")
	await open_party("station", 7, 1)
	syncs[1].own_holdings = true
	memory.restore(saved)
	memory.track(levels[1])
	settle()
	same(counts_of("key"), [1, 1], "before they are back")
	join(8, "blue")
	same(counts_of("key"), [0, 0, 1], "once they are back")
	syncs[2].close()
	same(levels[2].journey.count("key"), 1, "with the host gone")


func test_the_guide_leads_to_the_door_whose_key_another_holds() -> void:
	await open_party("station", 7, 1)
	syncs[1].own_holdings = true
	var door := levels[1].doors[levels[1].walkthrough.filter(is_opening)[0].door]
	levels[1].walkthrough = levels[1].walkthrough.filter(is_opening)
	for gift in levels[1].locks[door.lock].needs:
		levels[2].journey.give(gift)
	settle()
	await map.show_level(levels[1])
	same(levels[1].journey.can_open(door), false)
	same(map.find_goal(map.cell_to_world(levels[1].start)).door, door.id)


func is_opening(move: LevelmillMove) -> bool:
	return move.action == "open"


func note_reward(_object: LevelmillObject, peer: int, rewarded: Array) -> void:
	if not levels[peer].journey.is_restoring:
		rewarded.append(peer)


func counts_of(gift: String) -> Array:
	return levels.values().map(func(level: LevelmillLevel) -> int: return level.journey.count(gift))


func is_damage(edit: Dictionary, key: String, value: Variant) -> bool:
	if key == "key":
		var is_unused: bool = (
			edit.field in ["order", "legends"] or (edit.field == "added" and is_same(value, -7))
		)
		return value is not int or not is_unused
	var is_list: bool = edit.field in ["data", "legends"] and is_same(typeof(value), TYPE_ARRAY)
	return key != "value" or not is_list


func pick(list: Array) -> Variant:
	return list[random.randi() % list.size()]


## Among few cells and records, so that peers often edit the same one.
func edit_at_random(level: LevelmillLevel) -> void:
	var cell := level.start.clamp(Vector2i(2, 2), level.size - Vector2i(3, 3))
	cell += Vector2i(random.randi_range(-2, 2), random.randi_range(-2, 2))
	var object: LevelmillObject = pick(level.objects.slice(0, 3) + level.objects.slice(-3))
	var number := random.randi() % 4
	match random.randi() % 16:
		0, 1:
			level.set_cell(
				cell, pick(level.layers.keys()), "new%d" % (random.randi() % 9), number > 1
			)
		2:
			level.remove_object(object)
		3:
			object.cell = cell
		4:
			object.items.append(LevelmillItem.new({"name": str(number), "data": {"at": cell}}))
		5:
			object.items.pop_front()
		6:
			new_object(level, "crate", cell)
		7:
			var values := [
				0.1, PackedInt32Array([number]), LevelmillItem.new({"name": "a"}), level.ref
			]
			pick([level, object, level.doors[0]]).data[pick(["a", &"b", 3])] = values[number]
		8:
			pick([level, object, level.doors[0]]).data.erase(pick(["a", "b", 3]))
		9:
			level.journey.take(object)
		10:
			level.exit = cell
		11:
			level.passable[cell.y * level.size.x + cell.x] = number % 2
		12:
			level.objects.erase(object)
		13:
			level.objects.append(level.objects.pop_front())
		14:
			var door: LevelmillDoor = pick(level.doors)
			for gift: String in level.locks[door.lock].needs if door.lock >= 0 else []:
				level.journey.give(gift)
			level.journey.open(door)
		15:
			object.removed = false
			object.gives.append("gift")
