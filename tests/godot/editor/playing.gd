extends "editor_case.gd"

## Notes its Python's id once it has a level, after starting a child that inherits the pipes.
const GAME := """extends Node
func _ready() -> void:
	get_tree().create_timer(180).timeout.connect(get_tree().quit)  # if the test fails to end it
	var level: RefCounted = await get_node("/root/Levelmill").generate("maze", 7)
	var later := OS.create_process("sleep", ["60"])
	var note := [get_node("/root/Levelmill").get_python_pid(), later, level.content_hash()]
	var path := "res://.levelmill/played_%s" % EngineDebugger.is_active()
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify(note))
"""
const SCENE := """[gd_scene format=3]
[ext_resource type="Script" path="res://.levelmill/game.gd" id="1"]
[node name="Game" type="Node"]
script = ExtResource("1")
"""
const SCENE_PATH := "res://.levelmill/game.tscn"


func beside_two_games() -> void:
	FileAccess.open("res://.levelmill/game.gd", FileAccess.WRITE).store_string(GAME)
	FileAccess.open(SCENE_PATH, FileAccess.WRITE).store_string(SCENE)
	var project := ProjectSettings.globalize_path("res://")
	var other := OS.create_process(
		OS.get_executable_path(), ["--headless", "--path", project, SCENE_PATH]
	)
	ProjectSettings.set_setting("display/display_server/driver.editor_runtime", "headless")
	ProjectSettings.set_setting("audio/driver/driver", "Dummy")
	ProjectSettings.save()
	EditorInterface.play_custom_scene(SCENE_PATH)
	var notes := [await _note("true"), await _note("false")]
	var level: LevelmillLevel = await model.levelmill.generate("maze", 7)
	var pythons := {model.levelmill.get_python_pid(): true}
	for note: Array in notes:
		pythons[int(note[0])] = _is_alive(note[0])
		same(note[2], level.content_hash())
	same(pythons.values(), [true, true, true], "each has its own")
	EditorInterface.stop_playing_scene()
	await until(
		func() -> bool: return not _is_alive(notes[0][0]), "the stopped game's Python to end"
	)
	check(_is_alive(notes[1][0]), "the other game's goes on")
	OS.kill(other)
	for note: Array in notes:
		OS.execute("kill", [int(note[1])])
	ProjectSettings.set_setting("display/display_server/driver.editor_runtime", null)
	ProjectSettings.set_setting("audio/driver/driver", null)
	ProjectSettings.save()


func _note(from_editor: String) -> Array:
	var path := "res://.levelmill/played_" + from_editor
	await until(func() -> bool: return FileAccess.get_file_as_string(path) != "", "a game's level")
	return JSON.parse_string(FileAccess.get_file_as_string(path))


func _is_alive(pid: float) -> bool:
	var status := FileAccess.open("/proc/%d/stat" % pid, FileAccess.READ)
	return status != null and ") Z " not in status.get_line()
