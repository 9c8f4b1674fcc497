extends "../navigation.gd"
## The paths of a streamed level. The A* grids are whole. The mesh covers what is shown, and reaches
## from each NavigationAgent2D to its target.

## In cells. An agent's path may stray this far, and half of the way's length more.
const MIN_DETOUR := 32
## So much more is meshed than is wanted, so that few steps call for a new mesh.
const SPARE := 32
const FRAMES_BETWEEN_LOOKS := 8

## Rectangles of cells.
var wanted: Array = []

var _covered: Array = []
var _of_agents: Array = []
var _agent_ids: Dictionary[int, bool] = {}
var _next_look := 0


func _enter_tree() -> void:
	get_tree().node_added.connect(_note_agent)
	for agent in get_tree().root.find_children("*", "NavigationAgent2D", true, false):
		_note_agent(agent)


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_note_agent)


func advance() -> bool:
	if not super():
		return false
	if Engine.get_process_frames() >= _next_look:
		_next_look = Engine.get_process_frames() + FRAMES_BETWEEN_LOOKS
		_of_agents = _find_agents_ways()
	var rects := (wanted + _of_agents).map(_window.intersection).filter(
		func(rect: Rect2i) -> bool: return rect.has_area()
	)
	var missing := rects.filter(func(rect: Rect2i) -> bool: return not _is_covered(rect))
	if missing:
		var before := _meshed
		_covered = rects.map(func(rect: Rect2i) -> Rect2i: return rect.grow(SPARE))
		_build_mesh(Vector2i.ZERO)
		_probe = _find_new_cell(before, missing)
	return missing.is_empty()


func _is_covered(rect: Rect2i) -> bool:
	return _covered.any(func(each: Rect2i) -> bool: return each.encloses(rect))


func _note_agent(node: Node) -> void:
	if node is NavigationAgent2D:
		_agent_ids[node.get_instance_id()] = true


func _find_agents_ways() -> Array:
	var ways := []
	var to_cells := (global_transform * _grid).affine_inverse()
	for id: int in _agent_ids.keys():
		var agent: NavigationAgent2D = instance_from_id(id)
		if not (agent and agent.is_inside_tree()):
			_agent_ids.erase(id)
		elif agent.can_process() and agent.target_position and agent.get_parent() is Node2D:
			var from: Vector2 = to_cells * agent.get_parent().global_position
			var way := Rect2(from, Vector2.ZERO).expand(to_cells * agent.target_position)
			ways.append(Rect2i(way.grow(MIN_DETOUR + way.size.length() / 2)))
	return ways


## One that tells the newest mesh from that of [param before].
func _find_new_cell(before: PackedByteArray, rects: Array) -> Vector2i:
	for rect: Rect2i in rects:
		for y in range(rect.position.y, rect.end.y):
			var row := y * _level.size.x
			var cells := _meshed.slice(row + rect.position.x, row + rect.end.x)
			if cells != before.slice(row + rect.position.x, row + rect.end.x):
				for x in range(rect.position.x, rect.end.x):
					if _meshed[row + x] > before[row + x] and _fits(_meshed, Vector2i(x, y)):
						return Vector2i(x, y)
	return Vector2i.ZERO


func _copy_cells_to_mesh() -> PackedByteArray:
	var size := _level.size
	var whole := Image.create_from_data(size.x, size.y, false, Image.FORMAT_R8, _level.passable)
	var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_R8)
	for rect: Rect2i in _covered.map(_window.intersection):
		image.blit_rect(whole, rect, rect.position)
	return image.get_data()
