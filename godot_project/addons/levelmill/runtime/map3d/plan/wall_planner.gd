extends RefCounted
## Builds the walls that fill their cells, and those that cover their cells' sides.

const _Cells := preload("cells.gd")
const _CellGeometry := preload("../../map/cell_geometry.gd")
const _Model := preload("../skin/model.gd")
const _Plan := preload("plan.gd")
const _Steps := preload("../../steps.gd")
const _WallKit := preload("../skin/wall_kit.gd")

## The side toward which a piece's front points before it is turned.
const FRONT := 2

var _cells: _Cells
var _plan: _Plan


func _init(cells: _Cells, into: _Plan) -> void:
	_cells = cells
	_plan = into


func plan(steps: _Steps) -> void:
	steps.add_each(range(_cells.size.y), _plan_row, 2)
	steps.add_each(_cells.doorways.values(), _add_doorway)


## Fills a line with straight pieces, the longest first, and stretches them all to end with it.
## They face to the right of the way from [param to] to [param from].
func add_straights(kit: _WallKit, from: Vector3, to: Vector3, tall: float) -> void:
	var length := from.distance_to(to)
	var shortest := kit.straights[-1].bounds.size.x
	var chosen: Array[_Model] = []
	var total := 0.0
	while length > _Model.TINY and (chosen.is_empty() or length - total > shortest / 2):
		var index := kit.straights.find_custom(
			func(each: _Model) -> bool: return each.bounds.size.x < length - total + shortest / 2
		)
		var alike := kit.straights.filter(
			func(each: _Model) -> bool:
				return absf(each.bounds.size.x / kit.straights[index].bounds.size.x - 1) < 0.05
		)
		var place := from.lerp(to, total / length) / _cells.cell_size
		chosen.append(alike[_cells.roll(Vector2i(int(place.x), int(place.z))) % alike.size()])
		total += chosen[-1].bounds.size.x
	for piece in chosen:
		var step := (to - from).normalized() * piece.bounds.size.x * length / total
		add_along(piece, from, from + step, tall)
		from += step


## One piece, stretched from one point to another.
func add_along(piece: _Model, from: Vector3, to: Vector3, tall: float) -> void:
	var along := (to - from) / piece.bounds.size.x
	var up := Vector3.UP * tall / piece.bounds.size.y
	var basis := Basis(along, up, along.normalized().cross(Vector3.UP))
	_plan.add_piece(piece, Transform3D(basis, (from + to) / 2))


## The wall above a door that has no doorway piece.
func add_lintel(kit: _WallKit, from: Vector3, to: Vector3) -> void:
	var up := Vector3.UP * kit.door_height
	if kit.height - kit.door_height < _Model.TINY:
		return
	if kit.pieces.has("lintel"):
		add_along(kit.pick("lintel", 0), from + up, to + up, kit.height - kit.door_height)
	else:
		add_straights(kit, from + up, to + up, kit.height - kit.door_height)


func _plan_row(y: int) -> void:
	for x in _cells.size.x:
		var kit := _cells.walls[y * _cells.size.x + x]
		if kit and kit.style == _WallKit._Style.CELLS:
			_add_block(Vector2i(x, y), kit)
		elif kit and kit.style == _WallKit._Style.EDGES:
			_add_sides(Vector2i(x, y), kit)


func _add_block(cell: Vector2i, kit: _WallKit) -> void:
	var roll := _cells.roll(cell)
	var piece := kit.straights[roll % kit.straights.size()]
	var links := _cells.links_of(cell) if piece.look.fits else 0
	var quarters := int(links & 10 == 0 and links != 0)
	var part := _WallKit.part_for(links) if links else ""
	if kit.pieces.has(part):
		piece = kit.pick(part, roll)
		quarters = _WallKit.quarters_for(_WallKit.ARMS[part], links)
	var tall := kit.height / kit.rows
	for row in kit.rows:
		var box := _cells.bounds_of(Rect2(cell, Vector2.ONE), row * tall, (row + 1) * tall)
		if row == 0 and _cells.has_window(cell):
			var window := kit.pick("window", roll)
			_plan.windows[cell] = true
			_plan.add_piece(window, window.fit_into(box, _quarters_to(_cells.windows[cell])))
		else:
			_plan.add_piece(piece, piece.fit_into(box, quarters))


func _add_sides(cell: Vector2i, kit: _WallKit) -> void:
	var tall := kit.height / kit.rows
	var roll := _cells.roll(cell)
	_add_top(cell, kit)
	var quarters := _find_corner(cell, kit)
	for row in kit.rows if quarters >= 0 else 0:
		var box := _cells.bounds_of(Rect2(cell, Vector2.ONE), row * tall, (row + 1) * tall)
		_plan.add_piece(kit.pick("corner", roll), kit.pick("corner", roll).fit_into(box, quarters))
	for side in LevelmillLevel.SIDES if quarters < 0 else []:
		var right := Vector2i(side.y, -side.x)
		if _is_bare(cell, side, kit) and not _runs_on(cell - right, cell, side, kit):
			var last := cell
			while _runs_on(last, last + right, side, kit):
				last += right
			_add_face(cell, last, side, kit)


