extends RefCounted
## Which terrain lies on which, read off a terrain set's tiles, as in Python's `terrains.py`:
## Grass lies on Water if Grass tiles have Water at their edges.

const NO_TERRAIN := -1

## The terrain with the most edge tiles comes first: it stands in for any other neighbour.
var _lies_on: Dictionary[int, Array] = {}
var _below: Dictionary[int, Array] = {}


## Each of [param patterns] is a tile's center, and then its terrain at each bit.
func _init(patterns: Array) -> void:
	var counts := _edge_counts(patterns)
	# A river has no corner of its own, and says less about which lies on which than a shore does.
	var areas := _edge_counts(patterns.filter(_has_own_corner))
	var ranked: Array[Vector3i] = []
	for pair in counts:
		ranked.append(Vector3i(-counts[pair], pair.x, pair.y))
	ranked.sort()
	for each in ranked:
		var pair := Vector2i(each.y, each.z)
		var back := Vector2i(each.z, each.y)
		var rival := Vector3i(areas.get(back, 0), counts.get(back, 0), each.z)
		if Vector3i(areas.get(pair, 0), counts[pair], each.y) > rival:
			_lies_on.get_or_add(each.y, []).append(each.z)


## What a cell of [param terrain] shows toward one of [param neighbour], which may be NO_TERRAIN.
func edge(terrain: int, neighbour: int) -> int:
	var lower: Array = _lies_on.get(terrain, [])
	if neighbour in lower:
		return neighbour
	if neighbour == terrain or lower.is_empty() or terrain in _all_below(neighbour):
		return terrain
	return NO_TERRAIN if NO_TERRAIN in lower else lower[0]


func height(terrain: int) -> int:
	return -1 if terrain == NO_TERRAIN else _all_below(terrain).size()


func _all_below(terrain: int) -> Array:
	if not _below.has(terrain):
		var below: Array = _lies_on.get(terrain, []).duplicate()
		for each: int in below:
			for lower: int in _lies_on.get(each, []):
				if lower not in below:
					below.append(lower)
		_below[terrain] = below
	return _below[terrain]


## Only a pattern of corners and sides can tell.
static func _has_own_corner(pattern: PackedInt32Array) -> bool:
	return pattern.size() == 9 and pattern[0] in [pattern[2], pattern[4], pattern[6], pattern[8]]


## For each (terrain, other), how many patterns show the terrain ending against the other.
static func _edge_counts(patterns: Array) -> Dictionary[Vector2i, int]:
	var counts: Dictionary[Vector2i, int] = {}
	for pattern: PackedInt32Array in patterns:
		var shown := {}
		for terrain in pattern.slice(1):
			shown[terrain] = true
		# Tiles made for a dual grid have no center. They speak for each terrain on them.
		for terrain: int in [pattern[0]] if pattern[0] != NO_TERRAIN else shown.keys():
			for other: int in shown:
				if terrain != NO_TERRAIN and other != terrain:
					counts[Vector2i(terrain, other)] = counts.get(Vector2i(terrain, other), 0) + 1
	return counts
