extends "editor_case.gd"
## The dock's Pack tab.

const Pack := preload("res://addons/levelmill/runtime/packs/pack.gd")
const SeedList := preload("res://addons/levelmill/editor/pack/seed_list.gd")
const PackLibrary := preload("res://addons/levelmill/runtime/packs/pack_library.gd")

const PACK := "res://my packs/é.levelpack"


func test_the_tab_adds_to_a_pack_removes_from_it_and_can_be_cancelled() -> void:
	remove_at_end(PACK)
	remove_at_end(PACK.get_base_dir())
	model.change("Choose", {"recipe": "maze", "seed": "a, b", "params": {"start": Vector2i(1, 2)}})
	await settle()
	await open_tab("Pack")
	type_into(part("PackFile"), "my packs/é")
	part("PackSeeds").text = "0-2"
	await click(part("PackThisSeed"))
	await _press("PackAdd")
	same(_hash_in_pack("maze", "a, b", {"start": Vector2i(1, 2)}), model.level.content_hash())

	model.change("Choose", {"recipe": "depths", "seed": "5", "params": {"floor": 2}})
	await settle()
	part("PackSeeds").text = "5"
	part("PackFloors").value = 2
	await _press("PackAdd")
	same(_hash_in_pack("depths", "5", {"floor": 2}), model.level.content_hash())
	check(part("PackSummary").text.begins_with("6 in all"), part("PackSummary").text)
	await screenshot("pack_tab")

	var before := FileAccess.get_sha256(PACK)
	part("PackSeeds").text = "0-999"
	await click(part("PackAdd"))
	await _press("PackCancel")
	same([FileAccess.get_sha256(PACK), messages()], [before, ""], "after a cancel")
	part("PackSeeds").text = "9-1"
	await _press("PackAdd")
	check("must go upward" in messages(), messages())

	await click(part("PackOrders"), Vector2(0.5, 8.0 / part("PackOrders").size.y + 0.02))
	var elsewhere: Array = Pack.new(PACK).index.orders + [{"recipe": "maze", "seeds": ["9"]}]
	await model.levelmill.request("pack", {"path": PACK, "orders": elsewhere}).wait()
	await _press("PackRemove")
	same([part("PackOrders").item_count, messages()], [2, ""], "what was added meanwhile stays")
	same(_hash_in_pack("maze", "0", {"start": Vector2i(1, 2)}), "not_packed")

	write(PACK, "someone else's file")
	await _press("PackRemake")
	check("is not a pack" in part("PackSummary").text, part("PackSummary").text)
	same([part("PackAdd").disabled, FileAccess.get_size(PACK)], [true, 19])
	type_into(part("PackFile"), "res://levels.levelpack")


func test_seeds_are_read_as_they_are_typed() -> void:
	var typed := ' -1 - 1,, é 7 ,"3-4", "a ""b"", c",'
	same(Array(SeedList.new(typed).seeds), ["-1", "0", "1", "é 7", "3-4", 'a "b", c'])
	same([SeedList.with("", "1-2"), SeedList.with("0-5", "3")], ['"1-2"', "0-5"])
	check(SeedList.new(" ").fault != "" and SeedList.new("0-99999").fault != "", "none, too many")


func _press(button: String) -> void:
	await click(part(button))
	await until(func() -> bool: return not part("PackWork").visible, "the pack")


## As a game would find it.
func _hash_in_pack(recipe: String, level_seed: String, params: Dictionary) -> String:
	var args := {"recipe": recipe, "seed": level_seed, "params": params}
	var reply := PackLibrary.new(["res://"]).answer("generate", args)
	return reply.error.code if reply.error else reply.wire.hash
