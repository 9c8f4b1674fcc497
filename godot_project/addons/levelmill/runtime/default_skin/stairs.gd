@tool
extends Node2D
## The add-on's own flights, ladders and lifts, which fill whatever cells they are given.

const CELL := 16.0
const TREAD := 5.0
const INK := Color("231a2b")
const STONE: Array[Color] = [Color("352c44"), Color("8f8b98"), Color("c4c0bd")]
const WOOD: Array[Color] = [Color("4b2c2e"), Color("94603f"), Color("d2a468")]
const LAMP := Color("f5e9c8")

@export_enum("flight", "ladder", "lift") var kind := "flight"
@export var leads_up := true
## In pixels: across, and away from the landing.
@export var size := Vector2(CELL, CELL)
## The side of its landing.
@export var facing := Vector2i.DOWN
@export var is_wooden := false


func _levelmill_setup(_map: LevelmillMap, spot: LevelmillSpot) -> void:
	var cells := Vector2(spot.rect.size)
	facing = spot.facing
	size = (Vector2(cells.y, cells.x) if facing.x else cells) * CELL
	scale = spot.pixels / cells / CELL
	is_wooden = spot.level.placements.is_empty()


## Drawn with its landing below.
func _draw() -> void:
	draw_set_transform(Vector2.ZERO, Vector2.DOWN.angle_to(facing))
	var box := Rect2(-size / 2, size)
	match kind:
		"flight":
			_draw_flight(box)
		"ladder":
			_draw_ladder(box)
		"lift":
			_draw_lift(box)


## The steps grow lighter as they rise, and sink into the dark.
func _draw_flight(box: Rect2) -> void:
	var shades := WOOD if is_wooden else STONE
	draw_rect(box, INK)
	var steps := int(size.y / TREAD)
	for step in steps:
		var shade := shades[1].lerp(shades[2] if leads_up else INK, float(step) / steps)
		var top := box.end.y - (step + 1) * TREAD
		draw_rect(Rect2(box.position.x + 2, top, size.x - 4, TREAD), shade.darkened(0.4))
		draw_rect(Rect2(box.position.x + 2, top, size.x - 4, TREAD - 2), shade)
	for x: float in [box.position.x + 1, box.end.x - 2]:
		draw_rect(Rect2(x, box.position.y + 1, 1, size.y - 1), shades[2])


func _draw_ladder(box: Rect2) -> void:
	if not leads_up:
		draw_rect(box.grow(-1), STONE[1])
		draw_rect(box.grow(-2), INK)
	var top := box.position.y + (0 if leads_up else 5)
	for y in range(int(top) + 1, int(box.end.y) - 2, 4):
		draw_rect(Rect2(box.position.x + 4, y, size.x - 8, 3), INK)
		draw_rect(Rect2(box.position.x + 4, y, size.x - 8, 2), WOOD[2])
	for x: float in [box.position.x + 3, box.end.x - 5]:
		draw_rect(Rect2(x, top, 2, box.end.y - top - 1).grow_individual(1, 0, 1, 1), INK)
		draw_rect(Rect2(x, top, 2, box.end.y - top - 1), WOOD[1])


func _draw_lift(box: Rect2) -> void:
	draw_rect(box, INK)
	draw_rect(box.grow(-1), STONE[2])
	draw_rect(box.grow_individual(-3, -3, -3, -1), STONE[0])
	draw_set_transform(Vector2.ZERO, 0.0 if leads_up else PI)
	draw_colored_polygon([Vector2(0, -6), Vector2(7, 4), Vector2(-7, 4)], LAMP)
