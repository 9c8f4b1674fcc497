extends Control
## Shows how far Python's download has come. On a desktop there is none, and this stays hidden.

@onready var _bar: ProgressBar = %Bar


func _process(_delta: float) -> void:
	_bar.value = Levelmill.get_python_progress()
	visible = _bar.value > 0.0 and Levelmill.get_python_state() == "starting"
