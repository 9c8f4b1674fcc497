extends RefCounted
## Where nodes and scenery lie on the paper, in the pixels of the art.

const STEP := 54
const MIN_ROW := 38
const MAX_ROW := 58
const HEADING := 24
const MARGIN := 42
const RADIUS := 15
const WOBBLE := 3
const SCENERY_STEP := 19
const SCENERY_CLEARANCE := 15
const SCENERY_SHARE := 0.8

## By the node's id.
var points := PackedVector2Array()
## The left edge of each act.
var borders := PackedFloat32Array()
## From back to front: x, y and a random number that chooses the picture.
var scenery: Array[Vector3i] = []

var _map: LevelmillRunMap
var _random := RandomNumberGenerator.new()


func _init(map: LevelmillRunMap, size: Vector2) -> void:
	_map = map
	_random.seed = map.fingerprint.hash()
	_place_nodes(size)
	_place_scenery(size)


static func min_size(map: LevelmillRunMap) -> Vector2:
	return Vector2(map.nodes[-1].move * STEP + 2 * MARGIN, _tallest(map) * MIN_ROW + 2 * HEADING)


func node_at(point: Vector2) -> LevelmillRunNode:
	for node in _map.nodes:
		if point.distance_to(points[node.id]) <= RADIUS:
			return node
	return null


func act_at(x: float) -> int:
	return maxi(0, borders.bsearch(x) - 1)


func _place_nodes(size: Vector2) -> void:
	var left := (size.x - _map.nodes[-1].move * STEP) / 2
	var pitch := clampf((size.y - 2 * HEADING) / _tallest(_map), MIN_ROW, MAX_ROW)
	var counts: Dictionary[int, int] = {}
	for node in _map.nodes:
		counts[node.move] = node.row + 1
	for node in _map.nodes:
		var height := node.row - (counts[node.move] - 1) / 2.0
		var point := Vector2(left + node.move * STEP, (size.y + HEADING / 2.0) / 2 + height * pitch)
		if node.act == borders.size():
			borders.append(roundf(point.x - STEP / 2.0) if borders else 0.0)
		points.append((point + _wobble(WOBBLE)).round())


func _place_scenery(size: Vector2) -> void:
	var roads := _roads_by_step()
	for y in range(HEADING - 2, int(size.y) - 18, SCENERY_STEP):
		for x in range(20, int(size.x) - 20, SCENERY_STEP):
			var point := Vector2(x, y) + _wobble(5)
			var choice := _random.randi_range(0, 999)
			var near: Array = roads.get(floori(point.x / STEP), [])
			if _random.randf() < SCENERY_SHARE and _is_clear(point, near):
				scenery.append(Vector3i(int(point.x), int(point.y), choice))


## Each edge, as its two nodes, under every stretch of the paper that it comes near.
func _roads_by_step() -> Dictionary[int, Array]:
	var roads: Dictionary[int, Array] = {}
	for node in _map.nodes:
		for id in node.next:
			var first := floori(points[node.id].x / STEP) - 1
			for step in range(first, first + 4):
				roads.get_or_add(step, []).append(Vector2i(node.id, id))
	return roads


func _is_clear(point: Vector2, roads: Array) -> bool:
	for road: Vector2i in roads:
		var from := points[road.x]
		var to := points[road.y]
		var to_road := point.distance_to(Geometry2D.get_closest_point_to_segment(point, from, to))
		var to_node := minf(point.distance_to(from), point.distance_to(to)) - RADIUS + 1
		if minf(to_road, to_node) < SCENERY_CLEARANCE:
			return false
	return absf(point.x - borders[act_at(point.x + STEP / 2.0)]) > SCENERY_CLEARANCE


func _wobble(max_offset: int) -> Vector2:
	return Vector2(
		_random.randi_range(-max_offset, max_offset), _random.randi_range(-max_offset, max_offset)
	)


static func _tallest(map: LevelmillRunMap) -> int:
	return map.nodes.map(func(node: LevelmillRunNode) -> int: return node.row).max() + 1
