class_name LevelmillFog
extends Node2D
## Covers each room of a [LevelmillMap] until a body enters it, and hides whoever stands in it.
##
## It sets `visible` on every actor's node, and on the nodes in [constant HIDDEN_GROUP]. The rooms
## that were seen are kept by the level's journey. A level of fewer than two rooms has no fog.

## The fog has begun to lift from a room, also when a restored journey has visited it.
signal revealed(room: LevelmillRoom)

const _Mask := preload("fog_mask.gd")
const _RealTime := preload("real_time.gd")
const SHADER := preload("fog.gdshader")
## Put your own nodes below the map in this group, to have the fog hide them.
const HIDDEN_GROUP := &"levelmill_fogged"
# How far the fog runs on past the level's edge, in cells, to cover tall walls.
const OVERHANG := 2
# The same for a level with an `outside`, which is drawn far beyond its edge.
const _OUTSIDE_OVERHANG := 258

## With none, the nearest one above.
@export var map: LevelmillMap
## Whose entering reveals rooms.
@export var body: Node2D
## Off, there is no fog, but rooms are still noted as visited.
@export var enabled := true
## Rooms of these kinds are only niches, and are revealed with the room that they open on.
@export var niche_kinds := PackedStringArray(["end_cap"])
## With an alpha below 1, the unseen rooms show through.
@export var color := Color("231a2b")
## How long the fog takes to fade from a room, in real time.
@export_range(0.0, 2.0, 0.05, "suffix:s") var lift_seconds := 0.3

var _level: LevelmillLevel
var _mask: _Mask
var _texture: Texture2D
var _shading := ShaderMaterial.new()
var _lifted := 1.0


func _init() -> void:
	z_index = 10
	process_mode = PROCESS_MODE_ALWAYS  # a level may arrive behind a pause screen
	texture_filter = TEXTURE_FILTER_LINEAR
	_shading.shader = SHADER
	material = _shading


func _ready() -> void:
	map = map if map else LevelmillMap.find_above(self)
	map.level_ready.connect(_update)


func _process(delta: float) -> void:
	if not is_instance_valid(map):
		queue_redraw()
		return
	_lifted = minf(_lifted + _RealTime.unscaled(delta) / maxf(lift_seconds, 0.001), 1.0)
	_shading.set_shader_parameter("lifted", _lifted)
	_shading.set_shader_parameter("fog_color", color)
	_update()
	queue_redraw()


func _draw() -> void:
	if _is_active():
		draw_set_transform_matrix(global_transform.affine_inverse() * map.get_cell_transform())
		var overhang := _OUTSIDE_OVERHANG if _level.outside else OVERHANG
		var cells := Rect2(Vector2.ZERO, _level.size).grow(overhang)
		var has_seen_outside := LevelmillJourney.OUTSIDE in _level.journey.get_visited()
		var clear := overhang if has_seen_outside else OVERHANG
		var reach := Vector2.ONE / 2 + Vector2.ONE * clear / Vector2(_level.size)
		_shading.set_shader_parameter("reach", reach)
		draw_texture_rect_region(_texture, cells, cells, Color.WHITE, false, false)


## Lifts the fog from a room and its niches. Null stands for the outside.
func reveal(room: LevelmillRoom) -> void:
	map.journey.visit(room)
	for door in map.level.doors if room else []:
		var beyond: int = door.rooms[int(door.rooms[0] == room.id)]
		if room.id in door.rooms and beyond >= 0 and map.level.rooms[beyond].kind in niche_kinds:
			map.journey.visit(map.level.rooms[beyond])


## Whether the journey has visited it. With no fog, every room is revealed.
func is_revealed(room: LevelmillRoom) -> bool:
	return not _is_active() or map.journey.has_visited(room)


## Whether there is fog on a point in global coordinates.
func hides(world: Vector2) -> bool:
	return _is_active() and _mask.has_fog(map.world_to_cell(world))


func _is_active() -> bool:
	return enabled and _mask != null and is_instance_valid(map) and _level == map.level


## A fade disables the body while it is still at its position in the last level.
func _is_body_in_play() -> bool:
	if not (is_instance_valid(body) and body.is_inside_tree()):
		return false
	return body.can_process() or (get_tree().paused and body.process_mode != PROCESS_MODE_DISABLED)


func _update() -> void:
	if map.level != _level:
		_begin()
	if _mask and map.is_level_ready and _is_body_in_play():
		_visit(map.world_to_cell(body.global_position))
	var nodes := get_tree().get_nodes_in_group(HIDDEN_GROUP).filter(_is_on_map)
	for node: Node2D in (nodes + _level.actors.map(map._find_made_node)) if _mask else nodes:
		if node:
			node.visible = not hides(node.global_position)


## With the map's `actor_parent`, the game's own characters lie there too.
func _is_on_map(node: Node) -> bool:
	var is_in_parent := (
		is_instance_valid(map.actor_parent) and map.actor_parent.is_ancestor_of(node)
	)
	return is_in_parent or map.is_ancestor_of(node) or LevelmillMap.find_above(node) == map


func _begin() -> void:
	if _mask:
		_level.journey.changed.disconnect(_lift)
		_level.cell_changed.disconnect(_on_cell_changed)
	_level = map.level
	_mask = _Mask.new(_level) if _level and _level.rooms.size() > 1 else null
	if _mask:
		_level.journey.changed.connect(_lift)
		_level.cell_changed.connect(_on_cell_changed)
		_mask.update()
		_texture = ImageTexture.create_from_image(_mask.image)
		_lifted = 1.0


func _visit(cell: Vector2i) -> void:
	var room := _level.get_room_at(cell)
	if _level.journey.has_visited(room) or not _level.is_walkable(cell):
		return
	var door := null if room else _level.get_door_at(cell)
	if door and _level.journey.get_visited().is_empty():  # the level starts in a doorway
		reveal(_level.rooms[maxi(door.rooms[0], door.rooms[1])])
	elif room or not (door or _level.changed_cells.has(cell)):
		reveal(room)


func _lift() -> void:
	var before := _mask.image.get_data()
	var fresh := _mask.update()
	if before != _mask.image.get_data():
		_shading.set_shader_parameter("before", _texture)
		_texture = ImageTexture.create_from_image(_mask.image)
		_lifted = 0.0
	for id in fresh:
		if id != LevelmillJourney.OUTSIDE:
			revealed.emit(_level.rooms[id])


func _on_cell_changed(_cell: Vector2i) -> void:
	_mask.forget_floors()
