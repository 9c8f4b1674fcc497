extends Node2D
## Writes each room's kind on its floor, at the same size whatever the zoom.

const RoomLabel := preload("room_label.tscn")
## How much wider than its room a label may be, in pixels of art, before it is hidden.
const OVERHANG := 16.0
const UNLABELLED: Array[String] = ["room", "corridor", "end_cap"]

@export var map: LevelmillMap
@export var camera: DemoCamera

var _labels: Dictionary[LevelmillRoom, Label] = {}


func _ready() -> void:
	map.level_ready.connect(_write)
	map.level_failed.connect(_clear.unbind(1))
	camera.zoom_changed.connect(_fit)


func _write() -> void:
	_clear()
	if map.level.rooms.size() < 2 or map.level.is_side_view():
		return
	for room in map.level.rooms:
		if room.name or room.kind not in UNLABELLED:
			_labels[room] = RoomLabel.instantiate()
			add_child(_labels[room])
	_fit()


func _clear() -> void:
	for label: Label in _labels.values():
		label.queue_free()
	_labels.clear()


## The room that the player is in has its name on the HUD, so its label gets out of the way.
func _on_body_crossed(body: Node2D, room: LevelmillRoom, entered: bool) -> void:
	if body is DemoPlayer and _labels.has(room):
		_labels[room].create_tween().tween_property(
			_labels[room], "modulate:a", float(not entered), 0.2
		)


func _fit() -> void:
	for room in _labels:
		var label := _labels[room]
		var floor_rect := map.cells_to_local_rect(room.bounds)
		var middle := floor_rect.get_center()
		if map.level and map.level.get_room_at(map.local_to_cell(middle)) != room:
			middle = map.cell_to_local(room.center)
		var room_width := (floor_rect.size.x + OVERHANG) * camera.zoom.x
		label.text = GalleryHud.title_of(room)
		if label.get_minimum_size().x > room_width:
			label.text = label.text.replace(" ", "\n")
		label.reset_size()
		label.scale = Vector2.ONE / camera.zoom
		label.position = middle - (label.size / 2).round() * label.scale
		label.visible = label.size.x <= room_width
