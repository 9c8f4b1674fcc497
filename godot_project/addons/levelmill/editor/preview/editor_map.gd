extends LevelmillMap
## One level, drawn in the editor just as a game draws it. The preview shows one, and a bake takes
## one apart.

## Every tile and node is there, or else [member error] says why not.
signal drawn

const _MissingTiles := preload("../../runtime/map/missing_tiles.gd")
const _SceneSetup := preload("scene_setup.gd")
const _LevelView := preload("../../runtime/map/level_view.gd")

const EDITOR_BUDGET := 25.0
const NEVER_STREAMED := 2048
const PICTURED := "The Skin tab shows them."

var error: LevelmillError
## The file of the skin that it was given, or "".
var skin_path := ""
## Where each node of a door, object, actor or cell was put, by its instance id.
var spots: Dictionary[int, LevelmillSpot] = {}
var view: _LevelView:
	get:
		return _loader.view
## What a game would log about the skin.
var warnings: PackedStringArray:
	get:
		return PackedStringArray(skin.heard.values().map(_without_list))


## A copy of a skin that keeps its warnings for the dock, out of the Output panel.
class _QuietSkin:
	extends LevelmillSkin
	var heard: Dictionary[String, String] = {}

	func _init(original: LevelmillSkin) -> void:
		for property in original.get_property_list():
			if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
				set(property.name, original.get(property.name))

	func warn_once(message: String, topic := message) -> void:
		heard[topic] = message


func _process(_delta: float) -> void:
	# The editor runs no physics, so there is nothing to wait for once the nodes are built.
	if error or (view and view.phase >= _LevelView._Phase.SETTLING and not view.error):
		set_process(false)
		_loader.set_process(false)
		drawn.emit()


## Call it once. [param chosen] is null for the add-on's own skin.
func begin(shown: LevelmillLevel, chosen: LevelmillSkin) -> void:
	_take_skin(chosen)
	_loader.show_level(shown)


## As [method begin], all in this call. It works outside the tree.
func draw_now(shown: LevelmillLevel, chosen: LevelmillSkin) -> void:
	_take_skin(chosen)
	show_level_now(shown)


## The other levels that it shows, if its own is a chunk of a world.
func get_around() -> Array:
	return []


## As [member warnings], with the lists of missing patterns.
func get_full_warnings() -> PackedStringArray:
	return PackedStringArray(skin.heard.values())


## The list would crowd out the dock's pictures of it.
static func _without_list(warning: String) -> String:
	var list_at := warning.find(_MissingTiles.LIST_HEADING)
	return warning if list_at < 0 else warning.left(list_at) + PICTURED


func _take_skin(chosen: LevelmillSkin) -> void:
	var original := chosen if chosen else LevelmillSkin.get_default()
	skin_path = "" if original.is_built_in() else original.resource_path
	skin = _QuietSkin.new(original)
	frame_budget = EDITOR_BUDGET
	stream_above = NEVER_STREAMED
	level_failed.connect(func(cause: LevelmillError) -> void: error = cause)


func _prepare_view() -> void:
	view.entities.registry.set_up = _set_up
	view.process_mode = PROCESS_MODE_DISABLED
	view.navigation.hide()
	view.navigation.enabled = false  # or it would overlap the region of a baked level
	NavigationServer2D.region_set_map(view.navigation.get_rid(), RID())


func _set_up(node: Node2D, spot: LevelmillSpot) -> Node2D:
	var ready_node := _SceneSetup.set_up(node, self, spot)
	if not is_inside_tree() and _SceneSetup.is_the_addons(ready_node):
		# A person dresses, and a door shows its lock, on entering the tree.
		var window: Window = Engine.get_main_loop().root
		window.add_child(ready_node)
		window.remove_child(ready_node)
	spots[ready_node.get_instance_id()] = spot
	return ready_node
