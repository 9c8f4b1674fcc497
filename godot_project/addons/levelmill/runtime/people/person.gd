class_name LevelmillPerson
extends CharacterBody2D
## Someone with a look who roams, sees and can give chase. A [LevelmillMap] makes one for each
## actor that has a look and no entry in the skin.
##
## It is alone on physics layer 32 and has no mask, so the map's signals report it, and it blocks
## only bodies that mask that layer.

const SCENE_PATH := "res://addons/levelmill/runtime/people/person.tscn"

## Draws the look, and walks or stands as the person does.
@export var sprite: LevelmillPersonSprite
## Walks the person around the actor's `roam` area.
@export var roamer: LevelmillRoamer
## It turns as the person does.
@export var sight: LevelmillSight
## The roamer rests while this runs, and then walks back to its area.
@export var chaser: LevelmillChaser

## Null unless a map made this person.
var actor: LevelmillActor

var _was_roaming := true


## A person to add under a map, who then roams the cells of [param area].
static func create(
	look: LevelmillAppearance, area: Array[Rect2i] = [], walk_seed := 0
) -> LevelmillPerson:
	var person: LevelmillPerson = (load(SCENE_PATH) as PackedScene).instantiate()
	person.sprite.look = look
	person.roamer.area = area
	person.roamer.walk_seed = walk_seed
	return person


## Stands, looking in a direction.
func face(direction: Vector2) -> void:
	sprite.face(direction)
	sight.turn(direction)


func _on_chase_started() -> void:
	_was_roaming = roamer.enabled
	roamer.enabled = false


func _on_chase_ended() -> void:
	roamer.enabled = _was_roaming


func _levelmill_setup(map: LevelmillMap, spot: LevelmillSpot) -> void:
	actor = spot.record as LevelmillActor
	if not actor:
		return
	if map.skin and not sprite.wardrobe:
		sprite.wardrobe = map.skin.wardrobe
	if actor.look:
		sprite.look = actor.look
	roamer.map = map
	roamer.area = actor.roam
	roamer.walk_seed = hash([map.level.seed, actor.id])
