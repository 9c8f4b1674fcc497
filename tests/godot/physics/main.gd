extends SceneTree
## Runs the trials of trials.json, several at a time, and writes reports.json.

const Trial := preload("trial.gd")
const AT_ONCE := 16

var _waiting: Array = JSON.parse_string(FileAccess.get_file_as_string("res://trials.json"))
var _running: Array[Trial] = []
var _reports: Array[Dictionary] = []


func _initialize() -> void:
	Engine.physics_ticks_per_second = _waiting[0].figures.ticks


func _physics_process(_delta: float) -> bool:
	for trial: Trial in _running.duplicate():
		trial.tick()
		if trial.is_done:
			_running.erase(trial)
			trial.queue_free()
	while _waiting and _running.size() < AT_ONCE:
		_running.append(Trial.new(_waiting.pop_front()))
		_reports.append(_running[-1].report)
		root.add_child(_running[-1])
	if not _running:
		FileAccess.open("res://reports.json", FileAccess.WRITE).store_string(
			JSON.stringify(_reports)
		)
	return not _running
