class_name LevelmillPuzzleNode3D
extends Node3D
## The shrine or a part of a puzzle on a [LevelmillMap3D]. A player uses a part by stepping up to
## it. Levers have numbers, and their shrine shows the order.

const _Players := preload("../../play/players.gd")

## How near to a part a player must come, in cells.
const REACH := 0.6

## Off, only [method use] moves a part.
@export var by_touch := true
## Shows while a part is on, or the puzzle solved.
@export var flame: Node3D

## Null unless a map placed it.
var object: LevelmillObject
## The shrine's rules and signals, which draw nothing here. Null while the level loads.
var puzzle: LevelmillPuzzleNode:
	get:
		var shrine := _map.get_node_of(_shrine) as LevelmillPuzzleNode3D if object else null
		return shrine._rules if shrine else null

var _map: LevelmillMap3D
var _level: LevelmillLevel
var _shrine: LevelmillObject
var _rules: LevelmillPuzzleNode
var _was_touched := false


func _physics_process(_delta: float) -> void:
	var rules := puzzle
	if not (rules and _map.is_level_ready):
		return
	if flame:
		flame.visible = rules.is_solved if _rules else rules.is_on(object.data.part)
	var is_touched := by_touch and not _rules and _Players.find_all(_map).any(_is_touching)
	if is_touched and not _was_touched:
		use()
	_was_touched = is_touched


## Returns false for the shrine, and if there is nothing left to solve.
func use(body: Node3D = null) -> bool:
	var is_usable := not (_rules or _Players.is_npc(body)) and puzzle != null
	return is_usable and puzzle.use_part(object.data.part)


func _levelmill_setup(map: LevelmillMap3D, spot: LevelmillSpot) -> void:
	_map = map
	_level = spot.level
	object = spot.record as LevelmillObject
	_shrine = (
		_level.objects[object.data.get("puzzle", object.id)] if object.data.has("part") else object
	)
	var has_levers := not _shrine.data.has("lit")
	if object == _shrine:
		_rules = LevelmillLeversNode.new() if has_levers else LevelmillBraziersNode.new()
		_rules._levelmill_setup(null, spot)
		add_child(_rules, false, INTERNAL_MODE_BACK)
	var height: float = minf(spot.skin.wall_height, spot.skin.cell_size * 2.4)
	if flame:
		flame.position.y = height * (0.45 if _rules or has_levers else 0.2)
		flame.hide()
	if has_levers:
		var numbers: Array = object.data.solution if _rules else [object.data.part]
		var label := Label3D.new()
		label.text = " ".join(numbers.map(func(part: int) -> String: return str(part + 1)))
		label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
		label.pixel_size = height / 300
		label.position.y = height * 0.7
		add_child(label, true)


## A body in the middle of the next cell is not near enough, so it can walk past a row of parts.
func _is_touching(body: Node3D) -> bool:
	var point := _map._locate(body, _level)
	var middle := Rect2(object.rect).get_center()
	return point.distance_to(middle) < (0.5 + REACH * 0.75 if object.blocks else REACH)
