class_name DescentTactics
extends Node
## How an enemy fights: it sleeps until its pack sees the hero, then chases, winds up and strikes.

enum State { ASLEEP, CHASING, WINDING_UP, LUNGING, RESTING }

const Bolt := preload("bolt.tscn")
const CELL := 16.0
const TOUCH := 10.0
const KNOCK_SPEED := 170.0
const FRICTION := 800.0
const FLINCH_SECONDS := 0.25
const WARNING := Color(2.2, 0.9, 0.7)

@export var enemy: DescentEnemy
@export var sight: LevelmillSight
@export var chaser: LevelmillChaser

var state := State.ASLEEP
var is_awake: bool:
	get:
		return state != State.ASLEEP

var _left := 0.0
var _poise_left := 0.0
var _aim := Vector2.DOWN


func _ready() -> void:
	chaser.speed = enemy.breed.speed


func _physics_process(delta: float) -> void:
	var hero := enemy.stage.hero
	if not (hero.is_in_control and (is_awake or enemy.visible)):
		return
	_left -= delta
	_poise_left -= delta
	match state:
		State.ASLEEP:
			if sight.can_see(hero.global_position):
				wake()
			return
		State.CHASING:
			_chase(hero)
		State.WINDING_UP when _left <= 0.0:
			_enter(State.LUNGING, enemy.breed.lunge / enemy.breed.lunge_speed)
		State.LUNGING:
			_lunge(hero)
		State.RESTING when _left <= 0.0:
			_enter(State.CHASING)
		_:
			enemy.velocity = enemy.velocity.move_toward(Vector2.ZERO, FRICTION * delta)
	if enemy.velocity:
		enemy.move_and_slide()


## Wakes its whole pack, each a little after the last so that they don't strike as one.
func wake() -> void:
	if is_awake:
		return
	DemoSounds.play("alert", 0.4)
	var wait := 0.2
	for other in enemy.stage.get_enemies():
		var is_of_pack: bool = enemy.actor and other.notes.get("pack") == enemy.notes.pack
		if (other == enemy or is_of_pack) and not other.tactics.is_awake:
			other.tactics._enter(State.RESTING, wait)
			other.startle()
			wait += 0.15


func flinch(way: Vector2) -> void:
	wake()
	if not (enemy.breed.is_steady or enemy.is_boss or _poise_left > 0.0):
		_poise_left = enemy.RULES.poise_seconds
		_enter(State.RESTING, FLINCH_SECONDS)
		enemy.velocity = way * KNOCK_SPEED


func _chase(hero: DescentHero) -> void:
	enemy.velocity = chaser.velocity
	var line := hero.global_position - enemy.global_position
	enemy.sprite.flip_h = line.x < 0
	if line.length() <= enemy.breed.attack_range * CELL and sight.can_see(hero.global_position):
		_aim = line.normalized() if line else _aim
		_enter(State.WINDING_UP, enemy.breed.wind_up_seconds)


func _lunge(hero: DescentHero) -> void:
	if _left <= 0.0:
		_shoot(hero)
		_enter(State.RESTING, enemy.breed.rest_seconds)
		return
	enemy.velocity = _aim * enemy.breed.lunge_speed * CELL
	if enemy.global_position.distance_to(hero.global_position) <= TOUCH:
		hero.hurt(enemy.damage, hero.global_position - _aim)


func _shoot(hero: DescentHero) -> void:
	var breed := enemy.breed
	var aim := enemy.global_position.direction_to(hero.global_position)
	for place in breed.bolts:
		var turn := deg_to_rad(breed.degrees_between_bolts) * (place - (breed.bolts - 1) / 2.0)
		var bolt: DescentBolt = Bolt.instantiate()
		bolt.launch(enemy, (aim if aim else _aim).rotated(turn) * breed.bolt_speed * CELL)
	if breed.bolts:
		DemoSounds.play("shoot")


func _enter(next: State, seconds := 0.0) -> void:
	state = next
	_left = seconds
	enemy.velocity = Vector2.ZERO
	var is_warning := state == State.WINDING_UP
	enemy.sprite.modulate = WARNING if is_warning else Color.WHITE
	enemy.sprite.scale = Vector2(1.2, 0.8) if is_warning else Vector2.ONE
	enemy.sprite.scale *= enemy.boss_scale if enemy.is_boss else 1.0
	var path: Line2D = enemy.get_node("Path")
	path.visible = is_warning and enemy.breed.lunge > 0
	if path.visible:
		var from := enemy.global_position
		var to := enemy.stage.cast_ray(from, from + _aim * enemy.breed.lunge * CELL)
		path.points = [Vector2.ZERO, to - from]
	if state == State.CHASING:
		chaser.chase(enemy.stage.hero)
	else:
		chaser.stop()


func _on_chaser_lost() -> void:
	_enter(State.ASLEEP)
