extends Node
## Shows each level that LEVELMILL_ASKS names, and prints a report with the game's files.

const FOLDER := "res://story/"
const INTRO := "res://intro.level"
## None of these names a file, and neither does "res://playtest/alice.save" in a comment.
const VAGUE := ["res://%s/%s", "res://levelmill/%s", "user://alice.save", "%s.save", "%s.png"]


func _ready() -> void:
	var map := LevelmillMap.new()
	add_child(map)
	var answers := []
	for ask: Array in JSON.parse_string(OS.get_environment("LEVELMILL_ASKS")):
		var level := await Levelmill.generate(ask[0], ask[1], ask[2])
		if level.error:
			answers.append(level.error.code)
			continue
		map.show_level(level)
		await map.level_ready
		answers.append(level.content_hash())
	print("REPORT ", JSON.stringify({"answers": answers, "files": _files_in("res://")}))
	get_tree().quit()


func _files_in(folder: String) -> Array:
	var files := []
	for file in DirAccess.get_files_at(folder):
		files.append(folder.path_join(file).trim_prefix("res://"))
	for inner in DirAccess.get_directories_at(folder):
		files += _files_in(folder.path_join(inner))
	return files
