extends "map_case.gd"
## As in Godot's default web export. Given: the `hash` of a large house, and a `folder` with a pack.

const Settings := preload("res://addons/levelmill/runtime/settings.gd")
const Steps := preload("res://addons/levelmill/runtime/steps.gd")
const ThreadTask := preload("res://addons/levelmill/runtime/map/thread_task.gd")

const LARGE := {"width": 80, "height": 50}


func _enter_tree() -> void:
	_use_threads(false)


func _exit_tree() -> void:
	_use_threads(true)


func test_steps_keep_their_order_when_they_are_sliced() -> void:
	for steps: Steps in [Steps.new(), Steps.new(true)]:
		var done := []
		var note := func(each: int) -> void: done.append(each)
		steps.add(steps.add_each.bind([1, 2, 3], note, 2))
		steps.add(note.bind(4))
		var calls := 1
		while not steps.advance(0):
			calls += 1
		same([done, calls], [[1, 2, 3, 4], 4 if steps.is_sliced else 1])


func test_a_reply_is_decoded_over_several_frames() -> void:
	var request := Levelmill.request_level("house", 1, LARGE)
	await request.progress
	while Levelmill._client._dispatcher._sent:
		await get_tree().process_frame
	var arrived := Engine.get_process_frames()
	var level: LevelmillLevel = await request.wait()
	check(Engine.get_process_frames() > arrived, "frames went by")
	same(level.content_hash(), given.hash)


func test_a_level_that_is_cancelled_or_stopped_while_it_is_decoded_leaves_nothing() -> void:
	for stops: bool in [false, true]:
		var request := Levelmill.request_level("house", 1, LARGE)
		while (
			not Levelmill._client._dispatcher or Levelmill._client._dispatcher._decoding.is_done()
		):
			await get_tree().process_frame
		(Levelmill.stop if stops else request.cancel).call()
		same((await request.wait()).error.code, "cancelled")
		same((await Levelmill.generate("maze")).error, null)


func test_a_packed_level_is_decoded_over_several_frames_or_at_once() -> void:
	ProjectSettings.set_setting(Settings.PACK_USE, "always")
	ProjectSettings.set_setting(Settings.PACK_PATHS, PackedStringArray([given.folder]))
	var began := Engine.get_process_frames()
	same((await Levelmill.generate("house", 1, LARGE)).content_hash(), given.hash)
	check(Engine.get_process_frames() > began + 2, "frames went by")
	same(Levelmill.generate_now("house", 1, LARGE).content_hash(), given.hash)


func test_a_level_is_shown_with_its_collision_and_paths() -> void:
	for at_once: bool in [false, true]:
		var level := await Levelmill.generate("cave", int(at_once))
		same(map.show_level_now(level) if at_once else await map.show_level(level), null)
		while not map.is_level_ready:
			await get_tree().process_frame
		check_every_cell()
		var goal := map.cell_to_world(level.exit)
		check(navigate(map.cell_to_world(level.start), goal)[-1].distance_to(goal) < 1, "mesh path")
		check(map.find_path(map.cell_to_world(level.start), goal)[-1].is_equal_approx(goal), "grid")


func _use_threads(uses: bool) -> void:
	ThreadTask.has_threads = uses
	Levelmill._client.has_threads = uses
	Levelmill.stop()
