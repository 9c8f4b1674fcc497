class_name DescentFloor
extends LevelmillMap
## A map with Descent's rules: the hero's arrival, keys and gates, and the portal.

## The hero has stepped into the open portal.
signal cleared
## Something that the player should read.
signal told(text: String)

const SEALED := Color(0.45, 0.3, 0.3)

## By the names that they stand for, in place of the add-on's own looks.
@export var scenes: Dictionary[String, PackedScene] = {}
@export var camera: DemoCamera

var run: DescentRun

var _portal: Node2D

@onready var hero: DescentHero = %Hero
@onready var loot: DescentLoot = %Loot
@onready var fog: LevelmillFog = %Fog
## Bolts, pickups and all else that goes with the level.
@onready var strays: Node2D = %Strays


func _ready() -> void:
	skin = LevelmillSkin.get_default().with_scenes(scenes)
	level_ready.connect(_on_level_ready)


func _process(_delta: float) -> void:
	if is_level_ready and _portal:
		_portal.modulate = SEALED if get_guardian() else Color.WHITE


## Call it before showing a level.
func begin(new_run: DescentRun) -> void:
	run = new_run
	var tints := run.RULES.act_tints
	modulate = tints[mini(run.progress.current.act, tints.size() - 1)]
	for stray in strays.get_children():
		stray.queue_free()


func get_enemies() -> Array[DescentEnemy]:
	var enemies: Array[DescentEnemy] = []
	for node in get_tree().get_nodes_in_group(LevelmillJourney.ENEMY_GROUP):
		if node is DescentEnemy and node.level == level and not node.is_queued_for_deletion():
			enemies.append(node)
	return enemies


## The boss, or the last floor's elite, whose life seals the portal. Null once it is slain.
func get_guardian() -> DescentEnemy:
	for enemy in get_enemies():
		if enemy.is_boss or (enemy.is_elite and run.progress.is_finished()):
			return enemy
	return null


## The point of an object that is nearest to the hero.
func get_nearest_point(object: LevelmillObject) -> Vector2:
	var rect := global_transform * cells_to_local_rect(object.rect)
	return hero.global_position.clamp(rect.position, rect.end)


func _on_level_ready() -> void:
	journey.gained.connect(_on_gained)
	journey.door_unlocked.connect(_on_door_unlocked)
	journey.door_refused.connect(_on_door_refused)
	journey.exit_reached.connect(_on_exit_reached)
	_portal = find_children("*", "LevelmillPortalNode", true, false).pop_front()
	camera.bounds = get_world_rect()
	camera.shows_whole_level = false


func _on_arrived() -> void:
	hero.wake()
	camera.jump()


func _on_gained(gift: String) -> void:
	var is_switch := level.objects.any(
		func(each: LevelmillObject) -> bool: return gift in each.gives and each.mount == "wall"
	)
	DemoSounds.play("switch" if is_switch else "key")
	DemoBurst.spawn(strays, hero.global_position, DescentLoot.GOLD)
	told.emit(("%s is on" if is_switch else "Found: %s") % gift.capitalize())


func _on_door_unlocked(_door: LevelmillDoor) -> void:
	DemoSounds.play("unlock")


func _on_door_refused(_door: LevelmillDoor, missing: PackedStringArray) -> void:
	DemoSounds.play("deny")
	told.emit("This gate needs: " + ", ".join(Array(missing).map(_titled)))


func _on_exit_reached(_body: Node2D) -> void:
	if not hero.is_in_control:
		return
	if get_guardian():
		DemoSounds.play("deny")
		told.emit("The portal is sealed while the %s lives" % get_guardian().title)
		return
	DemoSounds.play("portal")
	DemoBurst.spawn(strays, hero.global_position, Color.SKY_BLUE, 40)
	hero.vanish()
	cleared.emit()


static func _titled(gift: String) -> String:
	return gift.capitalize()
