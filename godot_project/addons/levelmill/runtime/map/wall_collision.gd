extends Node2D
## A level's collision: one static body for each chunk, of merged shapes.

const _ArtSize := preload("../skin/art_size.gd")
const _CellGeometry := preload("cell_geometry.gd")
const _Palette := preload("../skin/palette.gd")
const _SideOutlines := preload("../side_view/outlines.gd")
const _Surroundings := preload("../world/surroundings.gd")
const _WallShapes := preload("wall_shapes.gd")

## Whether the rooms' own tiles stop bodies, so that only objects need shapes here.
var tiles_collide := false
## Null unless the level is a chunk of a world.
var surroundings: _Surroundings
## Null unless the level is seen from the side.
var side_view: _SideOutlines
## Takes a window, and gives at least the objects in and beside it.
var objects_near := func(_window: Rect2i) -> Array: return _level.objects

var _level: LevelmillLevel
var _grid: Transform2D
var _skin: LevelmillSkin
var _bodies: Dictionary[Rect2i, StaticBody2D] = {}
## Their scenes block for themselves, so a pot that breaks or moves leaves nothing in the way.
var _with_own_body: Dictionary[LevelmillObject, bool] = {}


func begin(level: LevelmillLevel, grid: Transform2D, skin: LevelmillSkin) -> void:
	name = "Collision"
	_level = level
	_grid = grid
	_skin = skin
	side_view = _SideOutlines.new(level) if level.is_side_view() else null
	if skin.closed_edges and not surroundings and skin.collision != LevelmillSkin.Collision.NONE:
		_add_body(side_view.rim() if side_view else _shapes(level.passable).rim(), "Rim")


## Leaves out the objects whose scenes have a body. The palette must be prepared.
func find_own_bodies(palette: _Palette) -> void:
	if side_view and _skin.collision == LevelmillSkin.Collision.TILES:
		side_view.read_tiles(palette)
	var by_kind: Dictionary[String, bool] = {}
	for object in _level.objects:
		if not (object and object.blocks):
			continue
		if not by_kind.has(object.kind):
			var look := palette.look_of(object.kind)
			by_kind[object.kind] = _ArtSize.has_body(look, _skin.collision_layer)
		if by_kind[object.kind]:
			_with_own_body[object] = true


## Builds the body for these cells, in place of any that they had.
func build(window: Rect2i) -> void:
	drop(window)
	var outlines: Array[PackedVector2Array] = []
	var by_tiles := _skin.collision == LevelmillSkin.Collision.TILES and not _level.art
	if tiles_collide or by_tiles:
		for object: LevelmillObject in objects_near.call(window):
			var blocks := object.blocks and not (object.removed or _with_own_body.has(object))
			if blocks and window.intersects(object.rect):
				var cells := object.rect.intersection(window)
				outlines.append_array(_outlines(_level.passable, cells))
	elif _skin.collision != LevelmillSkin.Collision.NONE:
		outlines = _outlines(_open_around(window), window)
	var one_way: Array[PackedVector2Array] = []
	if side_view and _skin.collision != LevelmillSkin.Collision.NONE:
		side_view.tiles_collide = tiles_collide or by_tiles
		outlines.append_array(side_view.find(window, false))
		one_way = side_view.find(window, true)
	if outlines or one_way:
		_bodies[window] = _add_body(outlines, "%d_%d" % [window.position.x, window.position.y])
	if one_way:
		var holder := _add_shapes(_bodies[window], one_way)
		_bodies[window].shape_owner_set_one_way_collision(holder, true)
		_bodies[window].shape_owner_set_one_way_collision_margin(holder, 1.0)


func drop(window: Rect2i) -> void:
	if _bodies.has(window):
		_bodies[window].free()
		_bodies.erase(window)


## The cells that need no shape. Only those in and beside the window are sure to be right.
func _open_around(window: Rect2i) -> PackedByteArray:
	var near := window.grow(2).intersection(Rect2i(Vector2i.ZERO, _level.size))
	var objects: Array = (objects_near.call(window) if _with_own_body else []).filter(
		func(object: LevelmillObject) -> bool:
			return (
				_with_own_body.has(object) and not object.removed and near.intersects(object.rect)
			)
	)
	var open := side_view.terrain.open if side_view else _level.passable
	open = open.duplicate() if objects else open
	for object: LevelmillObject in objects:
		for cell in _CellGeometry.cells_in(object.rect.intersection(near)):
			open[cell.y * _level.size.x + cell.x] = int(_level.is_walkable(cell))
	return open


func _outlines(open: PackedByteArray, window: Rect2i) -> Array[PackedVector2Array]:
	if not surroundings:
		return _shapes(open).outlines(window)
	var margin := surroundings.window.position
	var shapes := _WallShapes.new(
		surroundings.get_passable_with(open), surroundings.size, _skin.get_clearance_in(_level)
	)
	var outlines := shapes.outlines(Rect2i(window.position + margin, window.size))
	for index in outlines.size():
		outlines[index] = Transform2D(0, -margin) * outlines[index]
	return outlines


func _shapes(open: PackedByteArray) -> _WallShapes:
	return _WallShapes.new(open, _level.size, _skin.get_clearance_in(_level))


func _add_body(outlines: Array[PackedVector2Array], body_name: String) -> StaticBody2D:
	var body := StaticBody2D.new()
	body.name = body_name
	body.collision_layer = _skin.collision_layer
	body.collision_mask = 0
	_add_shapes(body, outlines)
	add_child(body)
	return body


## Returns their shape owner.
func _add_shapes(body: StaticBody2D, outlines: Array[PackedVector2Array]) -> int:
	var shapes := body.create_shape_owner(body)
	for outline in outlines:
		var shape := ConvexPolygonShape2D.new()
		shape.points = _grid * outline
		body.shape_owner_add_shape(shapes, shape)
	return shapes
