class_name GalleryFirstPerson
extends Node3D
## Shows the gallery's level through the player's eyes.
##
## The 2D level goes on unseen, and its player follows the body that walks here. So all of the
## gallery's rules hold in both views, and a switch loses nothing.

const Walker := preload("walker.gd")

@export var flat_map: LevelmillMap
@export var player: DemoPlayer

var is_on := false

@onready var map: LevelmillMap3D = $Map
@onready var walker: Walker = $Walker


func _ready() -> void:
	map.memory = flat_map.memory
	map.node_created.connect(_on_node_created)
	set_shown(false)


func _physics_process(_delta: float) -> void:
	walker.is_in_control = is_on and player.is_in_control and map.is_level_ready
	if not walker.is_in_control:
		return
	var storey := map.storeys[map.world_to_storey(walker.global_position)]
	if storey != flat_map.level:
		flat_map.show_level(storey)
	var cells := Vector2(walker.position.x, walker.position.z) / map.skin.cell_size
	player.follow(flat_map.get_cell_transform() * cells, walker.get_heading())
	$Screen/Hurt.color.a = (1.0 - player.modulate.g) / 2
	if flat_map.is_level_ready:
		_follow_flat_nodes(storey)


## Shows the 2D map's level, from where its player stands. With [param looks_around], it faces the
## longest view, and else as that player does.
func enter(looks_around: bool) -> LevelmillError:
	var error := await map.show_level(flat_map.level)
	if error:
		return error
	is_on = true
	player.set_physics_process(false)
	_leave_stairs()
	var cells := flat_map.get_cell_transform().affine_inverse() * player.global_position
	var point := map.cell_to_world(cells.floor())
	point = Vector3(cells.x * map.skin.cell_size, point.y, cells.y * map.skin.cell_size)
	walker.place(point, _find_longest_view(point) if looks_around else player.facing)
	return null


func leave() -> void:
	if is_on and flat_map.is_level_ready:
		_leave_stairs()
		# In 3D, furniture takes up less than its cells.
		var cell := flat_map.world_to_cell(player.global_position)
		if not flat_map.level.is_passable(cell):
			player.place_at(flat_map.find_free_position(cell))
	is_on = false
	player.set_physics_process(true)
	map.clear_level()


## Either this or the 2D map is on the screen.
func set_shown(is_shown: bool) -> void:
	visible = is_shown
	$Screen.visible = is_shown
	walker.eyes.current = is_shown
	flat_map.visible = not is_shown


## A flight's cells are flat in 2D, and a slope or a well here.
func _leave_stairs() -> void:
	for object in flat_map.level.get_objects_at(flat_map.world_to_cell(player.global_position)):
		if object.data.has("landing"):
			var landing: Array = object.data.landing
			player.place_at(flat_map.cell_to_world(Vector2i(landing[0], landing[1])))


func _find_longest_view(from: Vector3) -> Vector2:
	var lengths := LevelmillLevel.SIDES.map(
		func(side: Vector2i) -> float:
			return from.distance_to(map.cast_ray(from, from + Vector3(side.x, 0, side.y) * 20))
	)
	return LevelmillLevel.SIDES[lengths.find(lengths.max())]


func _follow_flat_nodes(storey: LevelmillLevel) -> void:
	for door in storey.doors:
		var node := map.get_node_of(door) as LevelmillDoorNode3D
		var flat := flat_map.get_node_of(door) as LevelmillDoorNode
		if node and node.opens_by_itself != (flat == null):
			node.opens_by_itself = flat == null
		if node and flat and node.is_open != flat.is_open:
			node.toggle()
	var to_cells := flat_map.get_cell_transform().affine_inverse()
	for actor in storey.actors:
		var node := map.get_node_of(actor)
		var flat := flat_map.get_node_of(actor)
		if node and flat:
			var point := to_cells * flat.global_position * map.skin.cell_size
			node.position = Vector3(point.x, node.position.y, point.y)
	for shrine in storey.objects:
		if shrine.data.has("parts"):
			_follow_puzzle(storey, shrine)


func _follow_puzzle(storey: LevelmillLevel, shrine: LevelmillObject) -> void:
	var puzzle := flat_map.get_node_of(shrine) as LevelmillPuzzleNode
	for object: LevelmillObject in storey.objects if puzzle else []:
		var is_a_part: bool = object.data.has("part") and object.data.get("puzzle") == shrine.id
		var node := map.get_node_of(object) as LevelmillPuzzleNode3D if is_a_part else null
		if node:
			node.set_physics_process(false)
			node.flame.visible = puzzle.is_on(object.data.part)


func _on_node_created(node: Node3D, _spot: LevelmillSpot) -> void:
	if node is LevelmillDoorNode3D:
		node.opens_by_itself = false
