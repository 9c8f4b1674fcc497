class_name LevelmillGiverNode
extends Area2D
## A key, a switch or anything else that gives something when a player touches or uses it.
##
## A pickup then leaves the level. Anything else stays, and its sprites move on to their last frame.

const _LockColors := preload("lock_colors.gd")
const _Players := preload("players.gd")

## Off, only [method use] takes it.
@export var by_touch := true
## Whether it leaves the level once it is taken.
@export var is_pickup := false
## Gets the colour of its lock.
@export var tinted: CanvasItem

## Null unless a [LevelmillMap] placed it.
var object: LevelmillObject

var _map: LevelmillMap
var _level: LevelmillLevel


func _ready() -> void:
	if object:
		_level.journey.changed.connect(_show_state)
		_show_state()


func _physics_process(_delta: float) -> void:
	# Not before the level is ready: the player may still stand where the last level left them.
	if by_touch and object and _map.is_level_ready and get_overlapping_bodies().any(_is_touching):
		use()


## Returns false if it was taken before, or if the body is one of the level's own.
func use(body: Node2D = null) -> bool:
	return object != null and not _Players.is_npc(body) and _level.journey.take(object)


func _levelmill_setup(map: LevelmillMap, spot: LevelmillSpot) -> void:
	_map = map
	_level = map.level
	object = spot.record as LevelmillObject
	if has_node("Reach"):
		$Reach.scale *= (maxi(spot.rect.size.x, spot.rect.size.y) + 1) / 2.0
	if tinted:
		tinted.self_modulate = _LockColors.of(object)


func _show_state() -> void:
	var is_taken := _level.journey.is_taken(object)
	if is_taken and is_pickup:
		_level.remove_object(object)
	for sprite: Sprite2D in find_children("*", "Sprite2D"):
		sprite.frame_coords.x = sprite.hframes - 1 if is_taken else 0


func _is_touching(body: Node2D) -> bool:
	var cell := _map.world_to_cell(body.global_position)
	return LevelmillJourney.is_player(body) and _Players.can_reach(_level, object, cell)
