extends "fault_case.gd"
## What holds in both hosts.


class Asker:
	extends Node

	func ask(answers: Array) -> void:
		answers.append(await Levelmill.generate("house"))

	## Godot leaks all that a freed node's waiting function held, so this one holds only a signal.
	func listen(finished: Signal, answers: Array) -> void:
		await finished
		answers.append(finished)


func test_python_runs_in_the_chosen_host() -> void:
	await next_one_works()
	same(Levelmill.get_python_pid() == OS.get_process_id(), is_embedded)


func test_replies_are_decoded_on_a_thread_where_there_is_one() -> void:
	var build := func(wire: Dictionary, error: LevelmillError) -> Array:
		return [LevelmillLevel.from_reply(wire, error), OS.get_thread_caller_id()]
	var built: Array = await Levelmill.request("generate", {"recipe": "house"}, build).wait()
	same(built[0].content_hash(), given.house_hash)
	same(built[1] == OS.get_main_thread_id(), is_threadless, "main thread")


func test_the_state_follows_python() -> void:
	var states := []
	var note := func() -> void: states.append(Levelmill.get_python_state())
	Levelmill.python_state_changed.connect(note)
	await restart_with(60)
	await next_one_works()
	same(states, ["stopped", "starting", "ready", "busy", "ready"])
	Levelmill.python_state_changed.disconnect(note)


func test_an_exit_ends_only_its_request() -> void:
	await next_one_works()
	var pid := Levelmill.get_python_pid()
	fails((await Levelmill.generate("exits")).error, "script", "SystemExit")
	if is_embedded:
		fails((await Levelmill.generate("exits", 0, {"hard": true})).error, "script", "SystemExit")
	await next_one_works()
	same(Levelmill.get_python_pid(), pid)


func test_ten_megabytes_of_prints_are_cut_short() -> void:
	same((await Levelmill.generate("chatters")).error, null)
	await until(func() -> bool: return "levelmill left out" in printed.text)
	check("first words, café" in printed.text, "the start is shown")
	check(printed.text.length() < 1_000_000, "%d were shown" % printed.text.length())
	await next_one_works()


func test_a_slow_request_holds_up_no_ping_cancel_or_description() -> void:
	var slow := await held()
	same(await Levelmill.request("ping").wait(), {})
	same((await Levelmill.describe("maze")).error, null)
	check(not slow.is_done, "it is still running")
	slow.cancel()
	fails((await slow.wait()).error, "cancelled", "cancelled")
	await next_one_works()


func test_500_queued_requests_survive_cancels_and_a_freed_asker() -> void:
	await held()
	var requests: Array[LevelmillRequest] = []
	var answers := []
	var asker := Asker.new()
	add_child(asker)
	for number in 500:
		requests.append(Levelmill.request_level("maze", number, {"width": 2, "height": 2}))
		if number % 100 == 1:
			asker.listen(requests[number].finished, answers)
		if number % 4 == 0:
			requests[number].cancel()
	await Levelmill.request("ping").wait()
	for number in range(2, 500, 4):
		requests[number].cancel()
	asker.free()
	release()
	for number in range(499, -1, -1):
		var level: LevelmillLevel = await requests[number].wait()
		same(
			level.error.code if level.error else level.seed,
			str(number) if number % 2 else "cancelled"
		)
	same([answers, Levelmill.get_python_state()], [[], "ready"])


func test_no_request_reads_outside_the_project() -> void:
	var outside := ProjectSettings.globalize_path("res://").path_join("../outside.toml")
	FileAccess.open(outside, FileAccess.WRITE).store_string('layout = "maze"')
	for path: String in [outside, "res://../outside.toml", "..\\..\\outside.toml"]:
		fails((await Levelmill.generate(path)).error, "content", "outside the game's project")
		fails((await Levelmill.describe(path)).error, "content", "outside the game's project")
		var table := {"rooms_table": path}
		fails((await Levelmill.generate("house", 0, table)).error, "content", "outside")


