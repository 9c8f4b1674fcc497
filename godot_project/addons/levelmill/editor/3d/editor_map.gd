extends LevelmillMap3D
## A building, drawn in the editor just as a game draws it. The preview shows one, and a bake takes
## one apart.

## Every mesh and node is there, or else [member error] says why not.
signal drawn

const _BuildingView := preload("../../runtime/map3d/building_view.gd")
const _EntityRegistry := preload("../../runtime/map/entity_registry.gd")
const _QuietSkin := preload("quiet_skin.gd")

const EDITOR_BUDGET := 25.0

var error: LevelmillError
## Where each node of a door, object, actor or cell was put, by its instance id.
var spots: Dictionary[int, LevelmillSpot] = {}
var view: _BuildingView:
	get:
		return _loader.view
## What a game would log about the skin.
var warnings: PackedStringArray:
	get:
		return skin.heard

var _others := []


func _process(_delta: float) -> void:
	# The editor runs no physics, so there is nothing to wait for once the nodes are built.
	if error or (view and view.phase >= _BuildingView._Phase.SETTLING and not view.error):
		set_process(false)
		_loader.set_process(false)
		drawn.emit()


## Call it once. [param others] are the building's other storeys, and [param chosen] is null for
## the block-out.
func begin(shown: LevelmillLevel, others: Array, chosen: LevelmillSkin3D) -> void:
	_take(others, chosen)
	_loader.show_level(shown)


## As [method begin], all in this call and outside the tree. Secret doors are drawn open, since
## nothing could take their piece of wall out of a baked level.
func draw_for_baking(shown: LevelmillLevel, others: Array, chosen: LevelmillSkin3D) -> void:
	_take(others, chosen)
	var hidden: Dictionary[LevelmillDoor, Dictionary] = {}
	for each: LevelmillLevel in [shown] + others:
		for door in each.doors:
			if door.is_hidden():
				hidden[door] = door.data
				door.data = door.data.merged({"open": true}, true)
	show_level_now(shown)
	for door in hidden:
		door.data = hidden[door]


func _take(others: Array, chosen: LevelmillSkin3D) -> void:
	_others = others
	skin = _QuietSkin.copy_of(chosen)
	daylight = false
	frame_budget = EDITOR_BUDGET
	level_failed.connect(func(cause: LevelmillError) -> void: error = cause)


func _prepare_view() -> void:
	view.process_mode = PROCESS_MODE_DISABLED
	view.navigation.hide()
	view.navigation.enabled = false  # or it would overlap the region of a baked level
	if not view.error:
		view._take_storeys(_others)
	for storey in view.storeys:
		storey.entities.registry.set_up = _set_up


## The add-on's own nodes come from no scene. A game's scripts run only if they are tool scripts.
func _set_up(node: Node3D, spot: LevelmillSpot) -> Node3D:
	var script: Script = node.get_script()
	var runs := script and (script.is_tool() or not node.scene_file_path)
	if runs and node.has_method(_EntityRegistry.SETUP_METHOD):
		node.call(_EntityRegistry.SETUP_METHOD, self, spot)
	spots[node.get_instance_id()] = spot
	return node
