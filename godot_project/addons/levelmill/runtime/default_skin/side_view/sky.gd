@tool
extends Node2D
## The add-on's own sky. It fills the level, and its far layers lag behind the camera.

const COLOR := Color("6fbccb")
## For each strip: its top from the horizon, the share of the camera's motion that it follows, and
## the colour beneath it.
const TOPS: Array[float] = [-130.0, -70.0, 4.0]
const LAGS: Array[float] = [0.92, 0.85, 0.7]
const GROUNDS: Array[Color] = [Color.TRANSPARENT, Color("4c9bbd"), Color("1f3f3d")]
## Thrown over the strips, so that they don't compete with the level.
const HAZE := Color(COLOR, 0.45)

@export var strips: Array[Texture2D] = []
## The level, in this node's coordinates.
@export var area := Rect2()
@export var horizon := 0.0

var _middle := Vector2.ZERO


func _ready() -> void:
	_middle.y = horizon


func _process(_delta: float) -> void:
	var camera := get_viewport().get_camera_2d()
	var middle := to_local(camera.get_screen_center_position()) if camera else _middle
	if middle != _middle:
		_middle = middle
		queue_redraw()


func _draw() -> void:
	draw_rect(area, COLOR)
	for index in strips.size():
		var lag := (_middle - Vector2(0, horizon)) * LAGS[index]
		var corner := lag + Vector2(0, horizon + TOPS[index])
		var band := Rect2(area.position.x, corner.y, area.size.x, strips[index].get_height())
		var beneath := Rect2(area.position.x, band.end.y - 1, area.size.x, area.size.y + 1000)
		draw_rect(beneath.intersection(area), GROUNDS[index])
		band = band.intersection(area)
		draw_texture_rect_region(
			strips[index], band, Rect2(band.position - corner, band.size), Color.WHITE, false, false
		)
	draw_rect(area, HAZE)


func _levelmill_setup(_map: LevelmillMap, spot: LevelmillSpot) -> void:
	var cell := spot.pixels / Vector2(spot.rect.size)
	area = Rect2(-spot.pixels / 2, spot.pixels).grow_individual(-cell.x, -cell.y, -cell.x, -cell.y)
	horizon = area.position.y + (spot.level.start.y + maxi(spot.level.exit.y, 0)) * cell.y / 2
