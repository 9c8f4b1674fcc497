@tool
extends HBoxContainer
## The state of the editor's Python, and the buttons that restart it and open its window.

const _DockModel := preload("dock_model.gd")

const STATES := {
	"stopped": ["Python is stopped", "font_disabled_color"],
	"starting": ["Python is starting…", "warning_color"],
	"ready": ["Python is ready", "success_color"],
	"busy": ["Python is working…", "accent_color"],
	"failed": ["Python has failed", "error_color"],
}

const NO_PACKAGE := "To install that module's package, press the tools button below."

var _model: _DockModel


func set_up(model: _DockModel) -> void:
	_model = model
	model.levelmill.python_state_changed.connect(_on_state_changed)
	%Delay.timeout.connect(_show_state)
	%Restart.pressed.connect(_restart)
	%OpenPython.pressed.connect(%PythonDialog.open)
	model.level_made.connect(_suggest_a_package)
	_show_state()


## Short work is not shown, or the words would flicker.
func _on_state_changed() -> void:
	if _model.levelmill.get_python_state() == "busy" and is_inside_tree():
		%Delay.start()
	else:
		_show_state()


func _show_state() -> void:
	%Delay.stop()
	var state: Array = STATES[_model.levelmill.get_python_state()]
	%State.text = state[0]
	%Lamp.add_theme_color_override("font_color", get_theme_color(state[1], "Editor"))
	_model.report("python", _model.levelmill.get_python_error())


func _suggest_a_package() -> void:
	var error := _model.level.error
	var is_missing := error != null and "ModuleNotFoundError" in error.message
	_model.note("package", [NO_PACKAGE] if is_missing else [])


func _restart() -> void:
	_model.levelmill.restart()
	_model.refresh()
