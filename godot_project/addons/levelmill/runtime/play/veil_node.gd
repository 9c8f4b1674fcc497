class_name LevelmillVeilNode
extends Node2D
## Covers an area with darkness or fire, until the player holds what the area's lock needs.

const _CellGeometry := preload("../map/cell_geometry.gd")

## Fills the area's cells. Its alpha says how much shows through.
@export var color := Color(0.06, 0.04, 0.12, 0.72)
## Drawn on some of the area's passable cells, from a row of square frames.
@export var scattered: Texture2D
## The speed at which the frames of [member scattered] play.
@export var frames_per_second := 8.0

var _map: LevelmillMap
var _journey: LevelmillJourney
var _lock: LevelmillLock
var _area: LevelmillArea
var _points := PackedVector2Array()
var _frame := 0


func _process(delta: float) -> void:
	modulate.a = move_toward(modulate.a, float(not _is_lifted()), delta * 2)
	visible = modulate.a > 0
	var frame := int(Time.get_ticks_msec() * frames_per_second / 1000)
	if visible and scattered and frame != _frame:
		_frame = frame
		queue_redraw()


func _draw() -> void:
	if not _area or _map.journey != _journey:
		return
	draw_set_transform_matrix(global_transform.affine_inverse() * _map.global_transform)
	for rect in _area.rects:
		draw_rect(_map.cells_to_local_rect(rect), color)
	for index in _points.size():
		var side := Vector2.ONE * scattered.get_height()
		var column := (_frame + index) % (scattered.get_width() / scattered.get_height())
		var frame := Rect2(Vector2(column * side.x, 0), side)
		draw_texture_rect_region(scattered, Rect2(_points[index] - side / 2, side), frame)


func _is_lifted() -> bool:
	return _lock != null and _journey.get_missing(_lock).is_empty()


func _levelmill_setup(map: LevelmillMap, spot: LevelmillSpot) -> void:
	_map = map
	_journey = map.journey
	_area = spot.record as LevelmillArea
	_lock = map.level.locks[_area.data.lock] if _area.data.has("lock") else null
	modulate.a = float(not _is_lifted())
	for rect: Rect2i in _area.rects if scattered else []:
		for cell in _CellGeometry.cells_in(rect):
			if map.level.is_passable(cell) and hash(cell) % 3 == 0:
				_points.append(map.cell_to_local(cell))
