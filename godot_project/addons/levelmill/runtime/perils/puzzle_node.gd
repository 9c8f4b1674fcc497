class_name LevelmillPuzzleNode
extends Node2D
## The base of a puzzle: it holds the reward and the state of the parts.
##
## Once it is solved the journey takes its object, which gives what it `gives` and emits
## `object_taken`; the reward is that object's `items`. A saved journey keeps it solved.

## A move was made, right or wrong. It comes before [signal solved].
signal part_used(part: int)
## [param body] used the last part, and may be null.
signal solved(body: Node2D)

const _Players := preload("../play/players.gd")

## Moves to its second frame once the puzzle is solved.
@export var sprite: Sprite2D

## Null unless a [LevelmillMap] placed it.
var object: LevelmillObject
## Whether the journey has taken [member object], so it holds in a restored save.
var is_solved: bool:
	get:
		return object != null and _journey.is_taken(object)

var _journey: LevelmillJourney
var _level: LevelmillLevel
var _moves_made := 0
## In co-op, this peer's body that last used a part.
var _user: Node2D


func _ready() -> void:
	if object:
		_journey.changed.connect(_show_state)
		_journey.object_taken.connect(_on_taken)
		_level.record_changed.connect(_replay.unbind(2))
		_replay()
		_show_state()


## Whether a part is pulled or lit. Parts count from 0, in the order of `object.data.parts`.
func is_on(part: int) -> bool:
	return is_solved or _is_on(part)


## Returns false if there is nothing left to solve, or if the body is one of the level's own.
func use_part(part: int, body: Node2D = null) -> bool:
	if object == null or is_solved or _Players.is_npc(body):
		return false
	if _journey.ask_host.is_valid():
		_user = body
		_journey.ask_host.call("move", object.id, part)
		return true
	_move(part)
	part_used.emit(part)
	if range(object.data.parts.size()).all(_is_on) and _journey.take(object):
		solved.emit(body)
	_show_state()
	return true


func _levelmill_setup(_map: LevelmillMap, spot: LevelmillSpot) -> void:
	_journey = spot.level.journey
	_level = spot.level
	object = spot.record as LevelmillObject


## Override it to say whether a part is on. The puzzle is solved when every part is.
func _is_on(_part: int) -> bool:
	return false


## Override it with what using a part does.
func _move(_part: int) -> void:
	push_error("A puzzle's script must override _move() and _is_on().")


## In co-op the host puts all players' moves in one order.
func _replay() -> void:
	var moves: Array = object.data.get("moves", [])
	while _moves_made < moves.size():
		var move: Array = moves[_moves_made]
		_moves_made += 1
		_move(move[0])
		part_used.emit(move[0])
		if move[1] == _journey.player and range(object.data.parts.size()).all(_is_on):
			_journey.take(object)
		_show_state()


func _on_taken(taken: LevelmillObject) -> void:
	if taken == object and _journey.ask_host.is_valid() and not _journey.is_restoring:
		solved.emit(_user if is_instance_valid(_user) else null)


func _show_state() -> void:
	if sprite:
		sprite.frame = int(is_solved)
	queue_redraw()
