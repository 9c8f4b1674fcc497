extends Node3D
## The nodes of one storey's doors, objects, actors, start and exit.
##
## A look is only art, to which this adds collision and the add-on's own behaviour. A scene with a
## script is the game's own, and is placed as it is.

const _Bodies := preload("bodies.gd")
const _Cells := preload("plan/cells.gd")
const _CellGeometry := preload("../map/cell_geometry.gd")
const _ChunkQueue := preload("../map/chunk_queue.gd")
const _DoorMaker := preload("door_maker.gd")
const _EntityRegistry := preload("../map/entity_registry.gd")
const _Model := preload("skin/model.gd")
const _Palette := preload("skin/palette.gd")
const _Plan := preload("plan/plan.gd")
const _PropMaker := preload("prop_maker.gd")
const _SceneProperties := preload("../skin/scene_properties.gd")
const _SpotMaker := preload("../map/spot_maker.gd")
const _StairsWatcher := preload("../play/stairs_watcher.gd")
const _Storeys := preload("../level/storeys.gd")

var registry := _EntityRegistry.new()
## The stairs that lead to storeys that are shown.
var stairs: Array[LevelmillObject] = []

var _map: Node3D
var _level: LevelmillLevel
var _palette: _Palette
var _spots: _SpotMaker
var _props: _PropMaker
var _doors: _DoorMaker
var _plan: _Plan


func _init() -> void:
	name = "Things"


func begin(map: Node3D, level: LevelmillLevel, palette: _Palette) -> void:
	_map = map
	_level = level
	_palette = palette
	var grid := Transform2D.IDENTITY.scaled(Vector2.ONE * palette.skin.cell_size)
	_spots = _SpotMaker.new(level, palette.skin, grid)
	_props = _PropMaker.new(palette)
	_doors = _DoorMaker.new(palette)
	registry.begin(self, map, level, _spots)
	level.object_removed.connect(registry.remove)


func take_plan(cells: _Cells, plan: _Plan) -> void:
	_props.cells = cells
	_doors.cells = cells
	_plan = plan
	for door in _level.doors:
		if registry.get_node_of(door):
			registry.get_node_of(door).visible = door.cells.any(_level.is_walkable)


func queue_all(queue: _ChunkQueue) -> void:
	for record: LevelmillRecord in [] + _level.doors + _level.objects + _level.actors:
		var chunk := _Plan.chunk_of(_EntityRegistry.cells_of(record).position)
		if not (record is LevelmillObject and record in stairs and "flight" in record.kind):
			queue.add(chunk, registry.show_record.bind(record))
	for area in _level.areas:
		queue.add(_Plan.chunk_of(area.rect.position), registry.show_area.bind(area))
	for end in _EntityRegistry.ENDS:
		queue.add(_Plan.chunk_of(_level.get(end)), show_end.bind(end))


## On the other storeys, a level's exit is only the stairs that lead toward the building's.
func has_the_exit() -> bool:
	return (
		_level != null
		and _level.has_cell(_level.exit)
		and not _level.get_objects_at(_level.exit).any(_Storeys.joins_storeys)
	)


## Stairs emit the signal themselves, and a game's own scene decides for itself.
func reach_exit(body: Node3D) -> void:
	var node := registry.get_end("exit")
	var is_on_stairs := _level.get_objects_at(_level.exit).any(_StairsWatcher.is_stairs)
	if is_on_stairs or (node and _StairsWatcher.is_a_trigger(node)):
		return
	_level.journey.exit_reached.emit(body)
	if _map.level and _map.level != _level and _map._is_showing(_level):
		_map.journey.exit_reached.emit(body)


func make_spot(look_name: String, record: LevelmillRecord) -> LevelmillSpot:
	return _spots.make(look_name, _EntityRegistry.cells_of(record), record)


## Of a spot's cells as seen from its front, in metres.
func get_size(spot: LevelmillSpot) -> Vector3:
	return _PropMaker.size_of(spot)


## Empty if the kind gets a placeholder.
func find_models(kind: String, other_kind := "") -> Array:
	var is_lacking := not _palette.find_key(kind) and not _palette.models_of(kind)
	var chosen := other_kind if other_kind and is_lacking else kind
	if not _palette.find_key(chosen):
		_palette.note_unmapped(kind, not _palette.models_of(chosen).is_empty())
	return _palette.models_of(chosen)


## Places a node on a spot, facing its way, and tells the game.
func add(node: Node3D, spot: LevelmillSpot) -> void:
	var middle := Rect2(spot.rect).get_center() * _palette.skin.cell_size
	var turn := _Model.TURNS[posmod(LevelmillLevel.SIDES.find(_facing_of(spot)) - 2, 4)]
	node.transform = Transform3D(turn, Vector3(middle.x, 0, middle.y)) * node.transform
	_introduce(node, spot, self)


## For a cell whose look is more than meshes.
func show_piece(model: _Model, placed: Transform3D, chunk: Node3D) -> void:
	var middle := placed * model.bounds.get_center() / _palette.skin.cell_size
	var cell := Vector2i(floori(middle.x), floori(middle.z))
	var spot := _spots.make(_level.get_cell_name(cell), Rect2i(cell, Vector2i.ONE), null, "piece")
	var node := _instantiate(model, spot)
	node.transform = placed * node.transform
	_introduce(node, spot, chunk)


