extends Node
## The gallery's rules in side view: coins, abilities, checkpoints, death, and enemies that patrol,
## give chase, and can be jumped on.

## As in the gallery's other rules, for coins.
signal collected(found: int, total: int, gifts: PackedStringArray)
signal announced(text: String)

const Sparkle := preload("../common/sparkle.tscn")
const HURT := Color(1.0, 0.3, 0.3)
const ADVICE: Dictionary[String, String] = {
	"double_jump": "Double jump: jump again in the air",
	"dash": "Dash: press C",
	"wall_jump": "Wall jump: jump again at a wall",
}

@export var map: LevelmillMap
@export var player: GalleryPlayer
## An enemy's share of the player's speed.
@export var enemy_pace := 0.35
## How near the player comes before an enemy gives chase, in cells.
@export var alert_distance := 5.0

var deaths := 0

var _coins: Array[LevelmillObject] = []
var _enemies: Dictionary[LevelmillActor, LevelmillJumper] = {}


func _ready() -> void:
	map.level_ready.connect(_begin)
	map.body_entered_hazard.connect(_on_hazard)
	map.checkpoint_reached.connect(announced.emit.bind("Checkpoint").unbind(2))


func _physics_process(_delta: float) -> void:
	for actor: LevelmillActor in _enemies.keys() if map.is_level_ready else []:
		if not map.get_node_of(actor):
			_enemies.erase(actor)
		elif _enemies.has(actor):
			_enemies[actor].set_physics_process(player.is_in_control)
			_meet(actor, _enemies[actor])


func _begin() -> void:
	_enemies.clear()
	if not map.level.is_side_view():
		return
	_coins = map.level.objects.filter(
		func(each: LevelmillObject) -> bool: return each.kind == "coin"
	)
	if not map.journey.object_taken.is_connected(_on_taken):
		map.journey.object_taken.connect(_on_taken)
	_count_coins.call_deferred()
	for actor in map.level.actors:
		var enemy := map.get_node_of(actor) as LevelmillEnemyNode
		if enemy:
			_wake(actor, enemy)


func _wake(actor: LevelmillActor, enemy: LevelmillEnemyNode) -> void:
	var jumper := LevelmillJumper.new()
	jumper.figures = {"run_speed": map.level.physics.run_speed * enemy_pace}
	jumper.arrived.connect(_patrol.bind(actor))
	jumper.stuck.connect(_patrol.bind(actor))
	enemy.add_collision_exception_with(player)
	enemy.add_child(jumper)
	_enemies[actor] = jumper
	_patrol(actor)


## To the farther end of its stretch.
func _patrol(actor: LevelmillActor) -> void:
	var stretch: Rect2i = actor.roam[0] if actor.roam else Rect2i()
	var jumper: LevelmillJumper = _enemies.get(actor)
	if jumper and stretch.size.x > 1:
		var here := map.world_to_cell(jumper.get_parent().global_position)
		var is_left := here.x < stretch.get_center().x
		jumper.go_to(map.cell_to_world(stretch.end - Vector2i.ONE if is_left else stretch.position))


func _meet(actor: LevelmillActor, jumper: LevelmillJumper) -> void:
	var enemy: LevelmillEnemyNode = jumper.get_parent()
	var to_cells := map.get_cell_transform().affine_inverse()
	var way := to_cells.basis_xform(player.global_position - enemy.global_position)
	var is_alert := (
		way.length() < alert_distance
		and map.has_line_of_sight(enemy.global_position, player.global_position)
	)
	jumper.target = player if is_alert else null
	if enemy.velocity.x:
		enemy.sprite.flip_h = enemy.velocity.x < 0
	if not (player.is_in_control and absf(way.x) < 0.7 and absf(way.y) < 0.8):
		return
	if player.velocity.y > 0 and way.y < 0:
		player.velocity.y = -0.7 * map.level.physics.jump_speed / to_cells.get_scale().y
		_remove(actor)
	else:
		_die()


func _remove(actor: LevelmillActor) -> void:
	_sparkle(map.get_node_of(actor).global_position)
	_enemies.erase(actor)
	map.remove_actor(actor)


func _die() -> void:
	deaths += 1
	_sparkle(player.global_position)
	map.respawn(player)
	player.create_tween().tween_property(player, "modulate", Color.WHITE, 0.5).from(HURT)
	# Or one that had followed the player here would kill them over and over.
	for actor: LevelmillActor in _enemies.keys().filter(map.get_node_of):
		map.get_node_of(actor).global_position = map.cell_to_world(actor.cell)
		_enemies[actor].stop()
		_patrol(actor)


func _sparkle(world: Vector2) -> void:
	var sparkle: CPUParticles2D = Sparkle.instantiate()
	sparkle.position = map.to_local(world)
	map.add_child(sparkle)
	sparkle.restart()


func _count_coins() -> void:
	if map.level:
		var found := _coins.filter(map.journey.is_taken).size()
		collected.emit(found, _coins.size(), PackedStringArray())


func _on_taken(object: LevelmillObject) -> void:
	_sparkle(map.cell_to_world(object.cell))
	_count_coins()
	for gift in object.gives:
		announced.emit(ADVICE.get(gift, "Found: " + gift.capitalize()))


func _on_hazard(body: Node2D) -> void:
	if body == player:
		_die()
	for actor: LevelmillActor in _enemies.keys():
		if map.get_node_of(actor) == body:
			_remove(actor)
