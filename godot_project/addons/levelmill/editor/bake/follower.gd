extends Node
## Has the collision and navigation of baked levels follow the designer's edits.
##
## They are worked out from the scene, so they need no place in the undo history: undoing an edit
## brings them back with it.

const _Baked := preload("baked.gd")
const _EditedLevel := preload("../../runtime/baked/edited_level.gd")
const _Physics := preload("../../runtime/baked/physics.gd")
const _Stored := preload("../../runtime/baked/stored.gd")

## A run of edits, such as presses of an arrow key, is followed once.
const DELAY_SECONDS := 0.3

var _timer := Timer.new()
## By a level's instance id, its fingerprint when it was last followed.
var _followed: Dictionary[int, int] = {}


func _init() -> void:
	_timer.one_shot = true
	_timer.wait_time = DELAY_SECONDS
	_timer.timeout.connect(follow_now)
	add_child(_timer)


## A hash of all that a designer can change in a level and that bears on how it plays.
static func fingerprint_of(level: Node2D) -> int:
	var facts: Array = [level.get_meta(_Stored.LEVEL)]
	for part in _Stored.parts_of(level):
		facts.append([part.get_instance_id(), part.name, _Stored.transform_in(level, part)])
		if part is TileMapLayer:
			facts.append([part.enabled, hash(part.tile_map_data)])
		else:
			facts.append(["needs", "consumes", "gives", "data"].map(part.get_meta.bind(false)))
	return facts.hash()


func follow_soon() -> void:
	_timer.start()


func follow_now() -> void:
	_timer.stop()
	for scene: Node in EditorInterface.get_open_scene_roots().filter(is_instance_valid):
		var levels := ([scene] + scene.find_children("*", "Node2D")).filter(
			func(node: Node) -> bool: return node.has_meta(_Stored.LEVEL)
		)
		for level: Node2D in levels.filter(_Baked.belongs_to.bind(scene)):
			_follow(level, scene)


func _follow(level: Node2D, scene: Node) -> void:
	var fingerprint := fingerprint_of(level)
	var is_stale: bool = fingerprint != _followed.get(level.get_instance_id())
	_followed[level.get_instance_id()] = fingerprint
	var edited := _EditedLevel.new(level) if is_stale else null
	if edited and not edited.level.error:
		_Physics.update_collision(edited)
		_Physics.update_navigation(edited)
		for part in _Stored.parts_of(level):
			if part.has_meta(_Stored.SPOT):
				part.set_meta("cells", _Stored.cells_of(part, level, edited.grid))
	# Undoing and redoing a bake takes the owner from the shapes that came after it.
	var body := level.get_node_or_null("Collision")
	for shape: Node in body.get_children() if body else []:
		if shape.owner != scene and _Physics.is_made_shape(shape):
			shape.owner = scene
			_Baked.mark(shape, level)