func test_the_token_is_in_no_command_line_variable_or_log() -> void:
	await next_one_works()
	await next_one_works()
	var host: RefCounted = Levelmill._client._dispatcher._transport._host
	for file: String in ["cmdline", "environ"]:
		var seen := FileAccess.open("/proc/%d/%s" % [host.pid, file], FileAccess.READ)
		var bytes := seen.get_buffer(1 << 20).hex_encode()
		check(bytes != "" and host.token.to_utf8_buffer().hex_encode() not in bytes, file)
	same(OS.get_environment("LEVELMILL_EMBED"), "")
	check(host.token.length() >= 32 and host.token not in printed.text, "the log")


func test_an_endless_loop_is_stopped_and_its_line_named() -> void:
	await restart_impatient()
	var pid := Levelmill.get_python_pid()
	var began := Engine.get_process_frames()
	var error := (await Levelmill.generate("loops")).error
	fails(error, "timeout", "The stage 'loops' was stopped after 1 seconds")
	same([error.file, error.line], ["res://levelmill/troubles.py", int(given.loop_line)])
	check(Engine.get_process_frames() - began > 3, "frames went by")
	same((await Levelmill.call_python("length_of", [PackedByteArray([1])])).value, 1)
	same(Levelmill.get_python_pid(), pid, "no restart was needed")


func test_a_blocking_call_ends_with_a_level_or_at_the_time_limit() -> void:
	await restart_impatient()
	var other := Levelmill.request_level("maze", 1)
	var began := Engine.get_process_frames()
	fails(Levelmill.generate_now("loops").error, "timeout", "stopped after 1 seconds")
	same([Engine.get_process_frames(), other.is_done], [began, false], "nothing else ran meanwhile")
	await other.wait()
	await restart_with(60)
	Levelmill.stop()
	var level := Levelmill.generate_now("maze", 1)
	same(level.content_hash(), (await Levelmill.generate("maze", 1)).content_hash())
	Levelmill.prepare_from(level.ref)
	same(Levelmill.generate_from_now(level.ref).content_hash(), level.content_hash())


func test_a_generator_that_resists_is_left_behind() -> void:
	await restart_with(60)
	var pid := Levelmill.get_python_pid()
	var stuck := Levelmill.request_level("resists")
	await stuck.progress
	stuck.cancel()
	# No exposed function is run twice, but this one has not begun.
	same((await Levelmill.call_python("length_of", [PackedByteArray([1])])).value, 1)
	same(Levelmill.get_python_pid() == pid, is_embedded)


## Prints how many objects ten houses leave behind, when nobody is there to take them.
func freed_askers() -> void:
	await Levelmill.generate("house")
	await physics_frames(2)
	var before := Performance.get_monitor(Performance.OBJECT_COUNT)
	for _house in 10:
		var asker := Asker.new()
		asker.ask(faults)
		asker.free()
	await next_one_works()
	await physics_frames(2)
	print("LEFT %d" % (Performance.get_monitor(Performance.OBJECT_COUNT) - before))


func leaks() -> Dictionary:
	var weights := []
	for count: int in [100, given.count]:
		for batch in range(0, count, 20):
			var last: LevelmillRequest
			for number in 20:
				last = Levelmill.request_level(
					"maze", count + batch + number, {"width": 3, "height": 3}
				)
			same((await last.wait()).error, null)
		var weight: Dictionary = (await Levelmill.call_python("weight")).value
		await physics_frames(2)
		weight.objects = Performance.get_monitor(Performance.OBJECT_COUNT)
		weight.bytes = OS.get_static_memory_usage()
		weights.append(weight)
	return {"before": weights[0], "after": weights[1]}


## Prints Python's id and waits to be killed, with a later child that has inherited the pipes.
func linger() -> void:
	await next_one_works()
	var later := OS.create_process("sleep", ["60"])
	Levelmill.request_level("freezes")
	await until(func() -> bool: return "freezing" in printed.text)
	printerr("PIDS %d %d" % [Levelmill.get_python_pid(), later])
	await until(func() -> bool: return false)


func quit_while_busy() -> int:
	await Levelmill.request_level("loops").progress
	return Levelmill.get_python_pid()
