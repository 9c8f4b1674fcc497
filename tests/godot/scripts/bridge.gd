extends "fault_case.gd"

const Packer := preload("res://addons/levelmill/runtime/msgpack/packer.gd")
const SlicedUnpacker := preload("res://addons/levelmill/runtime/msgpack/sliced_unpacker.gd")
const Steps := preload("res://addons/levelmill/runtime/steps.gd")
const Unpacker := preload("res://addons/levelmill/runtime/msgpack/unpacker.gd")


func test_a_failure_is_a_level_with_its_cause() -> void:
	var signalled := []
	Levelmill.failed.connect(
		func(_request: LevelmillRequest, error: LevelmillError) -> void:
			signalled.append(error.code)
	)
	var level := await Levelmill.generate("house", 7, {"widht": 40})
	check("Did you mean 'width'" in level.error.message, level.error.message)
	same(
		[level.size, level.rooms.size(), level.is_walkable(Vector2i.ZERO)],
		[Vector2i.ZERO, 0, false]
	)
	check(
		"Object" in (await Levelmill.generate("maze", 1, {"width": self})).error.message, "object"
	)
	check("2,048" in (await Levelmill.generate("cave", 1, {"width": 2049})).error.message, "limit")
	check("outside" in (await Levelmill.generate("../../x.toml")).error.message, "confined")
	same(signalled, ["parameter", "parameter", "limit", "content"])
	same((await Levelmill.generate_from(null)).error.code, "parameter")
	same((await Levelmill.generate("maze")).error, null, "the next one works")


func test_godots_own_types_work_as_parameters() -> void:
	var params := {&"start": Vector2i(1, 2), "width": 6.0, "theme": &"stone"}
	var level := await Levelmill.generate("maze", -9223372036854775807 - 1, params)
	same([level.start, level.size.x, level.seed], [Vector2i(3, 5), 13, "-9223372036854775808"])
	same(level.get_cell_name(Vector2i.ZERO), "wall.stone")


func test_python_is_kept_warm_and_comes_back_after_a_stop() -> void:
	await next_one_works()
	var first := Levelmill.get_python_pid()
	await next_one_works()
	check(first > 0 and Levelmill.get_python_pid() == first, "kept warm")
	var slow := await held()
	Levelmill.stop()
	same(Levelmill.get_python_pid(), 0)
	fails((await slow.wait()).error, "cancelled", "stopped")
	release()
	await next_one_works()


func test_frames_go_by_while_python_works_and_reports_progress() -> void:
	var stages := []
	Levelmill.progress.connect(
		func(_request: LevelmillRequest, stage: String, _done: float) -> void: stages.append(stage)
	)
	var began := Engine.get_process_frames()
	var level := await Levelmill.generate("cave", 1, {"width": 700, "height": 700})
	check(Engine.get_process_frames() - began > 5, "the main thread waited")
	same([stages, level.walkable.size()], [["cave", "proof"], 490000])


func test_recipes_describe_their_parameters() -> void:
	var maze := await Levelmill.describe("maze")
	var braid := maze.parameters[maze.parameters.find_custom(
		func(each: LevelmillParameter) -> bool: return each.name == "braid"
	)]
	same([braid.kind, braid.least, braid.most, braid.default], ["float", 0.0, 1.0, 0.0])
	same((await Levelmill.describe("mace")).error.code, "recipe")
	same((await Levelmill.list_recipes()).recipes[0].name, "townhouse")


func level_facts() -> Dictionary:
	var level := await Levelmill.generate(given.recipe, given.seed, given.params)
	var saved := LevelmillLevel.load_file(given.saved)
	same(saved.content_hash(), level.content_hash(), "a saved level")
	var facts := {"hash": level.content_hash(), "start": [level.start.x, level.start.y]}
	facts.rooms = level.rooms.map(
		func(room: LevelmillRoom) -> Array: return [room.kind, level.get_room_cells(room).size()]
	)
	facts.doors = level.doors.map(
		func(door: LevelmillDoor) -> Array: return [door.cells[0].x, door.cells[0].y, door.rooms[1]]
	)
	facts.objects = level.objects.map(func(each: LevelmillObject) -> String: return each.kind)
	facts.actors = level.actors.map(func(each: LevelmillActor) -> String: return each.kind)
	return facts


func first_answer() -> Dictionary:
	var level := await Levelmill.generate("maze")
	var pid := Levelmill.get_python_pid()
	return {"error": str(level.error), "pid": pid, "warnings": claim("levelmill uses")}


## Unpacks each given value and packs it again.
func repack() -> Array:
	var results := []
	for hex: String in given.packed:
		var unpacker := Unpacker.new()
		var value: Variant = unpacker.unpack(hex.hex_decode())
		results.append(null if unpacker.fault else Packer.new().pack(value).hex_encode())
		var sliced := SlicedUnpacker.new()
		var steps := Steps.new(true)
		var found := []
		sliced.unpack_in(steps, hex.hex_decode(), func(each: Variant) -> void: found.append(each))
		steps.advance(Steps.NO_DEADLINE)
		check(var_to_bytes(found) == var_to_bytes([value]), "in slices: " + hex.left(80))
		same(sliced.fault.is_empty(), unpacker.fault.is_empty(), "in slices")
	return results
