extends RefCounted
## Has Python survey the previewed level, for the overlay of jumps. Where the design has failed the
## proof, it gets the level that failed.

signal changed

const _DockModel := preload("../dock/dock_model.gd")
const _Survey := preload("survey.gd")

## Null until Python has answered.
var survey: _Survey

var _model: _DockModel
var _level: LevelmillLevel
var _request: LevelmillRequest


func _init(model: _DockModel) -> void:
	_model = model


## [param shown] is the level in the viewport, or null.
func follow(shown: LevelmillLevel, is_wanted: bool) -> void:
	var error := _model.level.error if _model.level else null
	var has_failed := error != null and error.code == "unplayable"
	var level := _model.level if has_failed else shown
	level = level if is_wanted and level and (has_failed or level.is_side_view()) else null
	if level == _level:
		return
	_level = level
	survey = null
	if _request:
		_request.finished.disconnect(_on_answered)
		_request.cancel()
	_request = null
	if level and (has_failed or level.packed):
		var args := {"design": _model.design.to_args()} if has_failed else {"level": level.packed}
		_request = _model.levelmill.request("check", args)
		_request.finished.connect(_on_answered)


func _on_answered() -> void:
	if not _request.error and _request.result.levels:
		survey = _Survey.new(_request.result.levels[0])
		changed.emit()
	_request = null
