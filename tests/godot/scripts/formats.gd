extends "map_case.gd"
## Opens files: the committed samples, and those that are wrong.

const Saves := preload("saves.gd")
const Settings := preload("res://addons/levelmill/runtime/settings.gd")
const PackLibrary := preload("res://addons/levelmill/runtime/packs/pack_library.gd")


func open_format_1() -> void:
	var painted := LevelmillLevel.load_file(given.folder.path_join("painted.level"))
	same([painted.seed, painted.content_hash().left(12)], ["é", "2653bfe468ff"])
	same(await map.show_level(painted), null)
	var save := LevelmillSave.read(given.folder.path_join("game.save"))
	same(str(save.error), "<null>")
	var saves := Saves.new()
	same(var_to_str(save.data.values), var_to_str(saves.values))
	saves.free()
	var level: LevelmillLevel = save.data.level
	same([level.content_hash().left(12), level == save.data.same_level], ["c1c03e3bc3a5", true])
	same([level.journey.has("lantern"), level.rooms[1].data.visits], [true, 2])
	same([level.objects[1].items[-1].name, save.data.item.name], ["soap", "soap"])
	same([save.data.crowd.actors.size(), save.data.board.tasks.size()], [3, 2])
	same([save.data.run.nodes[-1].kind, save.data.ref.recipe], ["end", "house"])
	same(await map.show_level(level), null)
	ProjectSettings.set_setting(Settings.PACK_USE, "always")
	ProjectSettings.set_setting(Settings.PACK_PATHS, PackedStringArray([given.folder]))
	var city := await Levelmill.generate("city", 1, {"width": 44, "height": 40})
	var from_pack := {
		"9b98ad8fb80d": await Levelmill.generate("maze", "é", {"width": 4, "height": 3}),
		"00456e10529a": await Levelmill.generate("depths", 1, {"floor": 2, "rooms": 8}),
		"c8ea616dba66": await Levelmill.generate_from(save.data.ref),
		"39f89f505335": city,
	}
	for wanted: String in from_pack:
		same(from_pack[wanted].content_hash().left(12), wanted)
	same((await Levelmill.generate_tasks(city, 1, {"count": 2})).tasks.size(), 2)
	same((await Levelmill.list_recipes()).recipes.size(), 7)


## Each file's error, or "", and how far the opening of them all raised the peak of memory.
func open_bad_files() -> Dictionary:
	var before := OS.get_static_memory_usage()
	var errors := []
	for path: String in given.paths:
		var error := _open(path)
		errors.append(error.message if error else "")
	claim("Decompression failed")
	claim("compression.cpp")
	return {"errors": errors, "peak": OS.get_static_memory_peak_usage() - before}


func _open(path: String) -> LevelmillError:
	if path.ends_with(".level"):
		return LevelmillLevel.load_file(path).error
	if path.ends_with(".save"):
		return LevelmillSave.read(path).error
	var shelf := PackLibrary.new([path])
	LevelmillRecipeList.from_reply(shelf.answer("list", {}).wire, null)
	shelf.answer("generate", {"recipe": "maze", "seed": 9, "params": {"width": 1}})
	var small := {"recipe": "maze", "seed": 7, "params": {"width": 4, "height": 3}}
	var error := shelf.answer("generate", small).error
	var pack := PackLibrary._Pack.new(path)
	for place: int in pack._archive.sizes.size() if not (error or pack.error) else 0:
		error = error if error else pack._archive.read(place).error
	return error
