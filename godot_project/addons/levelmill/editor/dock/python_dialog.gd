@tool
extends AcceptDialog
## Adds Python packages for the game's own generators, and builds a bundle for any system.

const _DockModel := preload("dock_model.gd")
const _PythonFinder := preload("../../runtime/bridge/hosts/python_finder.gd")
const _PythonJob := preload("../python_job.gd")
const _Target := preload("../export/target.gd")

const MODULE := "levelmill_bridge.shipping.dock_jobs"
const SIZE := Vector2(520, 420)

var _model: _DockModel
## Null unless one is running. It goes on while the window is closed.
var _job: _PythonJob
var _task := ""
var _has_missing := false


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _job:
		_job.stop()


func _process(_delta: float) -> void:
	if not _job:
		set_process(false)
	elif _job.poll():
		_finish()
	elif _job.stage:
		%JobReport.text = _job.stage + "…"


func set_up(model: _DockModel) -> void:
	_model = model
	for system in _Target.SYSTEMS:
		%System.add_item(system)
	%System.select(maxi(_Target.SYSTEMS.find(_PythonFinder.this_system()), 0))
	%PackageName.text_changed.connect(_update.unbind(1))
	%PackageName.text_submitted.connect(_add.unbind(1))
	%AddPackage.pressed.connect(_add)
	%InstallMissing.pressed.connect(_start.bind("install", ""))
	%BuildBundle.pressed.connect(func() -> void: _start("bundle", %System.text))


func open() -> void:
	popup_centered(SIZE * EditorInterface.get_editor_scale())
	%PackageName.grab_focus()
	_start("list", "")


## Whether a job is running.
func is_busy() -> bool:
	return _job != null


func _add() -> void:
	if %PackageName.text.strip_edges():
		_start("install", %PackageName.text.strip_edges())


func _start(task: String, subject: String) -> void:
	if _job:
		return
	if task == "install":
		_model.levelmill.stop()  # on Windows, it holds the files of what it has imported
	_task = task
	_job = _PythonJob.new(MODULE, {"task": task, "subject": subject})
	_say("Working…", "font_color")
	set_process(true)
	_update()


func _finish() -> void:
	var answer := _job.answer
	_job = null
	if answer.is_empty():
		_say("No Python with levelmill was found. " + _PythonFinder.get_advice(), "error_color")
	elif answer.fault:
		_say(answer.fault, "error_color")
	else:
		var text := "\n".join(answer.warnings + [answer.summary])
		_say(text, "warning_color" if answer.warnings else "font_color")
	_list(answer.get("packages", []), answer.get("missing", []))
	if _task == "install":
		%PackageName.text = %PackageName.text if answer.get("fault", "?") else ""
		_model.levelmill.restart()
		_model.refresh()
	_update()


func _list(packages: Array, missing: Array) -> void:
	%Packages.clear()
	for package: String in packages:
		%Packages.add_item(
			package + ("  (not installed)" if package in missing else ""), null, false
		)
	_has_missing = not missing.is_empty()


func _say(text: String, color: String) -> void:
	%JobReport.text = text
	%JobReport.add_theme_color_override("default_color", get_theme_color(color, "Editor"))


func _update() -> void:
	%AddPackage.disabled = is_busy() or %PackageName.text.strip_edges().is_empty()
	%InstallMissing.visible = _has_missing
	%InstallMissing.disabled = is_busy()
	%BuildBundle.disabled = is_busy()
