class_name DescentEnemy
extends LevelmillEnemyNode
## An enemy's life: its breed, its wounds and its death. Its [DescentTactics] make it fight.

const BREEDS := "res://demos/descent/data/breeds/%s.tres"
const RULES := DescentRun.RULES
const FLASH := Color(6, 6, 6)
const BAR := Rect2(-7, -17, 14, 1)

var stage: DescentFloor
var level: LevelmillLevel
var breed: DescentBreed
var title := ""
var is_elite := false
var is_boss := false
var damage := 1
var most_health := 1
var health: int:
	get:
		return most_health - notes.get("wounds", 0)
## Its actor's data, which is saved with the floor. One out of a vent has its own.
var notes := {}

var _label := ""

@onready var tactics: DescentTactics = $Tactics


func _draw() -> void:
	if health < most_health and not is_elite:
		draw_rect(BAR.grow(1), Color("231a2b"))
		draw_rect(
			Rect2(BAR.position, BAR.size * Vector2(float(health) / most_health, 1)), Color.TOMATO
		)


## Call it before adding the enemy. [param label] tells its rolls from those of others.
func fit(on_floor: DescentFloor, breed_name: String, label: String) -> void:
	stage = on_floor
	level = stage.level
	_label = label
	# A row that was added to the table of enemies fights like a slime until it has a breed.
	breed = load(BREEDS % (breed_name if ResourceLoader.exists(BREEDS % breed_name) else "slime"))
	title = breed_name.capitalize()
	sprite.frame_coords.y = row_of_name.get(breed_name, 0)
	var act := stage.run.progress.current.act
	var own: float = breed.health
	if is_boss:
		own = maxi(breed.health, RULES.least_boss_health) * RULES.boss_health_factor
	most_health = roundi(own * (1.0 + RULES.enemy_health_per_act * act))
	damage = maxi(breed.damage, 2 * int(is_boss)) + int(RULES.enemy_damage_per_act * act)


func startle() -> void:
	var hop := create_tween().set_trans(Tween.TRANS_QUAD)
	hop.tween_property(sprite, "offset:y", -6.0, 0.1).set_ease(Tween.EASE_OUT)
	hop.tween_property(sprite, "offset:y", 0.0, 0.1).set_ease(Tween.EASE_IN)


func hurt(wounds: int, way: Vector2) -> void:
	if health <= 0:
		return
	notes["wounds"] = notes.get("wounds", 0) + wounds
	queue_redraw()
	create_tween().tween_property(sprite, "self_modulate", Color.WHITE, 0.18).from(FLASH)
	DemoBurst.spawn(stage.strays, sprite.global_position, breed.color, 6 if health > 0 else 24)
	DemoSounds.play("hit" if health > 0 else "slay")
	stage.camera.shake(1.0 if health > 0 else 6.0 if is_elite else 2.0)
	if health > 0:
		tactics.flinch(way)
	else:
		_die()


func _levelmill_setup(map: LevelmillMap, spot: LevelmillSpot) -> void:
	super(map, spot)
	is_boss = actor.data.get("boss", false)
	fit(map, spot.name.get_slice(".", 1), "enemy %d" % actor.id)
	notes = actor.data
	is_elite = notes.rank == "elite"
	$Target.radius += 4 * int(is_elite)


func _levelmill_hit(trap: LevelmillTrapNode) -> void:
	if tactics.is_awake and not breed.flies:
		hurt(trap.damage, Vector2.ZERO)


func _die() -> void:
	stage.run.kills += 1
	stage.loot.drop(global_position, breed.gold, _label)
	if is_elite:
		stage.loot.give_boon(_label)
	if actor:
		stage.remove_actor(actor)
	queue_free()
