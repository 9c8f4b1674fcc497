extends Area3D
## Notices which storey, room and areas each moving body is in, and who steps on the exit, a ladder
## or a lift. One shape covers the building and finds the bodies; their cells say the rest.

const _Bodies := preload("bodies.gd")
const _Players := preload("../play/players.gd")
const _RegionTracker := preload("../map/region_tracker.gd")

var tracker := _RegionTracker.new()

var _map: Node3D
var _view: Node3D
## By a body's instance id, the number of its storey.
var _storey_of: Dictionary[int, int] = {}
## By a body's instance id, the ladder or lift that has carried it and that it has yet to step off.
var _carried_by: Dictionary[int, RefCounted] = {}


func _init() -> void:
	name = "Sensor"
	_Bodies.watch_all(self)


func begin(map: Node3D, view: Node3D) -> void:
	_map = map
	_view = view
	tracker.mask = view.skin.sensor_mask
	tracker.stepped.connect(_on_stepped)
	body_entered.connect(_on_body_entered)
	body_exited.connect(tracker.remove)
	var bounds: AABB = view.get_bounds()
	_Bodies.add_box(self, bounds.expand(bounds.position + Vector3.DOWN))


func _physics_process(_delta: float) -> void:
	tracker.update(_locate)


## Every moving body in the building.
func get_bodies() -> Array[Node]:
	return tracker.get_bodies()


func _locate(body: Node3D) -> void:
	var point := to_local(body.global_position)
	var storey: Node3D = _view.get_storey_at(point.y)
	var before: int = _storey_of.get(body.get_instance_id(), storey.number)
	_storey_of[body.get_instance_id()] = storey.number
	if before != storey.number and body.collision_layer & tracker.mask:
		_map.body_entered_storey.emit(body, storey.number)
	if is_instance_valid(body) and body in tracker.get_bodies():
		tracker.move(body, storey.level, storey.to_cells(point))


func _on_body_entered(body: Node3D) -> void:
	if not _Bodies.is_moving(body):
		return
	tracker.add(body)
	for agent: NavigationAgent3D in body.find_children("*", "NavigationAgent3D", true, false):
		if not agent.link_reached.is_connected(_on_link_reached):
			agent.link_reached.connect(_on_link_reached.bind(body))


## An agent's path stops short of a ladder, so it is carried from there.
func _on_link_reached(details: Dictionary, body: Node3D) -> void:
	var link := details.get("owner") as NavigationLink3D
	if link and link.get_parent() == _view.navigation:
		_Bodies.stand(body, details.link_exit_position)


func _on_stepped(body: Node3D, level: LevelmillLevel, cell: Vector2i) -> void:
	if not _map.is_level_ready or _map.sensor != self:
		return
	var carrier: RefCounted = _carried_by.get(body.get_instance_id())
	if carrier and carrier.rect.has_point(cell):
		return
	_carried_by.erase(body.get_instance_id())
	for stairway: RefCounted in _view.stairways if body is CharacterBody3D else []:
		for end in 0 if stairway.is_flight or not stairway.rect.has_point(cell) else 2:
			if stairway.storeys[end].level == level and not _Players.is_remote(body):
				_carried_by[body.get_instance_id()] = stairway
				_Bodies.stand(body, to_global(stairway.get_arrival(1 - end)))
				return
	var storey: Node3D = _view.get_exit_storey()
	if cell == level.exit and storey and storey.level == level and _Players.is_player(body):
		storey.entities.reach_exit(body)
