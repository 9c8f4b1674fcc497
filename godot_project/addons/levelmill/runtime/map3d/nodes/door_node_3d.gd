class_name LevelmillDoorNode3D
extends Node3D
## A [LevelmillDoorNode] for a [LevelmillMap3D]. The map makes one for each door, and your scene may
## have one as its root. The way through lies along Z. It makes its own collision.

## It has begun to swing open, and blocks no more.
signal opened
## It has begun to swing shut.
signal closed

const _Bodies := preload("../bodies.gd")
const _DoorState := preload("../../play/door_state.gd")
const _Players := preload("../../play/players.gd")

## How far from it a body is noticed, in cells.
const REACH := 0.9
const THICKNESS := 0.2

## As [member LevelmillDoorNode.opens_by_itself].
@export var opens_by_itself := true:
	set(now):
		var before := opens_by_itself
		opens_by_itself = now
		_state.note_mode(before)
## Whether it stays open once unlocked.
@export var stays_open := false
## Each swings about its origin, away from whoever opens it. Leave it empty to animate your own.
@export var leaves: Array[Node3D] = []
## Shows while the door is locked.
@export var emblem: Node3D
## How long the leaves take to open or shut. Collision does not wait for them.
@export var swing_seconds := 0.3

## Only read it: see [method open] and [method close].
var is_open := false
## Null unless a map placed it.
var door: LevelmillDoor
## As [member LevelmillDoorNode.is_locked].
var is_locked: bool:
	get = _get_locked
## As [member LevelmillDoorNode.is_barred].
var is_barred: bool:
	get = _get_barred,
	set = _set_barred

var _state := _DoorState.new(self)
var _shape: CollisionShape3D
var _reach: Area3D
var _swing: Tween
## Along Z, the way that the leaves open.
var _way := 1.0


func _ready() -> void:
	_state.begin()


## As [method LevelmillDoorNode.open].
func open() -> bool:
	return _state.open()


## As [method LevelmillDoorNode.close].
func close() -> void:
	_state.close()


## As [method LevelmillDoorNode.toggle].
func toggle() -> void:
	(close if is_open else open).call()


## As [method LevelmillDoorNode.use].
func use(body: Node3D = null) -> bool:
	return _state.use(body)


func _levelmill_setup(_map: LevelmillMap3D, spot: LevelmillSpot) -> void:
	door = spot.record as LevelmillDoor
	_state.level = spot.level
	var cell: float = spot.skin.cell_size
	var width := Vector2(spot.facing).orthogonal().abs().dot(spot.pixels)
	var height: float = spot.skin.wall_height
	# Wider than the opening, since a thin wall may stand back from it.
	var size := Vector3(width + cell * 0.8, height, THICKNESS * cell)
	var body := _Bodies.make_body(spot.skin.collision_layer)
	_shape = _Bodies.add_box(body, AABB(size * Vector3(-0.5, 0, -0.5), size))
	_shape.disabled = not _state.blocks()
	add_child(body)
	size = Vector3(width, height * 0.6, REACH * 2 * cell)
	_reach = _Bodies.make_reach(AABB(size * Vector3(-0.5, 0.1, -0.5), size))
	_reach.body_entered.connect(_on_reach_crossed.bind(1))
	_reach.body_exited.connect(_on_reach_crossed.bind(-1))
	add_child(_reach)
	if is_locked:
		spot.level.journey.gained.connect(_on_gained, CONNECT_DEFERRED)


func _get_locked() -> bool:
	return _state.is_locked()


func _get_barred() -> bool:
	return _state.is_barred()


func _set_barred(barred: bool) -> void:
	_state.bar(barred)


func _show_state() -> void:
	if _shape:
		_shape.set_deferred("disabled", not _state.blocks())
	if emblem:
		emblem.visible = is_locked


func _start_swinging() -> void:
	if _swing:
		_swing.kill()
	_swing = create_tween().set_parallel() if leaves else null
	for leaf in leaves:
		var angle := PI / 2 * _way * (1 if leaf.position.x > 0 else -1) * int(is_open)
		_swing.tween_property(leaf, "rotation:y", angle, swing_seconds)


func _on_reach_crossed(body: Node3D, change: int) -> void:
	if not (body is CharacterBody3D or body is RigidBody3D):
		return
	if change > 0 and not is_open:
		_way = -1.0 if to_local(body.global_position).z > 0 else 1.0
	_state.note_visitor(body, change)


## A key may lie so near that its taker has not left the door.
func _on_gained(_gift: String) -> void:
	var is_due := opens_by_itself and is_locked and _state.level.journey.can_open(door)
	if is_due and is_inside_tree() and _reach.get_overlapping_bodies().any(_Players.is_player):
		open()
