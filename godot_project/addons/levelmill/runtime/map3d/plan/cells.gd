extends RefCounted
## What stands in each cell of one storey. It copies what it needs of the level on the main thread,
## and works out the rest on any.

const _Brush := preload("../../skin/brush.gd")
const _CellGeometry := preload("../../map/cell_geometry.gd")
const _Disguises := preload("../../map/disguises.gd")
const _Palette := preload("../skin/palette.gd")
const _RoomsView := preload("../rooms/rooms_view.gd")
const _Steps := preload("../../steps.gd")
const _WallKit := preload("../skin/wall_kit.gd")

var size: Vector2i
var cell_size: float
var walkable: PackedByteArray
## These are row by row. The ground is null where the floor has a well.
var grounds: Array[_Palette._Surface] = []
var walls: Array[_WallKit] = []
## 1 where any layer has a name.
var filled := PackedByteArray()
## 1 on grass, and in buildings that are seen from outside.
var outdoors := PackedByteArray()
var props: Dictionary[Vector2i, _Palette._Surface] = {}
## The cells under each section of a roof.
var roofs: Dictionary[Rect2i, _Palette._Surface] = {}
## By a door's id. A hidden door has none, since it is drawn as wall.
var doorways: Dictionary[int, _Doorway] = {}
var doorway_at: Dictionary[Vector2i, _Doorway] = {}
## The way that the window in each of these cells faces.
var windows: Dictionary[Vector2i, Vector2i] = {}
## The cells where a flight of stairs comes up through the floor.
var wells: Dictionary[Vector2i, bool] = {}
## Row by row, 1 where a 3D prefab room brings its own floor and walls. These count as empty.
var in_prefabs := PackedByteArray()

var _salt: int
var _layers: Array[PackedByteArray] = []
## For each layer, these by the index in its legend.
var _legends: Array[PackedStringArray] = []
var _surfaces: Array[Array] = []
var _roof_at: Dictionary[Vector2i, _Palette._Surface] = {}
var _fronts: Dictionary[Vector2i, bool] = {}
var _plain_wall: _WallKit


class _Doorway:
	var rect: Rect2i
	## The way that the wall runs.
	var along: Vector2i
	## The row of cells in which its frame and its leaf stand.
	var row: Rect2i
	## Null unless it has a frame.
	var kit: _WallKit
	## Of its opening, or 0 where no wall is beside it.
	var height := 0.0


## [param steps] get the reading of each name's models.
func _init(level: LevelmillLevel, palette: _Palette, steps: _Steps) -> void:
	size = level.size
	cell_size = palette.skin.cell_size
	walkable = level.walkable.duplicate()
	_salt = _Brush.salt_of(level.seed)
	in_prefabs.resize(size.x * size.y)
	var prefabs := _RoomsView.placements_in(level)
	steps.add_each(prefabs, _leave_to_prefab.bind(level, prefabs), 1)
	for layer in level.layers:
		_layers.append(level.layers[layer].cells.duplicate())
		_legends.append(level.layers[layer].legend.duplicate())
		_surfaces.append([])
		_surfaces[-1].resize(_legends[-1].size())
		for index in range(1, _legends[-1].size()):
			steps.add(_read_name.bind(palette, _layers.size() - 1, index))
	for door in level.doors:
		if door.is_hidden():
			_wall_up(door)
		elif door.cells.any(level.is_walkable):
			_add_doorway(door)
	for object in level.objects:
		if object.kind.get_slice(".", 0) == "window" and object.mount == "wall":
			for cell: Vector2i in [] if object.removed else _CellGeometry.cells_in(object.rect):
				windows[cell] = object.facing


func sort(steps: _Steps) -> void:
	for list: Variant in [grounds, walls]:
		list.resize(size.x * size.y)
	filled.resize(size.x * size.y)
	outdoors.resize(size.x * size.y)
	steps.add_each(range(size.y), _sort_row, 4)
	steps.add(_find_roofs)
	steps.add(func() -> void: steps.add_each(doorways.values(), _frame))


func has(cell: Vector2i) -> bool:
	return cell.x >= 0 and cell.y >= 0 and cell.x < size.x and cell.y < size.y


func wall_at(cell: Vector2i) -> _WallKit:
	return walls[cell.y * size.x + cell.x] if has(cell) else null


## Whether it holds something, and no wall.
func is_open(cell: Vector2i) -> bool:
	return has(cell) and filled[cell.y * size.x + cell.x] and not walls[cell.y * size.x + cell.x]


## Whether a wall cell joins the next, which it does unless nobody could see that.
func joins(cell: Vector2i, side: Vector2i) -> bool:
	var doorway: _Doorway = doorway_at.get(cell + side)
	if doorway:
		return doorway.along == side.abs() and doorway.row.has_point(cell + side)
	var across := Vector2i(side.y, side.x)
	return (
		wall_at(cell + side) != null
		and (
			is_open(cell + across)
			or is_open(cell - across)
			or is_open(cell + side + across)
			or is_open(cell + side - across)
		)
	)


## The sides that it joins, as bits in the order of LevelmillLevel.SIDES.
func links_of(cell: Vector2i) -> int:
	var links := 0
	for side in 4:
		links |= int(joins(cell, LevelmillLevel.SIDES[side])) << side
	return links


## Whether the wall here has a window, and a piece for it, and nothing right behind it.
func has_window(cell: Vector2i) -> bool:
	return (
		windows.has(cell)
		and wall_at(cell) != null
		and wall_at(cell).pieces.has("window")
		and not wall_at(cell - windows[cell])
	)


## From 0 to 65535.
func roll(cell: Vector2i) -> int:
	return _Brush.roll(_salt, cell)


