extends "brush.gd"
## A brush for one of Better Terrain's terrains: each tile has rules for its neighbours, and the
## best score wins. Python's `rules.py` is its twin.

const NO_TERRAIN := -1
## Better Terrain's own figures. A decoration may break no rule.
const KEPT := 3
const BROKEN := -10
const BROKEN_DECORATION := -2000

var _rules: Array
## By rule, then bit, then edge.
var _scores := PackedInt32Array()


## [param terrain] is one of Python's `RuleTerrain`, and [param neighbours] has each brush's number
## among the terrains that [param names] lists.
func _init(terrain: Dictionary, own: int, neighbours: Array[int], names: Array) -> void:
	_rules = terrain.rules
	decorates = terrain.decorates
	bits = CORNERS if terrain.corners else PackedInt32Array(range(8))
	var mentions := _find_mentions()
	var as_own: Array = mentions.get_or_add(own, [])
	# A terrain that no rule names counts as empty. One that they treat as their own joins it.
	var shown := neighbours.map(
		func(each: int) -> int:
			return NO_TERRAIN if each not in mentions else own if mentions[each] == as_own else each
	)
	var numbers := range(NO_TERRAIN, names.size()).filter(
		func(each: int) -> bool: return each != own and each in shown
	)
	numbers.append(own)
	toward = shown.map(numbers.find)
	edges = numbers.map(func(each: int) -> String: return names[each] if each >= 0 else "empty")
	var broken := BROKEN_DECORATION if decorates else BROKEN
	for rule: Dictionary in _rules:
		var joined := 0
		for bit in bits:
			var accepts: Variant = rule.accepts[bit]
			joined += int(accepts != null and own in accepts and (terrain.corners or bit % 2 == 0))
			for edge: int in numbers:
				_scores.append(0 if accepts == null else KEPT if edge in accepts else broken)
		has_edges = has_edges or joined % 4 != 0
	height = int(has_edges)
	composes = has_edges and terrain.corners


func has_tiles() -> bool:
	return not _rules.is_empty()


## Where whole tiles are matched, a corner is the diagonal neighbour alone.
func edges_among(ring: PackedInt32Array, dual_grid: bool) -> PackedInt32Array:
	return super(ring, dual_grid or bits != CORNERS)


## As Godot's peering bits would have it, so that there are at most 47 against one terrain.
func as_reported(wanted: PackedInt32Array) -> PackedInt32Array:
	var reported := wanted.duplicate()
	for bit in CORNERS if bits != CORNERS else PackedInt32Array():
		reported[bit] = mini(wanted[bit], mini(wanted[bit - 1], wanted[(bit + 1) % 8]))
	return reported


## Its edges are [param wanted], unless a rule had to be broken.
func nearest_pattern(wanted: PackedInt32Array) -> _Pattern:
	var best := []
	var max_total := -INF
	var is_broken := false
	var stride := edges.size()
	var at := 0
	for rule: Dictionary in _rules:
		var total := 0
		var lowest := 0
		for edge in wanted:
			total += _scores[at + edge]
			lowest = mini(lowest, _scores[at + edge])
			at += stride
		if total > max_total:
			max_total = total
			best = []
			is_broken = lowest < 0 and not decorates
		if total == max_total and (total > 0 or not decorates):
			best.append(rule)
	var ids := []
	var weights := []
	var rest := 1.0
	for rule: Dictionary in best:
		ids.append(Vector4i(rule.tile[0], rule.tile[1], rule.tile[2], rule.tile[3]))
		weights.append(rule.weight)
		rest -= rule.weight
	if decorates:  # whose probabilities leave the rest of the cells bare
		ids.append(NO_TILE)
		weights.append(rest)
	return make_pattern(PackedInt32Array() if is_broken else wanted, 0, ids, weights)


func get_tiles() -> Dictionary[Vector4i, int]:
	var masks: Dictionary[Vector4i, int] = {}
	var at := edges.size() - 1
	for rule: Dictionary in _rules:
		var mask := 0
		for bit in bits:
			mask |= int(_scores[at] > 0) << bit
			at += edges.size()
		masks[Vector4i(rule.tile[0], rule.tile[1], rule.tile[2], rule.tile[3])] = mask
	return masks


## By terrain, the rules and bits that accept it.
func _find_mentions() -> Dictionary[int, Array]:
	var mentions: Dictionary[int, Array] = {}
	for index in _rules.size():
		for bit in bits:
			for accepted: int in _rules[index].accepts[bit] if _rules[index].accepts[bit] else []:
				mentions.get_or_add(accepted, []).append(index * 8 + bit)
	return mentions
