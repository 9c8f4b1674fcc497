extends RefCounted
## An A* search over footholds, which can be spread over several frames. Points are in cells.

const _Footholds := preload("footholds.gd")
const _Graph := preload("graph.gd")

## Empty until it is done, and if there is no way.
var moves: Array[LevelmillSideMove] = []

var _graph: _Graph
var _goal: _Footholds._Foothold
var _from: Vector2
var _to: Vector2
## By foothold, the link that leads there; null for the first.
var _arrivals: Dictionary[_Footholds._Foothold, _Graph._Link] = {}
## The open links with the cost up to their ends, the best last; and their negated estimates.
var _queue: Array[Array] = []
var _ranks := PackedFloat32Array()


func _init(graph: _Graph, from: Vector2, to: Vector2) -> void:
	_graph = graph
	_goal = graph.footholds.below(to)
	var first := graph.footholds.below(from)
	if first and _goal:
		_from = first.point_at(from.x)
		_to = _goal.safe_point_at(to.x)
		_arrive(first, null, 0.0)


## Returns whether it is done. [param ticks] limits how much it may fly.
func advance(ticks := 1 << 40) -> bool:
	var limit := _graph.trial.ticks_flown + ticks
	while _queue and _graph.trial.ticks_flown < limit:
		var best: Array = _queue.pop_back()
		var link: _Graph._Link = best[0]
		_ranks.resize(_queue.size())
		if _arrivals.has(link.target):
			continue
		if not link.is_tried:
			_graph.try(link)
		if link.move:
			_arrive(link.target, link, best[1])
	return _queue.is_empty()


func _arrive(here: _Footholds._Foothold, by: _Graph._Link, cost: float) -> void:
	_arrivals[here] = by
	if here == _goal:
		_queue.clear()
		_list_moves()
		return
	var point := by.end if by else _from
	_graph.trial.ticks_flown += 3  # so that links that are known count for something
	for link: _Graph._Link in _graph.links_from(here):
		if not _arrivals.has(link.target) and (link.move or not link.is_tried):
			var total := cost + absf(link.start.x - point.x) + link.cost
			var rank := -total - link.end.distance_to(_to)
			var at := _ranks.bsearch(rank)
			_ranks.insert(at, rank)
			_queue.insert(at, [link, total])


func _list_moves() -> void:
	var links: Array[_Graph._Link] = []
	var link := _arrivals[_goal]
	while link:
		links.push_front(link)
		link = _arrivals[link.source]
	var point := _from
	for each in links:
		_approach(each.source, point, each.move.start)
		_add(each.move)
		point = each.move.end
	_approach(_goal, point, _to)
	if moves.is_empty():
		_add(LevelmillSideMove.new("walk", _from, _to))


func _approach(here: _Footholds._Foothold, from: Vector2, to: Vector2) -> void:
	if here.kind != _Footholds._Kind.SPRING and from.distance_to(to) > 0.02:
		var kind := "climb" if here.kind == _Footholds._Kind.RUNG else "walk"
		_add(LevelmillSideMove.new(kind, from, to))


## Walks that follow one another become one, as do climbs along one line.
func _add(move: LevelmillSideMove) -> void:
	if move.flight:
		moves.append(move)
		return
	var last: LevelmillSideMove = moves[-1] if moves else null
	var is_straight := last and absf(last.start.x - move.end.x) < 0.01
	if not (last and last.kind == move.kind and (move.kind == "walk" or is_straight)):
		moves.append(LevelmillSideMove.new(move.kind, move.start, move.end))
		return
	last.end = move.end
	last.path.append(move.end)
