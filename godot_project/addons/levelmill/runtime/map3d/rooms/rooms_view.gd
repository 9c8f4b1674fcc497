extends Node3D
## The 3D prefab rooms of one storey. They bring their own meshes and collision, so the skin draws
## nothing on their cells. Paths come from those cells, as everywhere.

const _Bodies := preload("../bodies.gd")
const _ChunkQueue := preload("../../map/chunk_queue.gd")
const _Plan := preload("../plan/plan.gd")
const _PlainNodes := preload("../../rooms/plain_nodes.gd")
const _Players := preload("../../play/players.gd")
const _RoomNodes := preload("../../rooms/room_nodes.gd")
const _Seals := preload("seals.gd")

const ABSENT := "The rooms' file %s can't be loaded, so the skin draws in its place."
const CHANGED := "%s has no node %s any more."

var _level: LevelmillLevel
var _skin: LevelmillSkin3D
var _seals: _Seals
## They stay loaded for as long as rooms are made of them.
var _scenes: Dictionary[String, PackedScene] = {}
## Instance ids, not nodes: the game may free a room whenever it likes.
var _of_placement: Dictionary[LevelmillPlacement, int] = {}
## What makes each secret door look like wall.
var _disguises: Dictionary[Node3D, LevelmillDoor] = {}


func _init(level: LevelmillLevel, skin: LevelmillSkin3D) -> void:
	name = "Rooms"
	_level = level
	_skin = skin
	_seals = _Seals.new(skin)


static func placements_in(level: LevelmillLevel) -> Array[LevelmillPlacement]:
	var exists: Dictionary[String, bool] = {}
	for placement in level.placements:
		if placement.source.get("in_3d") and not exists.has(placement.scene_path):
			exists[placement.scene_path] = ResourceLoader.exists(placement.scene_path)
	return level.placements.filter(
		func(each: LevelmillPlacement) -> bool: return exists.get(each.scene_path, false)
	)


## Rooms are never scaled, so the skin takes their cell size, and storeys make space for them.
static func fit_skin(skin: LevelmillSkin3D, level: LevelmillLevel) -> LevelmillSkin3D:
	var placements := placements_in(level)
	if placements.is_empty():
		return skin
	var fitted: LevelmillSkin3D = skin.duplicate()
	fitted._warned = skin._warned
	fitted.cell_size = placements[0].source.in_3d.cell_size
	if level.data.has("storeys"):
		fitted.wall_height = maxf(skin.wall_height, placements[0].source.in_3d.height)
	return fitted


## Of the lowest opening that the door leads through, in metres. 0 if it leads through none.
static func height_of(door: LevelmillDoor, placements: Array[LevelmillPlacement]) -> float:
	var heights := []
	for placement: LevelmillPlacement in placements.filter(
		func(each: LevelmillPlacement) -> bool: return each.room in door.rooms
	):
		for opening: Dictionary in placement.source.in_3d.openings:
			if opening.height and _cells_of(opening, placement).any(door.cells.has):
				heights.append(opening.height)
	return heights.min() if heights else 0.0


func queue_all(queue: _ChunkQueue) -> void:
	var shown := placements_in(_level)
	for placement in _level.placements:
		if placement in shown:
			queue.add(_Plan.chunk_of(placement.rect.get_center()), _load.bind(placement.scene_path))
			queue.add(_Plan.chunk_of(placement.rect.get_center()), _show.bind(placement))
		elif placement.source.get("in_3d"):
			_skin.warn_once(ABSENT % placement.scene_path)


## After cells have changed.
func drop_disguises() -> void:
	for node: Variant in _disguises.keys():
		if is_instance_valid(node) and not _disguises[node].is_hidden():
			_disguises.erase(node)
			node.queue_free()


func get_node_of(placement: LevelmillPlacement) -> Node3D:
	return instance_from_id(_of_placement.get(placement, 0)) as Node3D


func _load(path: String) -> void:
	if not _scenes.has(path):
		_scenes[path] = load(path) as PackedScene


func _show(placement: LevelmillPlacement) -> void:
	var scene := _scenes[placement.scene_path]
	var room := _RoomNodes.instantiate(scene, placement.source.node) as Node3D if scene else null
	if not room:
		_skin.warn_once(CHANGED % [placement.scene_path, placement.source.node])
		return
	var holder := Node3D.new()
	holder.name = "Placement%d" % placement.id
	holder.transform = _transform_of(placement)
	holder.add_child(room)
	_PlainNodes.replace_in(room, false)
	room.transform = Transform3D.IDENTITY
	room.show()
	for opening: Dictionary in placement.source.in_3d.openings:
		_fit_opening(opening, placement, room, holder)
	_Players.mark_characters(room)
	_of_placement[placement] = room.get_instance_id()
	add_child(holder)


func _fit_opening(
	opening: Dictionary, placement: LevelmillPlacement, room: Node, holder: Node3D
) -> void:
	var outward := placement.turn_facing(LevelmillRecord.point_from(opening.outward))
	var leads_on := func(cell: Vector2i) -> bool:
		return (
			_level.is_walkable(cell)
			and (_level.get_door_at(cell) or _level.is_walkable(cell + outward))
		)
	var used := _cells_of(opening, placement).filter(leads_on)
	var door := _level.get_door_at(used[0]) if used else null
	for path: String in opening.plugs if used else opening.doors:
		if room.has_node(path):
			_Seals.switch_off(room.get_node(path))
	if not used:
		if opening.seal and (opening.plugs or not _seals.fill_cells(opening, room)):
			holder.add_child(_seals.make_box(opening, room), true)
			holder.get_child(-1).visible = opening.plugs.is_empty()  # a plug may have no collision
		return
	holder.add_child(_seals.make_threshold(opening, placement.source.in_3d, room), true)
	if door and door.is_hidden() and opening.seal:
		var disguise := _seals.make_box(opening, room)
		holder.add_child(disguise, true)
		_disguises[disguise] = door


## From the room's own points to the storey's.
static func _transform_of(placement: LevelmillPlacement) -> Transform3D:
	var source := placement.source
	var grid := Transform2D.IDENTITY.scaled(Vector2.ONE * source.in_3d.cell_size)
	var flat := _RoomNodes.transform_of(source, placement.rect, placement.turns, false, grid)
	return Transform3D(
		Vector3(flat.x.x, 0, flat.x.y),
		Vector3.UP,
		Vector3(flat.y.x, 0, flat.y.y),
		Vector3(flat.origin.x, -source.in_3d.floor, flat.origin.y)
	)


## In the level.
static func _cells_of(opening: Dictionary, placement: LevelmillPlacement) -> Array:
	var middle := _transform_of(placement) * _Seals.point_from(opening.middle)
	var at: Vector2 = Vector2(middle.x, middle.z) / placement.source.in_3d.cell_size
	var along := (
		Vector2(placement.turn_facing(LevelmillRecord.point_from(opening.outward))).orthogonal()
	)
	return range(opening.width).map(
		func(lane: int) -> Vector2i:
			return Vector2i((at + along * (lane - (opening.width - 1) / 2.0)).floor())
	)
