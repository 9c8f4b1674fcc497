extends Node
## A run map to walk. Leaving for the gallery keeps the route, as plain data in a file.

@export var run_seed := 1
@export_file var save_path := "user://run_demo.json"

@onready var _view: LevelmillRunView = %View
@onready var _caption: Label = %Caption
@onready var _error_panel: DemoErrorPanel = %ErrorPanel


func _ready() -> void:
	var saved: Variant = _read_save()
	if saved is Dictionary:
		run_seed = str(saved.get("seed", run_seed)).to_int()
	await _show_run()
	# A damaged save is refused, and the run then begins at its start.
	_view.progress.restore(saved)
	_show_caption()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("menu"):
		_leave()
	elif event.is_action_pressed("next_seed"):
		run_seed += 1
		await _show_run()
		_on_progress()
	elif event.is_action_pressed("first_person"):
		_caption.text = "A run map has no first person"


func _show_run() -> void:
	var map := await Levelmill.generate_run(run_seed)
	if map.error:
		_error_panel.show_error(map.error)
	else:
		_view.show_map(map)


func _on_progress() -> void:
	_show_caption()
	var file := FileAccess.open(save_path, FileAccess.WRITE) if _view.progress.current else null
	if file:
		file.store_string(JSON.stringify(_view.progress.save()))


func _show_caption() -> void:
	var progress := _view.progress
	if not progress.current:
		return
	var gold := 0
	for node in progress.route:
		gold = maxi(0, gold + node.reward + node.gold)
	var stage := "move %d of %d" % [progress.current.move, progress.map.nodes[-1].move]
	var place := "journey done" if progress.is_finished() else stage
	_caption.text = "Run %s · %s · %d gold" % [progress.map.seed, place, gold]


func _read_save() -> Variant:
	var json := JSON.new()
	if FileAccess.file_exists(save_path):
		json.parse(FileAccess.get_file_as_string(save_path))
	return json.data


func _leave() -> void:
	get_tree().change_scene_to_file(DemoScenes.GALLERY)
