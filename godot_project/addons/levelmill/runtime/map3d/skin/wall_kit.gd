extends RefCounted
## The pieces of one kind of wall, measured and brought into one frame.
##
## Each stands on its origin, and runs along X with its front toward +Z. A corner's arms point to
## -X and +Z, a tee lacks the one to -Z, and an end's tip is toward +X.

enum _Style { CELLS, LINES, EDGES }

const _Model := preload("model.gd")

const PARTS: Array[String] = [
	"half", "corner", "tee", "crossing", "end", "doorway", "window", "lintel", "top"
]
## The sides that each junction joins, as bits in the order of LevelmillLevel.SIDES.
const ARMS: Dictionary[String, int] = {"end": 8, "corner": 12, "tee": 14, "crossing": 15}
## In metres, where the walls are high enough.
const DOOR_HEIGHT := 2.3

var style := _Style.CELLS
var height: float
var is_low: bool
var thickness: float
## From the middle of a cell to where things hang.
var face: float
## How many pieces stand on each other.
var rows := 1
## The longest first.
var straights: Array[_Model] = []
## By the name of a part, its variants.
var pieces: Dictionary[String, Array] = {}
## The doorway's own, or null.
var leaf: _Model
## Half the width of the doorway's opening.
var opening := 0.0
var door_height: float

## Makes a thick kit fit its cells.
var _shrink: Transform3D


func _init(straight: Array, skin: LevelmillSkin3D) -> void:
	var first: _Model = _along_x(straight[0])
	style = _find_style(first)
	height = first.look.wall_height if first.look.wall_height > 0 else skin.wall_height
	is_low = height < skin.wall_height * 0.8
	rows = maxi(roundi(height / first.bounds.size.y), 1)
	door_height = clampf(DOOR_HEIGHT, height * 0.75, height)
	var scale := minf(skin.cell_size * 0.8 / maxf(first.bounds.size.z, _Model.TINY), 1.0)
	_shrink = Transform3D(Basis.from_scale(Vector3(scale, 1, scale)))
	thickness = first.bounds.size.z * scale
	add("half", straight)
	face = straights[0].find_surface(Vector3.BACK) if style == _Style.LINES else skin.cell_size / 2


## Takes the variants of one of PARTS.
func add(part: String, models: Array) -> void:
	for model: _Model in models:
		var piece := model if part == "top" else _bring_into_frame(model.transformed(_shrink), part)
		(straights if part == "half" else pieces.get_or_add(part, [])).append(piece)
	straights.sort_custom(_is_longer)


## The part that joins these sides, or "" for a straight wall or a lone cell.
static func part_for(links: int) -> String:
	for part in ARMS:
		if quarters_for(ARMS[part], links) >= 0:
			return part
	return ""


## How often some sides must be turned to become others, or -1.
static func quarters_for(sides: int, wanted: int) -> int:
	for quarters in 4:
		if (sides << quarters | sides >> 4 - quarters) & 15 == wanted:
			return quarters
	return -1


## Null if the kit lacks that part.
func pick(part: String, roll: int) -> _Model:
	return pieces[part][roll % pieces[part].size()] if pieces.has(part) else null


## Whether a model is too thin to be anything but a wall.
static func is_thin(model: _Model) -> bool:
	var size := model.bounds.size
	return minf(size.x, size.z) < maxf(size.x, size.z) * 0.4


func _find_style(straight: _Model) -> _Style:
	var size := straight.bounds.size
	if straight.look.wall_style != "auto":
		return _Style[straight.look.wall_style.to_upper()]
	if size.z >= size.x * 0.75:
		return _Style.CELLS
	var is_one_sided := absf(straight.get_facing().z) > size.x * size.y
	return _Style.EDGES if is_one_sided else _Style.LINES


func _bring_into_frame(model: _Model, part: String) -> _Model:
	if part == "doorway":
		return _read_doorway(_along_x(model))
	if part in ["corner", "tee", "crossing"]:
		return _read_junction(model, ARMS[part])
	var piece := _along_x(model)
	# An end has its origin where it joins the wall, if that is at either end.
	if part == "end" and piece.look.fits and piece.bounds.get_center().x < -piece.bounds.size.x / 4:
		piece = piece.turned(2)
	return piece.around(_origin_of(piece))


