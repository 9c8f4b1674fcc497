class_name DescentBolt
extends Node2D
## An enemy's shot. A wall, a shut door or the sword ends it.

const TOUCH := 6.0
const SECONDS := 2.5

var age := 0.0

var _stage: DescentFloor
var _velocity: Vector2
var _damage: int


func _physics_process(delta: float) -> void:
	age += delta
	$Sprite.frame = int(age * 12) % $Sprite.hframes
	var from := global_position
	global_position += _velocity * delta
	var is_on_hero := global_position.distance_to(_stage.hero.global_position) <= TOUCH
	if is_on_hero and _stage.hero.hurt(_damage, from - _velocity):
		burst()
	elif age > SECONDS or not _stage.has_line_of_sight(from, global_position):
		burst()


func launch(shooter: DescentEnemy, velocity: Vector2) -> void:
	_stage = shooter.stage
	_velocity = velocity
	_damage = shooter.damage
	_stage.strays.add_child(self)
	global_position = shooter.global_position


func burst() -> void:
	DemoBurst.spawn(_stage.strays, $Sprite.global_position, Color.CORAL, 4)
	queue_free()