func _add_face(first: Vector2i, last: Vector2i, side: Vector2i, kit: _WallKit) -> void:
	var right := Vector2i(side.y, -side.x)
	var from := _point_of(first, side - right)
	var to := _point_of(last, side + right)
	# At an outer corner, the sides that run along Z make way for the thickness of the others.
	var inset := Vector3(right.x, 0, right.y) * kit.thickness * absi(side.x)
	from += inset if _is_bare(first, -right, kit) else Vector3.ZERO
	to -= inset if _is_bare(last, right, kit) else Vector3.ZERO
	var tall := kit.height / kit.rows
	for row in kit.rows:
		var up := Vector3.UP * row * tall
		if row == 0 and _cells.has_window(first) and _cells.windows[first].abs() == side.abs():
			_plan.windows[first] = true
			add_along(kit.pick("window", _cells.roll(first)), from, to, tall)
		else:
			add_straights(kit, from + up, to + up, tall)


func _add_top(cell: Vector2i, kit: _WallKit) -> void:
	var top := kit.pick("top", _cells.roll(cell))
	if not top:
		return
	var box := _cells.bounds_of(
		Rect2(cell, Vector2.ONE), kit.height - top.bounds.size.y, kit.height
	)
	_plan.add_piece(top, top.fit_into(box))


## Whether this side of a cell is wall that can be seen.
func _is_bare(cell: Vector2i, side: Vector2i, kit: _WallKit) -> bool:
	var beside := _cells.wall_at(cell + side)
	var is_hidden := (
		beside and beside.height >= kit.height and beside.style != _WallKit._Style.LINES
	)
	return _cells.wall_at(cell) == kit and not is_hidden


## Whether one run of straight pieces covers this side of both cells.
func _runs_on(one: Vector2i, other: Vector2i, side: Vector2i, kit: _WallKit) -> bool:
	for cell: Vector2i in [one, other]:
		if not _is_bare(cell, side, kit) or _find_corner(cell, kit) >= 0 or _cells.has_window(cell):
			return false
	return true


## How often the corner piece is turned to cover all the bare sides of a cell, or -1.
func _find_corner(cell: Vector2i, kit: _WallKit) -> int:
	var bare := 0
	for side in 4 if kit.pieces.has("corner") else 0:
		bare |= int(_is_bare(cell, LevelmillLevel.SIDES[side], kit)) << side
	return _WallKit.quarters_for(_WallKit.ARMS.corner, bare)


func _add_doorway(doorway: _Cells._Doorway) -> void:
	var kit := doorway.kit
	if not kit or kit.style == _WallKit._Style.LINES:
		return
	if kit.style == _WallKit._Style.EDGES:
		_add_doorway_sides(doorway)
		return
	var quarters := doorway.along.y
	var frame := kit.pick("doorway", _cells.roll(doorway.row.position))
	var bottom := kit.height / kit.rows if frame else kit.door_height
	if frame:
		_plan.add_piece(frame, frame.fit_into(_cells.bounds_of(doorway.rect, 0, bottom), quarters))
	var lintel := kit.pick("lintel", 0) if kit.pieces.has("lintel") else kit.straights[0]
	for cell in _CellGeometry.cells_in(doorway.rect) if kit.height - bottom > _Model.TINY else []:
		var box := _cells.bounds_of(Rect2(cell, Vector2.ONE), bottom, kit.height)
		_plan.add_piece(lintel, lintel.fit_into(box, quarters))


func _add_doorway_sides(doorway: _Cells._Doorway) -> void:
	var kit := doorway.kit
	var box := _cells.bounds_of(doorway.rect, 0, 0)
	var tall := kit.height / kit.rows
	for way: int in [1, -1]:
		var side := Vector3(doorway.along.y, 0, doorway.along.x) * way
		var half := Vector3.UP.cross(side) * box.size / 2
		var middle := box.get_center() + side * box.size / 2
		if not kit.pieces.has("doorway"):
			add_lintel(kit, middle - half, middle + half)
			continue
		add_along(kit.pick("doorway", 0), middle - half, middle + half, tall)
		for row in range(1, kit.rows):
			var up := Vector3.UP * row * tall
			add_straights(kit, middle - half + up, middle + half + up, tall)
	for cell in (
		_CellGeometry.cells_in(doorway.rect)
		if kit.door_height < kit.height and kit.pieces.has("top")
		else []
	):
		_add_top(cell, kit)
		var top := kit.pick("top", 0)
		var under := _cells.bounds_of(Rect2(cell, Vector2.ONE), kit.door_height, kit.door_height)
		under.size.y = top.bounds.size.y
		var flip := Transform3D(Basis.FLIP_X * Basis.FLIP_Y, under.get_center())
		_plan.add_piece(top, flip * top.fit_into(under).translated(-under.get_center()))


## On the floor, half of [param toward] from the middle of a cell.
func _point_of(cell: Vector2i, toward: Vector2i) -> Vector3:
	var point := (Vector2(cell) + Vector2(Vector2i.ONE + toward) / 2) * _cells.cell_size
	return Vector3(point.x, 0, point.y)


static func _quarters_to(facing: Vector2i) -> int:
	return posmod(LevelmillLevel.SIDES.find(facing) - FRONT, 4)
