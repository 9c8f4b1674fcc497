@tool
extends VBoxContainer
## The dock. It starts nothing until it is first shown, so a project that never opens it, and an
## import or an export, run no Python in the editor.

const _DockModel := preload("dock_model.gd")

## Scenes for further tabs, each named by its root. See `dock_model.gd` for what a part may use.
const TABS: Array[String] = [
	"res://addons/levelmill/editor/skin/tab.tscn",
	"res://addons/levelmill/editor/rooms/tab.tscn",
	"res://addons/levelmill/editor/example/tab.tscn",
	"res://addons/levelmill/editor/pack/pack_tab.tscn",
	"res://addons/levelmill/editor/plan/tab.tscn",
	"res://addons/levelmill/editor/jumps/tab.tscn",
]

var model: _DockModel


## [param shared] lives outside the dock, which leaves the tree whenever it is moved.
func attach(shared: _DockModel) -> void:
	model = shared
	visibility_changed.connect(_open_if_shown, CONNECT_DEFERRED)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(
		_open_if_shown, CONNECT_DEFERRED
	)
	_open_if_shown.call_deferred()


func bring_forward() -> void:
	# Since Godot 4.6, each dock is wrapped in one of the editor's own.
	if get_parent().has_method("make_visible"):
		get_parent().call("make_visible")
	else:
		show()


func _open_if_shown() -> void:
	var is_scanning := EditorInterface.get_resource_filesystem().is_scanning()
	if model.levelmill or is_scanning or not is_visible_in_tree():
		return
	for path in TABS:
		%Tabs.add_child((load(path) as PackedScene).instantiate())
	%Tabs.set_tab_title(0, "Params")
	model.open()
	_set_icons()
	theme_changed.connect(_set_icons)
	for part in find_children("*", "", true, false):
		if part.has_method("set_up"):
			part.call("set_up", model)


## A button names its icon of the editor's theme in its metadata, which a scene can hold.
func _set_icons() -> void:
	for button: Button in find_children("*", "Button", true, false):
		if button.has_meta("editor_icon"):
			button.icon = get_theme_icon(button.get_meta("editor_icon"), "EditorIcons")
