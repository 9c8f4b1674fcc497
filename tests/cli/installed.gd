extends "res://tests/case.gd"
## Runs in a project that holds only what `levelmill install` put there, and the README's example.


func test_the_readmes_example_shows_a_house() -> String:
	var example: Node = load("res://readme.gd").new()
	add_child(example)
	var map: LevelmillMap = await example.child_entered_tree
	await map.level_ready
	var level := map.level
	var tiles := 0
	for layer: TileMapLayer in map.find_children("*", "TileMapLayer", true, false):
		if layer.is_visible_in_tree():
			tiles += layer.get_used_cells().filter(layer.get_cell_tile_data).size()
	check(tiles >= level.size.x * level.size.y, "only %d tiles are drawn" % tiles)
	same(map.get_unmapped_names(), PackedStringArray(), "names that have no art")
	for record: LevelmillRecord in level.doors + level.objects + level.actors:
		var kind: String = record.get("kind")
		check(map.get_node_of(record) != null or kind == "archway", "the %s is shown" % kind)
	return level.content_hash()
