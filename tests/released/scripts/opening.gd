extends "case.gd"
## Opens each thing that the sample game has stored, and returns what it holds.

const Facts := preload("facts.gd")

const LEVELS := {
	"cave": ["cave", 7, {"width": 40, "height": 30}],
	"house": ["house", "café", {}],
	"floor 1": ["depths", 3, {"floor": 1}],
	"floor 2": ["depths", 3, {"floor": 2}],
	"floor 5": ["depths", 3, {"floor": 5}],
	"station": ["station", -1, {}],
	"city": ["city", 2, {"width": 64, "height": 64}],
	"own recipe": ["my_house", 7, {}],
	"own table": ["house", 4, {"loot.loot_table": "res://levelmill/my_loot.csv"}],
	"own generator": ["my_arena", 7, {"side": 25}],
	"pins": ["pinned", 1, {}],
	"plan": ["graph", 7, {"plan": "res://levelmill/vault plan.json"}],
	"painted rooms": ["dungeon", 7, {"pieces": "res://demos/rooms/temple.toml"}],
}
const PACKED: Array[String] = ["cave", "floor 1", "floor 2", "own recipe", "own generator"]
const MAZE_RUN := {"acts": 1, "levels": ["maze"], "with_floor": [], "with_enemies": []}
const SKINS := {"res://every_look.tres": "own recipe", "res://tiles_skin.tres": "cave"}
const SCENES: Array[String] = ["dock_house", "dock_depths", "dock_rooms", "command_line"]


func open_all() -> Dictionary:
	var whole := read("whole")
	var bag := LevelmillMemory.unpack_items(read_json().bag)
	var facts := {
		"memory": await open_memory(read("game").memory, LEVELS.keys()),
		"memory in JSON": await open_memory(read_json().memory, LEVELS.keys()),
		"journey": await open_journey(),
		"run": await open_run("run", {}),
		"backpack": Facts.of_items(bag),
		"level in a save": Facts.of_level(whole.level),
		"level file": Facts.of_level(LevelmillLevel.load_file("res://saves/played.level")),
		"other results in a save": of_results(whole),
		"skins": await open_skins(),
		"painted rooms": await drawn("painted rooms", null),
		"baked scenes": await open_scenes(),
	}
	var again := LevelmillMemory.new()
	succeed(again.restore(read("game").memory))
	succeed(again.track(await make("house")))
	facts["memory, saved again"] = await open_memory(again.save(), LEVELS.keys())
	return facts


## For a game that has no Python.
func open_pack() -> Dictionary:
	ProjectSettings.set_setting("levelmill/packs/use", "always")
	return {
		"memory with a pack": await open_memory(read("game").memory, PACKED),
		"run from a pack": await open_run("maze_run", MAZE_RUN),
	}


func succeed(error: LevelmillError) -> void:
	check(error == null, error.message if error else "")


func make(title: String) -> LevelmillLevel:
	var order: Array = LEVELS[title]
	var level: LevelmillLevel = await Levelmill.generate(order[0], order[1], order[2])
	succeed(level.error)
	return level


func read(save_name: String) -> Dictionary:
	var save := LevelmillSave.read("res://saves/%s.save" % save_name)
	succeed(save.error)
	return save.data


func read_json() -> Dictionary:
	return JSON.parse_string(FileAccess.get_file_as_string("res://saves/game.json"))


func open_memory(saved: Dictionary, titles: Array) -> Dictionary:
	var memory := LevelmillMemory.new()
	succeed(memory.restore(saved))
	var facts := {}
	for title: String in titles:
		var level := await make(title)
		succeed(memory.track(level))
		facts[title] = Facts.of_level(level)
		if level.buildings:
			var inside: LevelmillLevel = await Levelmill.generate_from(level.buildings[0].interior)
			succeed(memory.track(inside))
			facts.interior = Facts.of_level(inside)
	return facts


func open_journey() -> Dictionary:
	var level := await make("station")
	succeed(level.journey.restore(read_json().journey))
	return Facts.of_journey(level)


func open_run(key: String, params: Dictionary) -> Dictionary:
	var run := LevelmillRunProgress.new(await Levelmill.generate_run(7, params))
	succeed(run.restore(read_json()[key]))
	return Facts.of_run(run)


func of_results(whole: Dictionary) -> Dictionary:
	return {
		"run": whole.run.nodes.map(func(node: LevelmillRunNode) -> String: return node.kind),
		"crowd": Facts.plain(whole.crowd.actors),
		"board": whole.board.tasks.map(func(task: LevelmillTask) -> String: return task.text),
		"ref": [whole.ref.recipe, whole.ref.seed, Facts.plain(whole.ref.params)],
		"items": Facts.of_items(whole.items),
	}


func open_skins() -> Dictionary:
	var facts := {}
	for path: String in SKINS:
		var skin: LevelmillSkin = load(path)
		facts[path] = {"settings": Facts.of_resource(skin), "drawn": await drawn(SKINS[path], skin)}
	return facts


func drawn(title: String, skin: LevelmillSkin) -> Dictionary:
	var map := LevelmillMap.new()
	map.skin = skin
	add_child(map)
	succeed(await map.show_level(await make(title)))
	var facts := Facts.of_drawing(map)
	await map.clear_level()
	map.queue_free()
	return facts


func open_scenes() -> Dictionary:
	var facts := {}
	for scene_name in SCENES:
		var file: PackedScene = load("res://%s.tscn" % scene_name)
		var scene := file.instantiate()
		check_stored_properties(file.get_state(), scene)
		facts[scene_name] = Facts.of_scene(scene)
		add_child(scene)  # so that its scripts run, and any error fails the case
		await physics_frames(3)
		scene.free()
	return facts


## Godot drops in silence a stored value whose property is gone.
func check_stored_properties(stored: SceneState, scene: Node) -> void:
	for index in stored.get_node_count():
		var node := scene.get_node(stored.get_node_path(index))
		for each in stored.get_node_property_count(index):
			var property := stored.get_node_property_name(index, each)
			var is_known := property in node or property.begins_with("metadata/")
			check(is_known, "%s has no property %s" % [Facts.class_of(node), property])
