extends Node2D
## The nodes of a level's doors, objects, actors, start and exit, and of cells whose look is a node.

const _Disguises := preload("disguises.gd")
const _DoorAccess := preload("../play/door_access.gd")
const _EntityRegistry := preload("entity_registry.gd")
const _Palette := preload("../skin/palette.gd")
const _Placeholder := preload("../skin/placeholder.gd")
const _SpotMaker := preload("spot_maker.gd")
const _StairsWatcher := preload("../play/stairs_watcher.gd")
const _Surroundings := preload("../world/surroundings.gd")

var door_access: _DoorAccess
## Null unless the level is a chunk of a world.
var surroundings: _Surroundings
var registry := _EntityRegistry.new()
## Takes a finished node, the group that it is positioned in and its spot, and adds it to the tree.
var place := func(node: Node2D, group: Node2D, _spot: LevelmillSpot) -> void:
	group.add_child(node, true)

var _map: LevelmillMap
var _level: LevelmillLevel
var _palette: _Palette
## From cells to its own pixels.
var _grid: Transform2D
var _spots: _SpotMaker
## Loaded late, since its script refers back to the map.
var _person_scene: PackedScene
## Rugs and the like, which lie under everything that is sorted.
var _flat := Node2D.new()


func _init() -> void:
	name = "Things"
	_flat.name = "Flat"
	add_child(_flat)


func begin(map: LevelmillMap, level: LevelmillLevel, palette: _Palette) -> void:
	_map = map
	_level = level
	_palette = palette
	var grid := transform * palette.reader.grid
	if not is_zero_approx(transform.x.y):  # on isometric rooms, a square skin's things stay upright
		transform = Transform2D(
			0, Vector2.ONE * sqrt(absf(transform.determinant())), 0, Vector2.ZERO
		)
	_grid = transform.affine_inverse() * grid
	_spots = _SpotMaker.new(level, palette.skin, grid, palette.reader)
	door_access = _new_door_access()
	y_sort_enabled = palette.y_sort
	_flat.position.y = minf((_grid * Rect2(Vector2.ZERO, level.size)).position.y, 0)
	if surroundings:
		_flat.position.y -= surroundings.get_sort_step(_grid)
	registry.begin(self, map, level, _spots)


## [param layer] is that of a cell.
func make_spot(
	look_name: String, rect: Rect2i, record: LevelmillRecord, layer := ""
) -> LevelmillSpot:
	return _spots.make(look_name, rect, record, layer)


func get_node_of(record: LevelmillRecord) -> Node2D:
	return registry.get_node_of(record)


## The start and the exit.
func show_exit() -> void:
	for end in _EntityRegistry.ENDS:
		show_end(end)


## Its spot is a cell larger all round, so that it belongs to no cell of the level.
func show_sky() -> void:
	if has_look("sky"):
		show_spot(make_spot("sky", Rect2i(Vector2i.ZERO, _level.size).grow(1), null))


## Makes the nodes of these cells anew.
func show_cells(window: Rect2i) -> void:
	if window.size == Vector2i.ONE:
		registry.remove_at(window.position)
		_hide_if_walled_up(window.position)
	_show_window(window)


## Each needs no look, and shows none in a door or under stairs. A bare node stands for it then, but
## not in the editor, where a bake makes its own.
func show_end(end: String) -> void:
	var cell: Vector2i = _level.get(end)
	# Every chunk has a start for its proof, and only the first one's is the world's.
	var is_inner_start := end == "start" and surroundings and surroundings.origin != Vector2i.ZERO
	if is_inner_start or not _level.has_cell(cell):
		return
	var spot := make_spot(end, Rect2i(cell, Vector2i.ONE), null)
	var look := _palette.look_of(end)
	var is_covered := _level.get_objects_at(cell).any(_StairsWatcher.is_stairs)
	is_covered = is_covered or _level.get_door_at(cell) != null
	# A game's scene at the start is its spawn point, which it needs in every level.
	if look and not (is_covered and (end == "exit" or look is not LevelmillSceneLook)):
		show_spot(spot)
	if not (registry.get_end(end) or registry.set_up):
		_add(Node2D.new(), spot)


