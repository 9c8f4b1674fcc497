extends RefCounted
## The cells that are drawn as other cells: those of a secret door, as the wall beside them.
## The level's own cells stay as they were proved, so nothing of this is saved or hashed.

const META := &"_levelmill_disguises"


## For as long as [param node] lives, or until [method drop].
static func put_on(level: LevelmillLevel, door: LevelmillDoor, node: Node) -> void:
	var doors: Dictionary = level.get_meta(META, {})
	doors[door.id] = node.get_instance_id()
	level.set_meta(META, doors)
	_redraw(level, door)


static func drop(level: LevelmillLevel, door: LevelmillDoor) -> void:
	if level.get_meta(META, {}).erase(door.id):
		_redraw(level, door)


## For each disguised cell, the one that it looks like.
static func get_models(level: LevelmillLevel) -> Dictionary[Vector2i, Vector2i]:
	var models: Dictionary[Vector2i, Vector2i] = {}
	var doors: Dictionary = level.get_meta(META, {})
	for door in level.doors if doors else []:
		for cell: Vector2i in door.cells if is_instance_id_valid(doors.get(door.id, 0)) else []:
			var model := find_model(door, cell)
			if level.has_cell(model):
				models[cell] = model
	return models


## The wall beside a door's cell.
static func find_model(door: LevelmillDoor, cell: Vector2i) -> Vector2i:
	while door.rect.has_point(cell):
		cell += Vector2i(door.facing.y, door.facing.x).abs()
	return cell


## A layer's cells as they are drawn. Only read them.
static func get_cells(level: LevelmillLevel, layer: String) -> PackedByteArray:
	var models := get_models(level)
	var cells := level.layers[layer].cells.duplicate() if models else level.layers[layer].cells
	for cell in models:
		var model := models[cell]
		cells[cell.y * level.size.x + cell.x] = cells[model.y * level.size.x + model.x]
	return cells


static func _redraw(level: LevelmillLevel, door: LevelmillDoor) -> void:
	for cell in door.cells:
		level.cell_changed.emit(cell)
