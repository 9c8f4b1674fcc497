class_name LevelmillLeversNode
extends LevelmillPuzzleNode
## Levers to pull in the order of the gems that it shows. A wrong one resets them all.

## A wrong lever was pulled.
signal failed

## A square frame for each lever, in a row.
@export var gems: Texture2D
## The middle of the row of gems.
@export var clue_position := Vector2(0, -22)
## Of the plate behind the gems.
@export var clue_color := Color("231a2b")

var _pulled: Array[int] = []


func _draw() -> void:
	if not gems or not object or is_solved:
		return
	var order: Array = object.data.solution
	var side := gems.get_height()
	var size := Vector2(order.size() * side, side)
	var corner := (clue_position - size / 2).floor()
	draw_rect(Rect2(corner, size).grow(1), clue_color)
	for index in order.size():
		var rect := Rect2(corner + Vector2(index * side, 0), Vector2(side, side))
		var tint := Color(Color.WHITE, 0.3 if index < _pulled.size() else 1.0)
		draw_texture_rect_region(gems, rect, Rect2(order[index] * side, 0, side, side), tint)


func _is_on(part: int) -> bool:
	return part in _pulled


func _move(part: int) -> void:
	if part in _pulled:
		return
	if part == object.data.solution[_pulled.size()]:
		_pulled.append(part)
	else:
		_pulled.clear()
		failed.emit()
