class_name LevelmillPortalNode
extends Area2D
## A level's exit. A player who steps on it makes the journey emit `exit_reached`.
##
## One who arrives in the level on it must first step off.

const _BodyShapes := preload("../map/body_shapes.gd")
const _Players := preload("players.gd")

var _map: LevelmillMap
## The bodies that have been seen elsewhere in the level, by instance id.
var _stepped_off: Dictionary[int, bool] = {}


func _physics_process(_delta: float) -> void:
	# Not before the level is ready: the player may still stand where the last level left them.
	if not (_map and _map.is_level_ready):
		return
	var before := _stepped_off
	var inside := get_overlapping_bodies()
	_stepped_off = {}
	for body in _map.sensor.get_bodies():
		var id := body.get_instance_id()
		if body not in inside and (before.has(id) or not _BodyShapes.overlap(self, body)):
			_stepped_off[id] = true
	for body in inside:
		var has_entered := is_instance_valid(body) and before.has(body.get_instance_id())
		if has_entered and LevelmillJourney.is_player(body) and _map.is_level_ready:
			use(body)


## Does as a step on it does. Returns false if the body is one of the level's own.
func use(body: Node2D) -> bool:
	if _Players.is_npc(body):
		return false
	_map.journey.exit_reached.emit(body)
	return true


func _levelmill_setup(map: LevelmillMap, _spot: LevelmillSpot) -> void:
	_map = map