## A container with a key in it gets the look `hidden_key` on top, if the skin has that. It gets
## none where the game's own scenes both give that key and ask for it.
func hides_a_key(record: LevelmillRecord) -> bool:
	if not (
		record is LevelmillObject and record.gives and _palette.look_of(_EntityRegistry.HIDDEN_KEY)
	):
		return false
	var locks := _level.locks.filter(
		func(lock: LevelmillLock) -> bool: return Array(lock.needs).any(Array(record.gives).has)
	)
	if locks.is_empty() or not is_told(record, ["items", "gives"]):
		return not locks.is_empty()
	return _level.doors.any(
		func(door: LevelmillDoor) -> bool:
			return door.lock >= 0 and _level.locks[door.lock] in locks and not _is_the_games(door)
	)


## Whether its scene has a property set from one of these sources, or from a part of one.
func is_told(record: LevelmillRecord, sources: Array) -> bool:
	var look := _palette.look_of(record.get("kind"))
	for each: LevelmillLook in look.variants if look is LevelmillVariedLook else [look]:
		for source: String in each.properties.values() if each is LevelmillSceneLook else []:
			if ".".join(source.strip_edges().split(".").slice(0, 2)) in sources:
				return true
	return false


func show_spot(spot: LevelmillSpot) -> void:
	var node := _make(spot)
	if node:
		_add(node, spot)


func has_look(look_name: String) -> bool:
	return _palette.look_of(look_name) != null


func move_to(node: Node2D, cell: Vector2i) -> void:
	node.global_position = _map.cell_to_world(cell)


func _new_door_access() -> _DoorAccess:
	return _DoorAccess.new(_map, _level)


func _show_window(window: Rect2i) -> void:
	for layer in _level.layers:
		var legend := _level.layers[layer].legend
		for legend_index in legend.size():
			var look := _palette.look_of(legend[legend_index])
			if look and look.is_made_of_nodes():
				_show_cells_named(layer, legend_index, window)


func _is_the_games(record: LevelmillRecord) -> bool:
	var look := _palette.look_of(record.get("kind")) as LevelmillSceneLook
	var folder := LevelmillSkin.DEFAULT_PATH.get_base_dir()
	return look and look.scene and not look.scene.resource_path.begins_with(folder)


func _hide_if_walled_up(cell: Vector2i) -> void:
	for door in _level.doors:
		if cell in door.cells and registry.get_node_of(door):
			registry.get_node_of(door).visible = door.cells.any(_level.is_walkable)


func _show_cells_named(layer_name: String, legend_index: int, window: Rect2i) -> void:
	var layer := _level.layers[layer_name]
	var cells := _Disguises.get_cells(_level, layer_name)
	for y in range(window.position.y, window.end.y):
		var row := cells.slice(y * _level.size.x, y * _level.size.x + window.end.x)
		var x := row.find(legend_index, window.position.x)
		while x >= 0:
			show_spot(make_spot(layer.legend[legend_index], Rect2i(x, y, 1, 1), null, layer_name))
			x = row.find(legend_index, x + 1)


func _add(node: Node2D, spot: LevelmillSpot) -> void:
	var is_flat: bool = (
		_EntityRegistry.is_an_end(spot) or (spot.record and spot.record.get("mount") == "flat")
	)
	node.position += _grid * Rect2(spot.rect).get_center()
	node.position -= _flat.position if is_flat else Vector2.ZERO
	node.name = spot.node_name
	var ready_node := registry.introduce(node, spot)
	if ready_node and not ready_node.get_parent():
		place.call(ready_node, _flat if is_flat else self, spot)


func _make(spot: LevelmillSpot) -> Node2D:
	var look := _palette.look_of(spot.name)
	if look and look.get_script() == LevelmillLook:
		return null
	if not look and spot.record is LevelmillActor and spot.record.look:
		if not _person_scene:
			_person_scene = load(LevelmillPerson.SCENE_PATH)
		return _person_scene.instantiate()
	var node := look.make_node(spot) if look else null
	if node:
		return node
	if look:
		_palette.note_unmapped(
			spot.name, "It needs a tile, a picture or a scene with a Node2D root."
		)
	else:
		_palette.note_unmapped(spot.name)
	return _Placeholder.make_node(spot.name, spot.rect.size, _grid)
