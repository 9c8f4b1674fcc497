extends RefCounted
## Remembers what each cell was when its art was drawn, and finds a cell whose art would suit it.

## How far a changed cell looks for one like it.
const REACH := 8

var _level: LevelmillLevel
var _drawn: Array[PackedByteArray] = []


func _init(level: LevelmillLevel) -> void:
	_level = level
	for grid in level.grids_as_painted:
		_drawn.append(grid.duplicate())


## Whether the cell differs from how it was drawn. From now on it counts as drawn.
func take(cell: Vector2i) -> bool:
	var now := _level.get_grids()
	var changed := not _is_drawn_as(cell, cell, now)
	for grid in now.size():
		_drawn[grid][_index(cell)] = now[grid][_index(cell)]
	return changed


## The nearest cell that [param is_allowed] and was drawn as this one now is; else the cell itself.
func find_model(cell: Vector2i, is_allowed: Callable) -> Vector2i:
	var now := _level.get_grids()
	var is_nameless := _level.get_cell_name(cell).is_empty()
	# A wall that was cut away may leave no name behind, and then any floor will do.
	var first := now.size() - 1 if is_nameless and _level.is_walkable(cell) else 0
	var model := cell
	for y in range(-REACH, REACH + 1):
		for x in range(-REACH, REACH + 1):
			var other := cell + Vector2i(x, y)
			var nearer := model == cell or x * x + y * y < model.distance_squared_to(cell)
			if (x or y) and nearer and is_allowed.call(other):
				model = other if _is_drawn_as(other, cell, now, first) else model
	return model


func _is_drawn_as(
	drawn: Vector2i, wanted: Vector2i, now: Array[PackedByteArray], first := 0
) -> bool:
	for grid in range(first, now.size()):
		if _drawn[grid][_index(drawn)] != now[grid][_index(wanted)]:
			return false
	return true


func _index(cell: Vector2i) -> int:
	return cell.y * _level.size.x + cell.x
