extends Node
## The gallery's little game: doors open by hand, pickups are collected, the exit leads on.

## [param found] and [param total] count objects; [param gifts] is what the latest one gave.
signal collected(found: int, total: int, gifts: PackedStringArray)
signal exit_reached

const DoorHandle := preload("../common/door_handle.tscn")
const Sparkle := preload("../common/sparkle.tscn")

@export var map: LevelmillMap
@export var player: DemoPlayer
## How near to a pickup's cells the player must come, in pixels.
@export var pickup_reach := 6.0

var _pickups: Array[LevelmillObject] = []
var _total := 0


func _ready() -> void:
	map.level_ready.connect(_begin)


func _physics_process(_delta: float) -> void:
	if not player.is_in_control or not map.is_level_ready:
		return
	var feet := map.to_local(player.global_position)
	for pickup: LevelmillObject in _pickups.duplicate():
		if map.cells_to_local_rect(pickup.rect).grow(pickup_reach).has_point(feet):
			_collect(pickup)


func _begin() -> void:
	for door in map.level.doors:
		var node := map.get_node_of(door) as LevelmillDoorNode
		if node and not map.level.is_side_view():
			var handle := DoorHandle.instantiate()
			handle.fit(map.level, door)
			node.add_child(handle)
			if map.level.start in door.cells:
				node.open()
	_pickups = map.level.objects.filter(_is_loose)
	if not map.journey.exit_reached.is_connected(_on_exit_reached):
		map.journey.exit_reached.connect(_on_exit_reached)
	_total = _pickups.size()
	collected.emit(0, _total, PackedStringArray())


func _collect(pickup: LevelmillObject) -> void:
	var sparkle: CPUParticles2D = Sparkle.instantiate()
	sparkle.position = map.cells_to_local_rect(pickup.rect).get_center()
	map.add_child(sparkle)
	sparkle.restart()
	_pickups.erase(pickup)
	map.journey.take(pickup)
	map.level.remove_object(pickup)
	collected.emit(_total - _pickups.size(), _total, pickup.gives)


## Keys, switches and puzzles have nodes that look after themselves, and containers are searched.
func _is_loose(object: LevelmillObject) -> bool:
	var is_plain := map.get_node_of(object) is Sprite2D and not object.blocks
	return is_plain and not object.gives.is_empty() and object.items.is_empty()


func _on_exit_reached(_body: Node2D) -> void:
	if player.is_in_control and map.level.exit != map.level.start:
		exit_reached.emit()
