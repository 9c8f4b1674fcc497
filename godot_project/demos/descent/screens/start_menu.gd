class_name DescentStartMenu
extends ColorRect
## Starts a run from a seed, or goes on with the saved one.

## An empty seed stands for any.
signal run_wanted(recipe: String, run_seed: String, saved: Dictionary)

const RUN := "descent/journey"
const SHORT_RUN := "descent/short_journey"

var _saved := {}


func _unhandled_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed("ui_cancel"):
		_leave()


func open(save: LevelmillSave) -> void:
	var is_ours: bool = (
		save.data is Dictionary and is_same(save.data.get("format"), DescentRun.FORMAT)
	)
	_saved = save.data if is_ours else {}
	%Continue.visible = not _saved.is_empty()
	%Note.text = "A new run replaces the saved one." if _saved else ""
	if save.error and save.error.code != "no_file":
		%Note.text = "The saved run can't be read. " + save.error.message
	elif not (save.error or is_ours):
		%Note.text = "The saved run is from another version of Descent."
	(%Continue if _saved else %Run).grab_focus()


## For a gamepad, which can't type.
func _step(change: int) -> void:
	%Seed.text = str(%Seed.text.to_int() + change)


func _start(is_short: bool) -> void:
	run_wanted.emit(SHORT_RUN if is_short else RUN, %Seed.text.strip_edges(), {})


func _continue() -> void:
	run_wanted.emit(_saved.recipe, _saved.route.seed, _saved)


func _leave() -> void:
	DemoScenes.go_to_title(get_tree())
