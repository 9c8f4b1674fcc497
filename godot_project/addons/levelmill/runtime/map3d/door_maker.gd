extends RefCounted
## Makes the add-on's own doors, with leaves that fill their openings.

const _Cells := preload("plan/cells.gd")
const _LockColors := preload("../play/lock_colors.gd")
const _Model := preload("skin/model.gd")
const _Palette := preload("skin/palette.gd")
const _PropMaker := preload("prop_maker.gd")
const _Tint := preload("nodes/tint.gd")

var cells: _Cells

var _palette: _Palette


func _init(palette: _Palette) -> void:
	_palette = palette


## [param model] is the skin's, or null. Null for a passage with no door.
func make(spot: LevelmillSpot, model: _Model) -> Node3D:
	var door: LevelmillDoor = spot.record
	if door.is_secret():
		return _make_secret(spot)
	var is_drawn := model.parts or model.scene if model else not spot.name.begins_with("archway")
	if not (is_drawn or door.lock >= 0):
		return null
	var node := LevelmillDoorNode3D.new()
	node.stays_open = door.lock >= 0
	var doorway: _Cells._Doorway = cells.doorways.get(door.id)
	if not doorway:
		return node
	var shift := Rect2(doorway.row).get_center() - Rect2(door.rect).get_center()
	node.position.z = shift.dot(door.facing) * cells.cell_size
	var leaf := _choose_leaf(spot, model, doorway)
	var size := _PropMaker.size_of(spot)
	size.y = doorway.height if doorway.height > 0 else _palette.skin.wall_height * 0.75
	size.z = minf(leaf.bounds.size.z, cells.cell_size / 2)
	var count := 1 if doorway.row.get_area() == 1 else 2
	for index in count if leaf.parts else 0:
		var hinge := Node3D.new()
		hinge.name = "Leaf"
		hinge.position.x = size.x / 2 * (2 * index - 1)
		var box := AABB(Vector3(-index * size.x / 2, 0, -size.z / 2), size / Vector3(count, 1, 1))
		hinge.add_child(leaf.transformed(leaf.fit_into(box, 2 * index)).make_bodiless_node())
		hinge.get_child(0).position += leaf.look.offset
		node.add_child(hinge, true)
		node.leaves.append(hinge)
	if door.lock >= 0:
		node.emblem = _make_emblem(size, spot.level.locks[door.lock])
		node.add_child(node.emblem)
	return node


func _choose_leaf(spot: LevelmillSpot, model: _Model, doorway: _Cells._Doorway) -> _Model:
	if not model and doorway.kit and doorway.kit.leaf:
		return doorway.kit.leaf
	if not model:
		_palette.note_unmapped(spot.name, true)
		var own := _palette.block_out.get_things(spot.name)
		return own[0] if own else _palette.block_out.get_things("door")[0]
	var leaf := model.split_leaf()[1] if model.split_leaf() else model
	return leaf.turned(1) if leaf.look.fits and leaf.bounds.size.z > leaf.bounds.size.x else leaf


## A padlock on each side, in its lock's colour.
func _make_emblem(opening: Vector3, lock: LevelmillLock) -> Node3D:
	var emblem := Node3D.new()
	emblem.name = "Emblem"
	var model: _Model = _palette.models_of("emblem")[0]
	for quarters: int in [0, 2]:
		var placed := model.around(model.get_foot() - Vector3(0, opening.y * 0.4, opening.z / 2))
		emblem.add_child(placed.turned(quarters).make_node())
	_Tint.apply(emblem, _LockColors.of(lock))
	return emblem


func _make_secret(spot: LevelmillSpot) -> Node3D:
	var node := LevelmillSecretDoorNode3D.new()
	var kit := cells.wall_at(spot.rect.position)
	if not kit:
		return node
	node.hint = Node3D.new()
	node.hint.name = "Hint"
	var crack: _Model = _palette.models_of("crack")[0]
	var face := (_PropMaker.size_of(spot).z - cells.cell_size) / 2 + kit.face
	for quarters: int in [0, 2]:
		node.hint.add_child(crack.around(Vector3.FORWARD * face).turned(quarters).make_node())
	node.add_child(node.hint)
	return node
