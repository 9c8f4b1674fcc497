extends Node
## A game that knows nothing of levelmill: its player, scene changer and saves.

signal scene_changed

const SAVE := "user://keep.json"

var player: CharacterBody2D = preload("res://player.tscn").instantiate()
var state := {"bag": [], "done": []}


func change_scene(path: String) -> void:
	get_tree().paused = true
	await get_tree().process_frame
	if player.get_parent():
		player.get_parent().remove_child(player)
	get_tree().change_scene_to_file(path)
	await get_tree().scene_changed
	get_tree().paused = false
	scene_changed.emit()


func is_done(node: Node) -> bool:
	return String(node.name) in state.done


func save_game() -> void:
	state.scene = get_tree().current_scene.scene_file_path
	state.position = [player.position.x, player.position.y]
	FileAccess.open(SAVE, FileAccess.WRITE).store_string(JSON.stringify(state))


func load_game() -> void:
	state = JSON.parse_string(FileAccess.get_file_as_string(SAVE))
	player.position = Vector2(state.position[0], state.position[1])
	await change_scene(state.scene)