## This and the next five are the registry's.
func show_spot(spot: LevelmillSpot) -> void:
	var node := _make_door(spot) if spot.record is LevelmillDoor else _make(spot)
	if node:
		add(node, spot)


func show_end(end: String) -> void:
	var cell: Vector2i = _level.get(end)
	if not (_level.has_cell(cell) and (end == "start" or has_the_exit())):
		return
	var spot := _spots.make(end, Rect2i(cell, Vector2i.ONE), null)
	var is_covered := _level.get_objects_at(cell).any(_StairsWatcher.is_stairs)
	is_covered = end == "exit" and (is_covered or _level.get_door_at(cell) != null)
	var is_shown: bool = not is_covered and (end == "exit" or _level == _map.level)
	var node := _make(spot) if is_shown else null
	add(node if node else Node3D.new(), spot)


func has_look(look_name: String) -> bool:
	return _palette.find_key(look_name) != ""


## A container gets `hidden_key` on top, unless a game's own scene is told what it gives.
func hides_a_key(record: LevelmillRecord) -> bool:
	return record is LevelmillObject and record.gives and not is_told(record, ["items", "gives"])


func is_told(record: LevelmillRecord, sources: Array) -> bool:
	for model: _Model in _palette.models_of(record.get("kind")):
		for source: String in model.look.properties.values():
			if ".".join(source.strip_edges().split(".").slice(0, 2)) in sources:
				return true
	return false


func move_to(node: Node3D, cell: Vector2i) -> void:
	var middle := (Vector2(cell) + Vector2.ONE / 2) * _palette.skin.cell_size
	node.global_position = to_global(Vector3(middle.x, 0, middle.y))


func _introduce(node: Node3D, spot: LevelmillSpot, parent: Node) -> void:
	node.name = spot.node_name
	node.set_meta(_map.MAP_META, _map.get_instance_id())
	var ready_node := registry.introduce(node, spot)
	if ready_node and not ready_node.get_parent():
		parent.add_child(ready_node, true)


static func _facing_of(spot: LevelmillSpot) -> Vector2i:
	if spot.record is LevelmillActor:
		return LevelmillLevel.SIDES[spot.roll >> 8 & 3]
	var toward := str(spot.record.data.get("toward")) if spot.record else ""
	return LevelmillRecord.FACINGS.get(toward, spot.facing)


func _make_door(spot: LevelmillSpot) -> Node3D:
	var key := _palette.find_key(spot.name)
	var model: _Model = _pick(_palette.models_of(spot.name), spot) if key else null
	if model and model.is_scripted:
		return _instantiate(model, spot)
	return _doors.make(spot, model)


func _make(spot: LevelmillSpot) -> Node3D:
	var object := spot.record as LevelmillObject
	var is_actor := spot.record is LevelmillActor
	var models := (
		[] if _is_in_the_wall(object) else find_models(spot.name, "person" if is_actor else "")
	)
	var model := _pick(models, spot)
	if not model and not _is_in_the_wall(object):
		model = _props.make_placeholder(spot)
	if model and model.is_scripted:
		var own := _instantiate(model, spot)
		own.position += model.look.offset + _props.find_wall_offset(spot)
		if object and object.blocks and not model.has_collision:
			_props.add_collision(own, model, spot)
		return own
	var node := _make_root(spot)
	if model and (model.parts or model.scene):
		var fitted := _props.fit(model, spot)
		var art := _instantiate(fitted, spot)
		art.name = "Art"
		node.add_child(art)
		if object and object.blocks and spot.name == object.kind and not model.has_collision:
			_props.add_collision(node, fitted, spot)
		_props.add_extras(node, fitted, spot)
	elif object and object.blocks and spot.name == object.kind:
		_props.add_collision(node, _Model.new(null), spot)
	return node


## The add-on's own behaviour.
func _make_root(spot: LevelmillSpot) -> Node3D:
	var object := spot.record as LevelmillObject
	if not object:
		return Node3D.new()
	if object.data.has("parts") or object.data.has("puzzle"):
		var part := LevelmillPuzzleNode3D.new()
		part.flame = _palette.models_of("flame")[0].make_node()
		part.add_child(part.flame)
		return part
	if object.gives and (not object.blocks or spot.name != object.kind):
		var giver := LevelmillGiverNode3D.new()
		giver.is_pickup = object.mount != "wall" and spot.name == object.kind
		return giver
	return Node3D.new()


func _is_in_the_wall(object: LevelmillObject) -> bool:
	var is_a_window := object and object.kind.get_slice(".", 0) == "window"
	return is_a_window and _plan.windows.has(object.cell) and not has_look(object.kind)


static func _pick(models: Array, spot: LevelmillSpot) -> _Model:
	return models[spot.roll % models.size()] if models else null


static func _instantiate(model: _Model, spot: LevelmillSpot) -> Node3D:
	var node := model.make_node()
	if model.scene and (model.look.properties or model.look.constants):
		_SceneProperties.new(node, spot).fill(model.look.constants, model.look.properties)
	return node
