extends "case.gd"
## The base of the bridge's tests. They need troubles.py in the project.

const Settings := preload("res://addons/levelmill/runtime/settings.gd")

var is_embedded := Settings.read_host() == "embedded"
## As in a web export, where the main thread polls the bridge once a frame.
var is_threadless := OS.has_environment("TEST_WITHOUT_THREADS")
var printed := Printed.new()


class Printed:
	extends Logger
	var lock := Mutex.new()
	var text := ""

	func _log_message(message: String, _error: bool) -> void:
		lock.lock()
		text += message
		lock.unlock()


func _enter_tree() -> void:
	OS.add_logger(printed)
	if is_threadless and Levelmill._client.has_threads:
		Levelmill._client.has_threads = false
		Levelmill.restart()


func _exit_tree() -> void:
	OS.remove_logger(printed)


func until(holds: Callable) -> void:
	while not holds.call():
		await get_tree().process_frame


func restart_with(stage_seconds: float) -> void:
	ProjectSettings.set_setting(Settings.STAGE_SECONDS, stage_seconds)
	Levelmill.restart()
	await Levelmill.request("ping").wait()


## Allows a stage one second, and loads the game's generators, which a slow machine may not manage.
func restart_impatient() -> void:
	await restart_with(1)
	while (await Levelmill.generate("crowded")).error:
		pass


## A request that has begun, and ends only after [method release].
func held() -> LevelmillRequest:
	DirAccess.remove_absolute("res://levelmill/" + _flag())
	var request := Levelmill.request_level("waits", 0, {"flag": _flag()})
	await request.progress
	return request


func release() -> void:
	FileAccess.open("res://levelmill/" + _flag(), FileAccess.WRITE).close()


func fails(error: LevelmillError, code: String, words: String) -> void:
	var holds := error and error.code == code and words in error.message
	check(holds, "wanted %s with '%s', found %s: %s" % [code, words, error and error.code, error])


func next_one_works() -> void:
	same((await Levelmill.generate("maze")).error, null, "the next one")


func _flag() -> String:
	return "go%d" % OS.get_process_id()
