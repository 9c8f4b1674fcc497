extends RefCounted
## Turns what a game can see into JSON. It uses only the documented API of the first release.

const LISTS: Array[String] = ["rooms", "doors", "objects", "actors", "areas", "buildings"]
const ITEM: Array[String] = [
	"name", "category", "value", "weight", "volume", "data", "room_kind", "object_kind"
]
const SETTINGS := {
	"LevelmillLook": ["underlay"],
	"LevelmillTerrainLook": ["underlay", "terrain", "joins", "extend_edges"],
	"LevelmillTileLook": ["underlay", "source_id", "atlas_coords", "alternative"],
	"LevelmillSpriteLook": ["texture", "north", "east", "west", "offset"],
	"LevelmillSceneLook": ["scene", "rotates"],
	"LevelmillVariedLook": ["variants"],
	"LevelmillLayerStyle": ["z_index", "y_sort", "dual_grid"],
	"LevelmillWardrobe": ["folder", "layers", "frame_size", "rows", "walk_frames", "tones"],
	"LevelmillAppearance": ["parts", "skin"],
	"LevelmillSkin":
	[
		"tile_set",
		"looks",
		"look_folders",
		"wardrobe",
		"fallback",
		"matching_kinds",
		"layers",
		"y_sort",
		"pixel_art",
		"collision",
		"collision_layer",
		"closed_edges",
		"sensor_mask",
		"navigation_layers",
		"agent_radius",
	],
}


static func of_level(level: LevelmillLevel) -> Dictionary:
	var facts := {"made": [level.recipe, level.seed, plain(level.size), plain(level.start)]}
	facts.journey = of_journey(level)
	facts.removed = ids(level.objects, func(each: LevelmillObject) -> bool: return each.removed)
	facts.gone = ids(
		level.actors, func(each: LevelmillActor) -> bool: return "removed" in each.data
	)
	facts.notes = {"level": plain(level.data.get("note"))}
	var all_data := [plain(level.data)]
	for list in LISTS:
		for record: LevelmillRecord in level.get(list):
			all_data.append(plain(record.data))
			if record.data.has("note"):
				facts.notes["%s %d" % [list, record.id]] = plain(record.data.note)
	facts.data = digest(all_data)
	var items := level.objects.map(
		func(each: LevelmillObject) -> Array: return of_items(each.items)
	)
	facts.items = [items.reduce(_add_size, 0), digest(items)]
	facts.dug = level.data.get("note", {}).get("dug", []).map(_of_cell.bind(level))
	var cells := []
	for y in level.size.y:
		for x in level.size.x:
			cells.append(_of_cell(Vector2i(x, y), level))
	facts.cells = digest(cells)
	return facts


static func of_journey(level: LevelmillLevel) -> Dictionary:
	return {
		"held": Array(level.journey.get_held()),
		"taken": ids(level.objects, level.journey.is_taken),
		"locked": ids(level.doors, level.journey.is_locked),
		"visited": level.journey.get_visited(),
	}


static func of_items(items: Array) -> Array:
	return items.map(func(item: LevelmillItem) -> Array: return plain(ITEM.map(item.get)))


static func of_run(run: LevelmillRunProgress) -> Dictionary:
	var told := func(node: LevelmillRunNode) -> String: return "%d %s" % [node.id, node.kind]
	return {"route": run.route.map(told), "choices": run.get_choices().map(told)}


## One line for each node that the scene's own file holds.
static func of_scene(scene: Node) -> Dictionary:
	var facts := {}
	for node in scene.find_children("*"):
		if node.owner != scene:
			continue
		var line := [class_of(node), node.scene_file_path.get_file(), node.get("position")]
		line.append_array(["texture", "look", "polygon"].map(node.get))
		for key: String in ["kind", "cells", "facing", "data", "items", "gives", "needs", "recipe"]:
			line.append(node.get_meta(key) if node.has_meta(key) else null)
		if node is TileMapLayer:
			line.append(node.get_used_cells().map(_of_tile.bind(node)))
		facts[str(scene.get_path_to(node))] = "%s %s" % [line[0], digest(plain(line))]
	return facts


## What a map shows: its tiles, and the kind of node that each thing got.
static func of_drawing(map: LevelmillMap) -> Dictionary:
	var tiles := []
	for layer_name: String in ["ground", "ground_top", "walls", "Floor", "Walls"]:
		for y in map.level.size.y:
			for x in map.level.size.x:
				var layer := map.get_tile_layer(Vector2i(x, y), layer_name)
				if layer and layer.get_cell_source_id(Vector2i(x, y)) >= 0:
					tiles.append(_of_tile(Vector2i(x, y), layer))
	var nodes := {}
	for list: String in ["doors", "objects", "actors", "placements"]:
		for record: LevelmillRecord in map.level.get(list):
			var kind := class_of(map.get_node_of(record))
			nodes[kind] = nodes.get(kind, 0) + 1
	var unmapped := Array(map.get_unmapped_names())
	unmapped.sort()
	return {"tiles": [tiles.size(), digest(plain(tiles))], "nodes": nodes, "unmapped": unmapped}


## Whatever JSON would change becomes text that keeps its type.
static func plain(value: Variant) -> Variant:
	if value is Array:
		return value.map(plain)
	if value is Dictionary:
		var fields := {}
		for key: Variant in value:
			fields[str(key)] = plain(value[key])
		return fields
	if value is Resource and value.resource_path and "::" not in value.resource_path:
		return value.resource_path
	if value is Resource:
		return of_resource(value)
	return value if value is String or value is bool or value == null else var_to_str(value)


static func of_resource(resource: Resource) -> Dictionary:
	var fields := {"class": class_of(resource)}
	for setting: String in SETTINGS.get(fields["class"], []):
		fields[setting] = plain(resource.get(setting))
	return fields


static func class_of(object: Object) -> String:
	var script: Script = object.get_script() if object else null
	if script and script.get_global_name():
		return script.get_global_name()
	return object.get_class() if object else "none"


static func ids(records: Array, holds: Callable) -> Array:
	return records.filter(holds).map(func(each: LevelmillRecord) -> int: return each.id)


static func digest(value: Variant) -> String:
	return JSON.stringify(value).sha256_text().left(12)


static func _add_size(sum: int, list: Array) -> int:
	return sum + list.size()


static func _of_tile(cell: Vector2i, layer: TileMapLayer) -> Array:
	return [cell, layer.get_cell_atlas_coords(cell), layer.get_cell_tile_data(cell) != null]


static func _of_cell(cell: Vector2i, level: LevelmillLevel) -> String:
	var names := level.layers.keys().map(
		func(layer: String) -> String: return level.get_cell_name(cell, layer)
	)
	var room := level.get_room_at(cell)
	var ground := [level.is_walkable(cell), level.is_passable(cell), room.id if room else -1]
	return "%s %s %s" % [cell, "/".join(names), ground]
