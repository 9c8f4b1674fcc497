class_name LevelmillSideMove
extends RefCounted
## One move in a side-view level. A [LevelmillJumper] follows a list of them.
##
## Its points are those of the middle of the feet, in cells.
## [code]map.get_cell_transform() * move.end[/code] is in global coordinates.

const _Flight := preload("flight.gd")

## "walk", "jump", "drop" or "climb". [member LevelmillLevel.route] also has "take" and "open".
var kind: String
## Where it begins, at rest unless that is on a spring.
var start: Vector2
## Where it ends, likewise.
var end: Vector2
## The points on the way, from [member start] to [member end].
var path: PackedVector2Array
## What makes a jump or a drop, with its run-up. Each entry has a number of physics ticks, the
## stick from -1 to 1, and the button that is held: "", "jump", "dash" or "down".
var inputs := []
## The abilities that it takes.
var needs := PackedStringArray()
## Whether it ends by taking hold of a ladder.
var grabs := false
## In a level's route, from 0 to 1, which is the limit of the jump.
var hardness := 0.0
## Gives [member inputs] from where a body really is. Null in a route. For the add-on's own use.
var flight: _Flight


func _init(of_kind := "walk", from := Vector2.ZERO, to := Vector2.ZERO) -> void:
	kind = of_kind
	start = from
	end = to
	path = [from, to]


## For the add-on's own use.
static func from_wire(wire: Dictionary) -> LevelmillSideMove:
	var move := LevelmillSideMove.new(wire.kind, _point_from(wire.start), _point_from(wire.end))
	if wire.get("path"):
		move.path = wire.path.map(_point_from)
	move.inputs = wire.get("inputs", [])
	move.needs = wire.get("needs", [])
	move.grabs = wire.get("grabs", false)
	move.hardness = wire.get("hardness", 0.0)
	return move


func _to_string() -> String:
	return "<%s from %s to %s>" % [kind, start.snappedf(0.01), end.snappedf(0.01)]


static func _point_from(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1])