## The box over some cells, between two heights.
func bounds_of(rect: Rect2, bottom: float, top: float) -> AABB:
	var corner := rect.position * cell_size
	var extent := rect.size * cell_size
	return AABB(Vector3(corner.x, bottom, corner.y), Vector3(extent.x, top - bottom, extent.y))


## A room that the skin draws may nestle in its corner. Door leaves hang where two floors meet.
func _leave_to_prefab(
	placement: LevelmillPlacement, level: LevelmillLevel, prefabs: Array[LevelmillPlacement]
) -> void:
	var others := level.placements.filter(
		func(each: LevelmillPlacement) -> bool:
			return each.rect.intersects(placement.rect) and each not in prefabs
	)
	for cell in _CellGeometry.cells_in(placement.rect):
		var is_shared := (
			others
			and others.any(func(each: LevelmillPlacement) -> bool: return each.rect.has_point(cell))
		)
		if not is_shared or level.get_room_at(cell) == level.rooms[placement.room]:
			var at := cell.y * size.x + cell.x
			in_prefabs[at] = 1
			walkable[at] = 0
			for layer in _layers:
				layer[at] = 0
	for id in doorways:
		if placement.room in level.doors[id].rooms:
			doorways[id].row = doorways[id].rect
			doorways[id].height = _RoomsView.height_of(level.doors[id], prefabs)


func _read_name(palette: _Palette, layer: int, index: int) -> void:
	var cell_name := _legends[layer][index]
	var at := _layers[layer].find(index)
	if at < 0:
		return
	var may_be_walked := layer == 0 and not cell_name.begins_with("wall")
	while may_be_walked and at >= 0 and not walkable[at]:
		at = _layers[layer].find(index, at + 1)
	var surface := palette.surface_of(cell_name, may_be_walked and at >= 0)
	_surfaces[layer][index] = surface
	if surface.role == _Palette._Surface._Role.ROOF:
		_plain_wall = palette.surface_of("wall", false).kit


func _wall_up(door: LevelmillDoor) -> void:
	for cell in door.cells:
		var model := _Disguises.find_model(door, cell)
		if has(cell) and has(model):
			walkable[cell.y * size.x + cell.x] = 0
			for layer in _layers:
				layer[cell.y * size.x + cell.x] = layer[model.y * size.x + model.x]


func _add_doorway(door: LevelmillDoor) -> void:
	var doorway := _Doorway.new()
	var through := door.facing.abs()
	doorway.rect = door.rect
	doorway.along = Vector2i(through.y, through.x)
	doorway.row = Rect2i(door.rect.position, door.rect.size * doorway.along + through)
	doorway.row.position += (door.rect.size - Vector2i.ONE) / 2 * through
	doorways[door.id] = doorway
	for cell in door.cells:
		doorway_at[cell] = doorway


func _sort_row(y: int) -> void:
	for layer in _layers.size():
		var names := _layers[layer]
		for at in range(y * size.x, (y + 1) * size.x):
			if names[at]:
				filled[at] = 1
				_sort_cell(Vector2i(at - y * size.x, y), at, layer, names[at])
	for at in range(y * size.x, (y + 1) * size.x):
		filled[at] |= walkable[at]


func _sort_cell(cell: Vector2i, at: int, layer: int, index: int) -> void:
	var surface: _Palette._Surface = _surfaces[layer][index]
	if surface.role == _Palette._Surface._Role.GROUND:
		grounds[at] = null if wells.has(cell) else surface
		outdoors[at] = int("grass" in _legends[layer][index])
	elif surface.role == _Palette._Surface._Role.ROOF:
		_roof_at[cell] = surface
	elif surface.kit and not (walls[at] or walkable[at]):
		walls[at] = surface.kit
		if _legends[layer][index].begins_with("wall.front"):
			_fronts[cell] = true
	elif surface.models and (walkable[at] or surface.kit != walls[at] or not walls[at]):
		props[cell] = surface


## In 2D a building is rows of roof above rows of its front. Here, each column of those gets walls
## throughout and one section of roof.
func _find_roofs() -> void:
	var done: Dictionary[Vector2i, bool] = {}
	for cell in _roof_at:
		if done.has(cell):
			continue
		var column := Rect2i(cell, Vector2i.ONE)
		while _is_in_building(column.position + Vector2i.UP):
			column = column.grow_side(SIDE_TOP, 1)
		while _is_in_building(Vector2i(cell.x, column.end.y)):
			column = column.grow_side(SIDE_BOTTOM, 1)
		var under := _CellGeometry.cells_in(column)
		var fronts := under.filter(func(each: Vector2i) -> bool: return _fronts.has(each))
		var beside := wall_at(cell + Vector2i.LEFT) if _roof_at.has(cell + Vector2i.LEFT) else null
		var kit := wall_at(fronts[0]) if fronts else beside if beside else _plain_wall
		roofs[column] = _roof_at[cell]
		for each in under:
			done[each] = true
			outdoors[each.y * size.x + each.x] = 1
			if _roof_at.has(each) and not walkable[each.y * size.x + each.x]:
				walls[each.y * size.x + each.x] = kit


func _is_in_building(cell: Vector2i) -> bool:
	return _roof_at.has(cell) or _fronts.has(cell) or doorway_at.has(cell)


func _frame(doorway: _Doorway) -> void:
	var before := wall_at(doorway.row.position - doorway.along)
	var after := wall_at(doorway.row.end - Vector2i.ONE + doorway.along)
	if before and after and not (before.is_low or after.is_low):
		doorway.kit = before
		doorway.height = before.door_height
	elif before or after:
		var beside := before if before else after
		doorway.height = beside.height if beside.is_low else beside.door_height
