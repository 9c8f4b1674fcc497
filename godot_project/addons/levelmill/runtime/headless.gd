extends SceneTree
## Runs one job in a game's project, with no screen and none of the game.
##
## The command line runs this from outside res://addons, where the game's strictest warnings apply.
## So it raises none itself, uses no global class, and turns them off before it loads the job.

## A job's input and output lie in the folder that follows `--` on Godot's command line.
## If this file is there too, it is mounted: the add-on's scripts, for a project that lacks them.
const ADDON_ARCHIVE: String = "addon.zip"

var _autoloads: Array[Node] = []


## This runs before Godot loads the game's autoloads.
func _init() -> void:
	ProjectSettings.set_setting("debug/gdscript/warnings/enable", false)
	ProjectSettings.settings_changed.emit()
	var archive: String = OS.get_cmdline_user_args()[0].path_join(ADDON_ARCHIVE)
	if FileAccess.file_exists(archive) and not ProjectSettings.load_resource_pack(archive):
		printerr("ERROR: Godot can't read ", archive)


func _process(_delta: float) -> bool:
	return root.get_child_count() == 0


func _finalize() -> void:
	for autoload: Node in _autoloads:
		autoload.free()


## The script at [param path] is a node, which frees itself when it is done.
func start_job(path: String) -> void:
	# The game's autoloads have not entered the tree yet, and now never will.
	_autoloads = root.get_children()
	for autoload: Node in _autoloads:
		root.remove_child(autoload)
	var script: GDScript = load(path)
	var job: Node = script.new()
	root.add_child(job)
