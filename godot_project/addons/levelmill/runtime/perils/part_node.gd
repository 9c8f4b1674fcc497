class_name LevelmillPuzzlePartNode
extends Node2D
## A lever, a brazier or another part of a puzzle, which a player can use.

## Its first frame is off. The others play while it is on.
@export var sprite: Sprite2D
## Optional. Shows the frame with this part's number.
@export var badge: Sprite2D
## Optional. Is led to the next part.
@export var link: Line2D
## The speed of the frames that play while it is on.
@export var frames_per_second := 8.0

## Null unless a [LevelmillMap] placed it.
var object: LevelmillObject

var _map: LevelmillMap
var _puzzle_object: LevelmillObject
var _frames_shown := 0.0


func _process(delta: float) -> void:
	var puzzle := get_puzzle()
	if puzzle and sprite and sprite.hframes > 1:
		_frames_shown += delta * frames_per_second
		var on_frame := 1 + int(_frames_shown) % (sprite.hframes - 1)
		sprite.frame = on_frame if puzzle.is_on(object.data.part) else 0


## Null while the level loads, or if the skin shows the puzzle with a node of another class.
func get_puzzle() -> LevelmillPuzzleNode:
	return _map.get_node_of(_puzzle_object) as LevelmillPuzzleNode if object else null


## Returns false if there is nothing left to solve.
func use(body: Node2D = null) -> bool:
	return get_puzzle() != null and get_puzzle().use_part(object.data.part, body)


func _levelmill_setup(map: LevelmillMap, spot: LevelmillSpot) -> void:
	_map = map
	object = spot.record as LevelmillObject
	_puzzle_object = map.level.objects[object.data.puzzle]
	if badge:
		badge.frame = object.data.part % badge.hframes
	var later: Array = _puzzle_object.data.parts.slice(object.data.part + 1)
	if link and later:
		var next := map.cell_to_local(map.level.objects[later[0]].cell)
		link.points = [Vector2.ZERO, (next - map.cell_to_local(object.cell)) / scale]
