@tool
extends EditorPlugin
## Registers the autoload and the project settings, and adds the dock, its preview and the export.

const _Dock := preload("dock/dock.gd")
const _ExportPlugin := preload("export/export_plugin.gd")
const _Follower := preload("bake/follower.gd")
const _LoadedFiles := preload("loaded_files.gd")
const _Overlays := preload("preview/overlays.gd")
const _Preview := preload("preview/preview.gd")
const _ProjectSetup := preload("project_setup.gd")
const _Settings := preload("../runtime/settings.gd")
const _DockModel := preload("dock/dock_model.gd")

const AUTOLOAD := "Levelmill"
const DOCK := preload("dock/dock.tscn")
const MENU_ITEM := "Levelmill Dock"

var _model: _DockModel
var _preview: _Preview
var _overlays: _Overlays
var _dock: _Dock
var _export_plugin: _ExportPlugin
var _follower: _Follower
var _files := _LoadedFiles.new()
var _had_scene := false
var _is_in_a_viewport := true


func _enable_plugin() -> void:
	if not ProjectSettings.has_setting("autoload/" + AUTOLOAD):
		add_autoload_singleton(AUTOLOAD, "res://addons/levelmill/runtime/levelmill.gd")
	_ProjectSetup.set_up()


func _disable_plugin() -> void:
	remove_autoload_singleton(AUTOLOAD)


func _enter_tree() -> void:
	_Settings.register()
	# Godot calls this by itself only if the plugin is enabled in its own dialog.
	if not (ProjectSettings.has_setting("autoload/" + AUTOLOAD) or _ProjectSetup.is_set_up()):
		_enable_plugin()
	_export_plugin = _ExportPlugin.new()
	add_export_plugin(_export_plugin)
	_follower = _Follower.new()
	add_child(_follower)
	_model = _DockModel.new()
	add_child(_model)
	_preview = _Preview.new(_model)
	_model.preview = _preview
	EditorInterface.get_editor_viewport_2d().add_child(_preview, false, INTERNAL_MODE_BACK)
	_overlays = _Overlays.new(_model, _preview)
	_model.overlays = _overlays
	_overlays.changed.connect(update_overlays)
	set_force_draw_over_forwarding_enabled()
	_follow_editor()
	_dock = DOCK.instantiate()
	add_control_to_dock(DOCK_SLOT_RIGHT_UL, _dock)
	_dock.attach(_model)
	add_tool_menu_item(MENU_ITEM, _dock.bring_forward)


func _exit_tree() -> void:
	remove_tool_menu_item(MENU_ITEM)
	remove_control_from_docks(_dock)
	_dock.free()
	# When the editor closes, the viewport is busy leaving the tree, and frees its own children.
	if is_instance_valid(_preview):
		_preview.queue_free()
	_model.queue_free()
	_follower.queue_free()
	remove_export_plugin(_export_plugin)


## The editor calls it before it saves or plays a scene.
func _apply_changes() -> void:
	_follower.follow_now()
	_files.notice_shipped_files()


func _forward_canvas_force_draw_over_viewport(canvas: Control) -> void:
	_overlays.draw(canvas)


func _forward_3d_force_draw_over_viewport(over: Control) -> void:
	if _preview.in_3d.visible and _preview.in_3d.map:
		_overlays.draw_caption(over)


func _follow_editor() -> void:
	main_screen_changed.connect(_on_main_screen_changed)
	EditorInterface.get_selection().selection_changed.connect(_follow_selected_map)
	scene_changed.connect(_on_scene_changed)
	scene_saved.connect(_model.file_saved.emit)
	resource_saved.connect(
		func(saved: Resource) -> void: _model.file_saved.emit(saved.resource_path)
	)
	EditorInterface.get_selection().selection_changed.connect(_on_scene_edited)
	get_undo_redo().version_changed.connect(_on_scene_edited)
	get_undo_redo().history_changed.connect(_on_scene_edited)
	get_undo_redo().history_changed.connect(_files.notice_shipped_files)
	EditorInterface.get_inspector().edited_object_changed.connect(_files.notice_shipped_files)


## The preview does not follow the designer into other scenes, but a first root node is none.
func _on_scene_changed(root: Node) -> void:
	if _had_scene or (root and root.scene_file_path):
		_preview.hide()
	_had_scene = root != null
	if not _is_in_a_viewport and (root is Node3D or root is CanvasItem):
		_model.is_3d = root is Node3D
	_follow_selected_map()
	_on_scene_edited()


func _on_main_screen_changed(screen: String) -> void:
	_is_in_a_viewport = screen in ["2D", "3D"]
	if _is_in_a_viewport:
		_model.is_3d = screen == "3D"


func _follow_selected_map() -> void:
	var map := _preview.in_3d.find_selected_map()
	if map and _model.levelmill and _dock.is_visible_in_tree():
		_model.preview_on(map)


func _on_scene_edited() -> void:
	_follower.follow_soon()
	if _model.levelmill:
		_preview.cover_baked_level()
