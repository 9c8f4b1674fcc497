extends RefCounted
## Builds a navigation mesh straight from the cells. Godot's baking is slow at this size, and can
## lose a mesh where two obstacles share a corner.
##
## The level is cut into bands: the middle of each row, and the seam between two rows, which is open
## where both are. Each open span, drawn in by the agent's radius, is a rectangle; equal ones in
## a column merge. Godot joins polygons only along identical edges, so a rectangle gets a vertex
## wherever a neighbour's corner lies on its top or bottom.
##
## For a radius above half a cell, the cells are first eroded by a square of whole cells.

const _CellGeometry := preload("cell_geometry.gd")
const _Steps := preload("../steps.gd")

## In pixels. Godot merges the vertices of a narrower polygon.
const MIN_POLYGON_WIDTH := 1.5

## The side, in cells, of the square that must fit.
var square: int
## From the top left cells of such squares to the pixels of their middles.
var grid: Transform2D

var _radius: float
## The spans of the last row that was added.
var _above := PackedInt32Array()
var _vertices := PackedVector2Array()
var _polygons: Array[PackedInt32Array] = []
## For each span that is still growing downward, the vertices along its top.
var _growing: Dictionary[Vector2i, PackedInt32Array] = {}


func _init(cell_grid: Transform2D, radius: float) -> void:
	square = maxi(ceili(2 * radius - 0.001), 1)
	grid = cell_grid.translated_local(Vector2.ONE * (square - 1) / 2)
	var cell := minf(grid.x.length(), grid.y.length())
	_radius = clampf(
		radius - (square - 1) / 2.0, 0.1, maxf(0.5 - MIN_POLYGON_WIDTH / 2 / cell, 0.4)
	)


## The radius for a level's mesh. All are in cells, and [param body_width] is 0 if it is unknown.
static func radius_for(agent_radius: float, player_width: int, body_width := 0.0) -> float:
	if body_width > 0:
		return maxf(agent_radius, body_width / 2)
	return maxf(agent_radius, player_width / 2.0) if player_width > 1 else agent_radius


## The mesh is whole once [param steps] have run.
func build(passable: PackedByteArray, size: Vector2i, steps := _Steps.new()) -> NavigationPolygon:
	var mesh := NavigationPolygon.new()
	steps.add_each(range(size.y + 1), _add_row.bind(passable, size), 4)
	# A lambda, unlike a method, keeps this object until the last step.
	steps.add(func() -> void: _fill(mesh))
	return mesh


## The start and the end of each span of a row where the square fits, by its top left cell.
func get_row(passable: PackedByteArray, size: Vector2i, y: int) -> PackedInt32Array:
	var row := _CellGeometry.spans_in_row(passable.slice(y * size.x, (y + 1) * size.x), 1)
	if square == 1:
		return row
	for below in range(y + 1, y + square):
		row = _overlap(
			row, _CellGeometry.spans_in_row(passable.slice(below * size.x, (below + 1) * size.x), 1)
		)
	var fitting := PackedInt32Array()
	for at in range(0, row.size(), 2):
		if row[at + 1] - row[at] >= square:
			fitting.append_array([row[at], row[at + 1] - square + 1])
	return fitting


func _add_row(y: int, passable: PackedByteArray, size: Vector2i) -> void:
	var row := get_row(passable, size, y)
	var seam := _overlap(_above, row)
	_cross(_above, seam, y - _radius)
	_cross(seam, row, y + _radius)
	_above = row


func _fill(mesh: NavigationPolygon) -> void:
	mesh.vertices = _vertices
	for polygon in _polygons:
		mesh.add_polygon(polygon)


## Ends the rectangles that stop at the line [param y], and begins those that start there.
func _cross(upper: PackedInt32Array, lower: PackedInt32Array, y: float) -> void:
	if upper == lower:
		return
	# A left end is twice its x and a right end one less, which sorts them as the radius does.
	var cuts := PackedInt32Array()
	for ends: PackedInt32Array in [upper, lower]:
		for at in ends.size():
			cuts.append(2 * ends[at] - at % 2)
	cuts.sort()
	var vertex_at: Dictionary[int, int] = {}
	var next: Dictionary[Vector2i, PackedInt32Array] = {}
	for at in range(0, lower.size(), 2):
		var span := Vector2i(lower[at], lower[at + 1])
		next[span] = _growing[span] if _growing.has(span) else _edge(span, cuts, y, vertex_at)
	for span in _growing:
		if not next.has(span):
			var bottom := _edge(span, cuts, y, vertex_at)
			bottom.reverse()
			# Godot reads the winding off the first three vertices, so they must turn a corner.
			_polygons.append(bottom.slice(-1) + _growing[span] + bottom.slice(0, -1))
	_growing = next


## The vertices along a span, from left to right.
func _edge(
	span: Vector2i, cuts: PackedInt32Array, y: float, vertex_at: Dictionary[int, int]
) -> PackedInt32Array:
	var edge := PackedInt32Array()
	for cut in cuts.slice(cuts.bsearch(2 * span.x), cuts.bsearch(2 * span.y)):
		if not vertex_at.has(cut):
			vertex_at[cut] = _vertices.size()
			var x := (cut + 1 >> 1) + (_radius if cut % 2 == 0 else -_radius)
			_vertices.append(grid * Vector2(x, y))
		if edge.is_empty() or edge[-1] != vertex_at[cut]:
			edge.append(vertex_at[cut])
	return edge


static func _overlap(first: PackedInt32Array, second: PackedInt32Array) -> PackedInt32Array:
	var both := PackedInt32Array()
	var in_first := 0
	var in_second := 0
	while in_first < first.size() and in_second < second.size():
		var from := maxi(first[in_first], second[in_second])
		var until := mini(first[in_first + 1], second[in_second + 1])
		if from < until:
			both.append(from)
			both.append(until)
		if first[in_first + 1] == until:
			in_first += 2
		else:
			in_second += 2
	return both
