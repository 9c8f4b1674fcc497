class_name LevelmillRunProgress
extends RefCounted
## How far a player has come on a [LevelmillRunMap].

## The route has grown, or was restored.
signal changed

const _Origin := preload("../play/origin.gd")
const _Schema := preload("../files/schema.gd")

const FORMAT := 1
## A stop is a node's move, row and kind.
const _STOP_SHAPE := [TYPE_FLOAT, TYPE_FLOAT, TYPE_STRING]

## The one that it was made with. Only read it.
var map: LevelmillRunMap
## The nodes passed so far, from the start to the current one. Only read it.
var route: Array[LevelmillRunNode] = []
## Null on a map that failed.
var current: LevelmillRunNode:
	get:
		return route[-1] if route else null
## How what [method restore] was last given fits this map. In what it left out, `cell` is a node's
## move and row.
var fit := LevelmillFit.new()

## Where the player really went, in whichever version of the map.
var _stops := []
var _ahead: Dictionary[int, bool] = {}


## At the map's start.
func _init(run_map: LevelmillRunMap) -> void:
	map = run_map
	_stops = map.nodes.slice(0, 1).map(_stop_of)
	_take(map.nodes.slice(0, 1))


## The nodes that can be chosen now, from the top.
func get_choices() -> Array[LevelmillRunNode]:
	return map.nodes.filter(can_choose)


## Whether the current node leads straight to [param node].
func can_choose(node: LevelmillRunNode) -> bool:
	return is_ahead(node) and node.id in current.next


## Whether a route still leads from the current node to [param node].
func is_ahead(node: LevelmillRunNode) -> bool:
	return node and _ahead.has(node.id) and map.nodes[node.id] == node


## Whether the current node is the end.
func is_finished() -> bool:
	return current and current.kind == "end"


## Moves on to [param node]. Returns false, and stays, unless it is one of the choices.
func choose(node: LevelmillRunNode) -> bool:
	if not can_choose(node):
		return false
	_stops.append(_stop_of(node))
	_take(route + [node])
	return true


## Text and numbers alone, fit for JSON, a ConfigFile or [method FileAccess.store_var].
func save() -> Dictionary:
	var ids := route.map(func(node: LevelmillRunNode) -> int: return node.id)
	var saved := {"format": FORMAT, "seed": map.seed, "map": map.fingerprint, "route": ids}
	if map.ref:
		saved.merge(
			{
				"origin": _Origin.of(map.ref, map.params, map.keyed_by),
				"stops": _stops.duplicate(true)
			}
		)
	return saved


## Goes back to what [method save] gave. If an update has changed the map since, the player is as
## far along, by the route most like theirs: see [member fit]. Returns null, or else why not, and
## then changes nothing.
func restore(saved: Variant) -> LevelmillError:
	var fault := _fault_in(saved)
	if fault:
		return LevelmillError.new("save", fault)
	var nodes: Array[LevelmillRunNode] = []
	var is_same_map := str(saved.map) == map.fingerprint
	for id: Variant in saved.route if is_same_map else []:
		var allowed: Array = nodes[-1].next if nodes else [0]
		if not (_is_whole(id) and int(id) in allowed):
			var damage := "The save is damaged: its route can't lead to node %s." % str(id)
			return LevelmillError.new("save", damage)
		nodes.append(map.nodes[int(id)])
	_stops = saved.stops.map(_stop_from) if _has_stops(saved) else nodes.map(_stop_of)
	if not is_same_map:
		nodes.assign(_find_likest_route())
	fit = LevelmillFit.new()
	fit.state = LevelmillFit.SAME if is_same_map else LevelmillFit.CHANGED
	var passed := nodes.map(_stop_of)
	for stop: Array in _stops:
		if stop not in passed:
			fit.leave_out("nodes", stop[2], Vector2i(stop[0], stop[1]), "visited", true)
	_take(nodes)
	return null


## The longest path problem on a graph without cycles, weighted by how well nodes match the stops.
## A run that was not finished is never carried to the end.
func _find_likest_route() -> Array:
	var last_move := map.nodes[-1].move
	var move: int = last_move if _stops[-1][2] == "end" else clampi(_stops[-1][0], 0, last_move - 1)
	var best := {0: {"score": 0, "route": [map.nodes[0]]}}
	var found: Dictionary = best[0]
	for node in map.nodes:
		if not best.has(node.id):
			continue
		if (
			node.move == move
			and (found.route[-1].move != move or best[node.id].score > found.score)
		):
			found = best[node.id]
		for id in node.next:
			var score: int = best[node.id].score + _likeness(map.nodes[id], move)
			if not best.has(id) or score > best[id].score:
				best[id] = {"score": score, "route": best[node.id].route + [map.nodes[id]]}
	return found.route


## The kind counts above the row, and the stop where the player stands above all the others.
func _likeness(node: LevelmillRunNode, move: int) -> int:
	var score := 0
	for stop: Array in _stops:
		if stop[0] == node.move:
			score += 2 * int(stop[2] == node.kind) + int(stop[1] == node.row)
	return score * (3 * _stops.size() if node.move == move else 1)


func _fault_in(saved: Variant) -> String:
	if not current:
		return "There is no run map to restore the save on."
	if saved is Dictionary and _is_whole(saved.get("format")) and saved.format > FORMAT:
		return "The save is from a newer levelmill. Update the add-on to open it."
	if not (
		saved is Dictionary and saved.has_all(["seed", "map"]) and _is_list(saved.get("route"))
	):
		return "This is not the saved progress of a run."
	if str(saved.map) == map.fingerprint or _is_of_another_version(saved):
		return ""
	var other := "The save is of another run map: "
	if str(saved.seed) != map.seed:
		return other + "its seed is '%s', and this map's is '%s'." % [saved.seed, map.seed]
	return other + "the seed is the same, but the recipe or its parameters are not."


func _is_of_another_version(saved: Dictionary) -> bool:
	var is_told := _has_stops(saved) and _Origin.is_well_formed(saved.get("origin"))
	return (
		is_told
		and _Origin.is_same_request(saved.origin, _Origin.of(map.ref, map.params, map.keyed_by))
	)


func _take(nodes: Array) -> void:
	route.assign(nodes)
	_ahead.clear()
	for node in map.nodes:
		if node == current or _ahead.has(node.id):
			for id in node.next:
				_ahead[id] = true
	changed.emit()


static func _has_stops(saved: Dictionary) -> bool:
	return (
		_is_list(saved.get("stops"))
		and _Schema.new().find_mismatch(saved.stops, [_STOP_SHAPE]) == null
	)


static func _stop_of(node: LevelmillRunNode) -> Array:
	return [node.move, node.row, node.kind]


static func _stop_from(saved: Array) -> Array:
	return [int(saved[0]), int(saved[1]), saved[2]]


## JSON turns integers into floats.
static func _is_whole(value: Variant) -> bool:
	return value is int or (value is float and is_finite(value) and value == floorf(value))


static func _is_list(value: Variant) -> bool:
	return value is Array and not value.is_empty()
