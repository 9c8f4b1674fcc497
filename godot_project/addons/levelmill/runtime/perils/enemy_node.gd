class_name LevelmillEnemyNode
extends CharacterBody2D
## An enemy that only idles. Extend it, or move it from outside, to give it your game's rules.

## Its row of the sprite's sheet, by the name after `enemy.`. Any other name gets row 0.
@export var row_of_name: Dictionary[String, int] = {}
## A row of frames for each enemy, which plays in a loop.
@export var sprite: Sprite2D
## The speed of the idle animation.
@export var frames_per_second := 6.0
## How much larger the sprite of a boss is.
@export var boss_scale := 1.5

## Null unless a [LevelmillMap] placed it. Its `data` has `pack`, `rank`, `cost`, `depth`, `tags`.
var actor: LevelmillActor

var _frames_shown := 0.0


func _process(delta: float) -> void:
	_frames_shown = fmod(_frames_shown + delta * frames_per_second, sprite.hframes)
	sprite.frame_coords.x = int(_frames_shown) % sprite.hframes


func _levelmill_setup(_map: LevelmillMap, spot: LevelmillSpot) -> void:
	actor = spot.record as LevelmillActor
	sprite.frame_coords.y = row_of_name.get(spot.name.get_slice(".", 1), 0)
	if actor and actor.data.get("boss", false):
		sprite.scale = Vector2.ONE * boss_scale
	sprite.flip_h = spot.roll % 2 == 1
	_frames_shown = spot.roll / 100.0  # so that a pack does not bob in step
