class_name LevelmillDoorNode
extends Node2D
## A door that opens and shuts, and stays shut while it is locked. The add-on's own skin uses it,
## and so can your scenes.
##
## It needs the children of door.tscn. The sprite's columns run from shut to open; each kind has a
## row for a wall that runs east to west, and below it one for a wall that runs north to south.
## A child named Emblem gets the lock's colour, and shows while the door is locked.

## It has begun to swing open, and blocks no more.
signal opened
## It has begun to swing shut.
signal closed

const _DoorState := preload("../play/door_state.gd")
const _LockColors := preload("../play/lock_colors.gd")

## Opens for any body that comes near, and blocks only while it is locked. Otherwise it blocks
## until opened.
@export var opens_by_itself := true:
	set(value):
		var was := opens_by_itself
		opens_by_itself = value
		_state.note_mode(was)
## Whether it stays open once unlocked.
@export var stays_open := false
## By a door's kind, the first of its two rows in the sprite. Any other kind gets row 0.
@export var first_row_of_kind: Dictionary[String, int] = {}
## How long the sprite takes to open or shut. Collision does not wait for it.
@export var swing_seconds := 0.15

## Only read it: see [method open] and [method close].
var is_open := false
## Null unless a [LevelmillMap] placed it.
var door: LevelmillDoor
## Whether it has a lock of the level's that has not been opened.
var is_locked: bool:
	get:
		return _state.is_locked()
## A lock of your game's own: it shuts the door, and nobody opens that until you clear this.
## It is kept in the door's data, as is `open` for a door that is opened by hand.
var is_barred: bool:
	get:
		return _state.is_barred()
	set(value):
		_state.bar(value)

var _state := _DoorState.new(self)
var _swing: Tween
## One for each cell of the passage's width.
var _leaves: Array[Sprite2D] = []

@onready var _shape: CollisionShape2D = $Body/Shape


func _ready() -> void:
	_leaves.append($Sprite)
	_state.begin()


## Unlocks it first, if the player has what that takes. Returns whether it is open.
func open() -> bool:
	return _state.open()


## Does nothing to one that [member stays_open].
func close() -> void:
	_state.close()


## Calls [method close] if it is open, and otherwise [method open].
func toggle() -> void:
	if is_open:
		close()
	else:
		open()


## Toggles it. Returns false if it is locked or barred. Only a player uses the journey's keys.
func use(body: Node2D = null) -> bool:
	return _state.use(body)


func _levelmill_setup(map: LevelmillMap, spot: LevelmillSpot) -> void:
	door = spot.record as LevelmillDoor
	_state.level = map.level
	var row: int = first_row_of_kind.get(spot.name, 0) + int(spot.facing.x != 0)
	$Sprite.frame_coords = Vector2i(0, row)
	_widen(spot)
	# Flush with the walls beside it, which are drawn in.
	var clearance := (map.skin if map.skin else LevelmillSkin.new()).get_clearance_in(map.level)
	var through := Vector2(spot.facing).abs()
	$Body.scale = Vector2(spot.rect.size) + (Vector2.ONE - 2 * through) * 2 * clearance
	$Body.position.y -= clearance * spot.pixels.y / spot.rect.size.y
	$Reach.scale = Vector2.ONE + Vector2(spot.rect.size - Vector2i.ONE) * 0.6
	if map.skin:
		$Body.collision_layer = map.skin.collision_layer
	if has_node("Emblem"):
		$Emblem.modulate = _LockColors.of(map.level.locks[door.lock] if is_locked else null)


func _widen(spot: LevelmillSpot) -> void:
	var along := Vector2(spot.facing.y, spot.facing.x).abs()
	var width := int(along.dot(spot.rect.size))
	var step := along * spot.pixels / Vector2(spot.rect.size)
	$Sprite.position -= step * (width - 1) / 2
	for index in range(1, width):
		_leaves.append($Sprite.duplicate())
		_leaves[-1].name = "Sprite%d" % (index + 1)
		_leaves[-1].position += step * index
		add_child(_leaves[-1])


func _show_state() -> void:
	if _shape:
		_shape.set_deferred("disabled", not _state.blocks())
	if door and door.lock >= 0 and has_node("Emblem"):
		$Emblem.visible = is_locked


func _start_swinging() -> void:
	if _swing:
		_swing.kill()
	_swing = create_tween().set_parallel()
	for leaf in _leaves:
		_swing.tween_property(
			leaf, "frame_coords:x", (leaf.hframes - 1) * int(is_open), swing_seconds
		)


func _on_reach_crossed(body: Node2D, change: int) -> void:
	if body is CharacterBody2D or body is RigidBody2D:
		_state.note_visitor(body, change)
