extends Node
## In an export: shows each level that LEVELMILL_ASKS names beside the demo, and prints a report.


func _ready() -> void:
	if not OS.has_environment("LEVELMILL_ASKS"):
		return
	var asks: Variant = JSON.parse_string(OS.get_environment("LEVELMILL_ASKS"))
	var map := LevelmillMap.new()
	add_child(map)
	var answers := []
	for ask: Array in asks:
		var level := await Levelmill.generate(ask[0], ask[1], ask[2])
		if level.error:
			answers.append({"error": level.error.code, "message": level.error.message})
			continue
		map.show_level(level)
		await map.level_ready
		var tiles := 0
		for layer: TileMapLayer in map.find_children("*", "TileMapLayer", true, false):
			tiles += layer.get_used_cells().size()
		answers.append({"hash": level.content_hash(), "tiles": tiles})
	var called := await Levelmill.call_python("use_the_runtime")
	var report := {
		"answers": answers,
		"called": called.value if called.error == null else called.error.message,
		"python_files": _mapped_files(Levelmill.get_python_pid()),
		"has_editor": DirAccess.dir_exists_absolute("res://addons/levelmill/editor"),
		"has_excluded": FileAccess.file_exists("res://draft.level"),
		"has_saved_level": FileAccess.file_exists("res://demos/crowd/square.level"),
	}
	print("REPORT ", JSON.stringify(report))
	get_tree().quit()


func named_table() -> String:
	return "res://data/Räume.csv"


func _mapped_files(pid: int) -> Array:
	var files := {}
	var maps := FileAccess.open("/proc/%d/maps" % pid, FileAccess.READ) if pid else null
	while maps and not maps.eof_reached():
		var line := maps.get_line()
		if "/" in line:
			files[line.substr(line.find("/"))] = true
	return files.keys()
