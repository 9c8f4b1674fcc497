extends RefCounted
## Where to draw rooms that nobody has moved yet.

const _Plan := preload("plan.gd")

## Between the corners of two rooms that stand side by side.
const STEP := Vector2(150, 100)


## The plan with a position for every room.
static func completed(plan: _Plan, level: LevelmillLevel) -> _Plan:
	var positions := like_level(plan, level)
	positions = positions if positions else _in_columns(plan)
	for room in positions.size():
		var at: Array = plan.rooms[room].get("at", [])
		positions[room] = Vector2(at[0], at[1]) if at else positions[room]
	return plan.with_positions(positions)


## As the level has them, where links hardly cross. Empty if it is not this plan's level.
static func like_level(plan: _Plan, level: LevelmillLevel) -> PackedVector2Array:
	var positions := PackedVector2Array()
	var nearest := INF
	for room in plan.rooms.size():
		if (
			not level
			or room >= level.rooms.size()
			or level.rooms[room].name != plan.rooms[room].name
		):
			return PackedVector2Array()
		positions.append(Rect2(level.rooms[room].bounds).get_center())
	for room in positions.size():
		for other in room:
			var apart := (positions[room] - positions[other]).abs()
			nearest = minf(nearest, maxf(apart.x, apart.y))
	return Transform2D(0, STEP / clampf(nearest, 1, 1000), 0, Vector2.ZERO) * positions


## A column for each depth from the start, and the same again for each part that is not linked.
static func _in_columns(plan: _Plan) -> PackedVector2Array:
	var neighbours := {}
	for link: Dictionary in plan.links:
		neighbours.get_or_add(link.rooms[0], []).append(link.rooms[1])
		neighbours.get_or_add(link.rooms[1], []).append(link.rooms[0])
	var cells: Dictionary[String, Vector2] = {}
	var heights: Dictionary[int, int] = {}
	var names := plan.rooms.map(func(room: Dictionary) -> String: return room.name)
	for first: String in [plan.start] + names:
		var queue: Array[Array] = [[first, 0]]
		while queue:
			var next: Array = queue.pop_front()
			if next[0] not in cells:
				heights[next[1]] = heights.get(next[1], -1) + 1
				cells[next[0]] = Vector2(next[1], heights[next[1]])
				for other: String in neighbours.get(next[0], []):
					queue.append([other, next[1] + 1])
	return PackedVector2Array(names.map(func(room: String) -> Vector2: return cells[room] * STEP))