func _origin_of(piece: _Model) -> Vector3:
	var origin := piece.get_foot()
	if style == _Style.EDGES:
		origin.z = piece.find_surface(Vector3.BACK)
	return origin


func _along_x(model: _Model) -> _Model:
	if not model.look.fits:
		return model
	# An end may be shorter than the wall is thick.
	var size := model.bounds.size
	var is_across := size.z > size.x * 1.05 and absf(size.z - thickness) > absf(size.x - thickness)
	var piece := model.turned(1) if is_across else model
	var is_backward := piece.get_facing().z < -piece.bounds.size.x * piece.bounds.size.y
	return piece.turned(2) if is_backward else piece


func _read_doorway(model: _Model) -> _Model:
	var split := model.split_leaf()
	var frame := split[0] if split else model
	var hole := split[1].bounds if split else _find_opening(frame)
	var origin := _origin_of(frame)
	origin.x = hole.get_center().x
	if not pieces.has("doorway"):
		leaf = split[1] if split else null
		opening = hole.size.x / 2
		door_height = (hole.end.y - origin.y) / frame.bounds.size.y * height / rows
	return frame.around(origin)


## Between the vertices that are nearest to the middle at its foot, and up to the lowest above that.
static func _find_opening(frame: _Model) -> AABB:
	var box := frame.bounds
	var middle := box.get_center().x
	var left := box.position.x
	var right := box.end.x
	var faces := frame.get_faces()
	for point in faces:
		if point.y < box.position.y + box.size.y / 4 and absf(point.x - middle) > box.size.x / 10:
			left = maxf(left, point.x) if point.x < middle else left
			right = minf(right, point.x) if point.x > middle else right
	var top := box.end.y
	for at in range(0, faces.size(), 3):
		var triangle := AABB(faces[at], Vector3.ZERO).expand(faces[at + 1]).expand(faces[at + 2])
		var is_above := triangle.position.x <= middle and triangle.end.x >= middle
		if is_above and triangle.position.y > box.position.y + box.size.y / 4:
			top = minf(top, triangle.position.y)
	return AABB(Vector3(left, 0, 0), Vector3(right - left, top, 0))


## An arm's tip touches its side of the bounds along a short stretch, and a back along all of it.
func _read_junction(model: _Model, arms: int) -> _Model:
	if not model.look.fits:
		return model.around(Vector3(0, model.bounds.position.y, 0))
	if style != _Style.LINES:
		var facing := model.get_facing()
		var sides := (2 if facing.x > 0 else 8) | (4 if facing.z > 0 else 1)
		var is_open := (
			minf(absf(facing.x), absf(facing.z)) > model.bounds.size.y * model.bounds.size.x
		)
		return model.turned(maxi(quarters_for(sides, arms), 0)) if is_open else model
	var faces := model.get_faces()
	var origin := model.get_foot()
	var tips := 0
	for side in 4:
		var axis := 2 * (side % 2)
		var stretch := _find_stretch(faces, model.bounds, side)
		if stretch.y - stretch.x < minf(model.bounds.size[axis] * 0.85, thickness * 1.3):
			tips |= 1 << side
			origin[axis] = (stretch.x + stretch.y) / 2
	var quarters := quarters_for(tips, arms)
	if quarters < 0:  # a post, or a shape that tells nothing
		return model.around(model.get_foot())
	return model.around(origin).turned(quarters)


## From where to where the vertices lie along one side of the bounds.
static func _find_stretch(faces: PackedVector3Array, box: AABB, side: int) -> Vector2:
	var along := 2 * (side % 2)
	var edge := (box.end if side in [1, 2] else box.position)[2 - along]
	var stretch := Vector2(INF, -INF)
	for point in faces:
		if absf(point[2 - along] - edge) < box.size[2 - along] * 0.06:
			stretch = Vector2(minf(stretch.x, point[along]), maxf(stretch.y, point[along]))
	return stretch


static func _is_longer(one: _Model, other: _Model) -> bool:
	return one.bounds.size.x > other.bounds.size.x
