class_name LevelmillArea
extends LevelmillRecord
## A named part of the level. Areas may overlap rooms and each other.

## What it is for. A skin draws it with the look `area.NAME`, if it has one.
var name: String
## In cells. Together they are the area, which need not be in one piece.
var rects: Array[Rect2i] = []
## The smallest rectangle around them.
var rect: Rect2i


func _init(wire: Dictionary) -> void:
	super(wire)
	name = wire.name
	for each: Array in wire.rects:
		rects.append(rect_from(each))
		rect = rect.merge(rects[-1]) if rects.size() > 1 else rects[0]


## Whether one of [member rects] holds the cell.
func has_cell(cell: Vector2i) -> bool:
	for each in rects:
		if each.has_point(cell):
			return true
	return false
