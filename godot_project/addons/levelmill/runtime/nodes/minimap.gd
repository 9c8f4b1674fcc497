class_name LevelmillMinimap
extends Control
## A plan of a map's level, fitted into this control: floors, doors, the exit and one body.

const SHADER := preload("minimap.gdshader")
const ROOMS_A_ROW := 256

## With none, the nearest one above.
@export var map: LevelmillMap
## The body that is marked, and whose entering reveals rooms.
@export var body: Node2D
## Shows only the rooms that [member body] has entered or [method reveal] has named.
@export var hides_unseen_rooms := true
## Of the walkable cells that are revealed.
@export var floor_color := Color("8c8196")
## Of the room that [member body] last entered.
@export var current_room_color := Color("c9bfb4")
## Of a revealed room's doors, unless they are locked.
@export var door_color := Color("eeb244")
## Of a door until the journey unlocks it.
@export var locked_color := Color("c07cf0")
## Of the exit's mark, which shows once its room is revealed.
@export var exit_color := Color("7fd6c2")
## Of the mark that follows [member body].
@export var body_color := Color("e2504c")

## Cells of your own to mark, such as a quest's. They stay until you clear them.
var marks: Dictionary[Vector2i, Color] = {}

var _level: LevelmillLevel
var _cells := Sprite2D.new()
var _shading := ShaderMaterial.new()
var _seen := PackedByteArray()
var _doors_seen: Dictionary[LevelmillDoor, bool] = {}
var _is_stale := false


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	process_mode = PROCESS_MODE_ALWAYS  # it is often shown on a pause screen
	_shading.shader = SHADER
	_cells.name = "Cells"
	_cells.material = _shading
	_cells.centered = false
	_cells.show_behind_parent = true
	add_child(_cells, false, INTERNAL_MODE_FRONT)


func _ready() -> void:
	map = map if map else LevelmillMap.find_above(self)
	map.level_ready.connect(_begin)
	map.body_entered_room.connect(_on_body_entered_room)
	if map.is_level_ready:
		_begin()


func _process(_delta: float) -> void:
	_cells.visible = _level != null and is_instance_valid(map) and _level == map.level
	if _cells.visible and is_visible_in_tree():
		if _is_stale:
			_upload()
		var fit := size / Vector2(_level.size)
		var zoom := minf(fit.x, fit.y)
		_cells.scale = Vector2.ONE * (floorf(zoom) if zoom >= 2 else zoom)
		_cells.position = ((size - Vector2(_level.size) * _cells.scale) / 2).floor()
	queue_redraw()


func _draw() -> void:
	if not _cells.visible or not _level:
		return
	for door in _doors_seen:
		var color := locked_color if _level.journey.is_locked(door) else door_color
		if not door.is_hidden() or Array(door.rooms).all(_level.journey.get_visited().has):
			draw_rect(_cells.transform * Rect2(door.rect), color)
	if _level.has_cell(_level.exit) and is_revealed(_level.get_room_at(_level.exit)):
		_mark(_level.exit, exit_color)
	for cell in marks:
		_mark(cell, marks[cell])
	if is_instance_valid(body) and _level.has_cell(map.world_to_cell(body.global_position)):
		_mark(map.world_to_cell(body.global_position), body_color)


## Shows a room and its doors.
func reveal(room: LevelmillRoom) -> void:
	map.journey.visit(room)


## What lies in no room counts as revealed.
func is_revealed(room: LevelmillRoom) -> bool:
	return not (room and hides_unseen_rooms) or map.journey.has_visited(room)


func _begin() -> void:
	if _level:
		_level.cell_changed.disconnect(_on_cell_changed)
		_level.journey.changed.disconnect(_read_journey)
	_level = map.level
	_level.cell_changed.connect(_on_cell_changed)
	_level.journey.changed.connect(_read_journey)
	_seen.resize((_level.rooms.size() / ROOMS_A_ROW + 1) * ROOMS_A_ROW)
	_read_journey()
	_shading.set_shader_parameter("current_room", -1)
	# Doorways are in no room either, and would give unseen rooms away.
	_shading.set_shader_parameter(
		"shows_outside", not hides_unseen_rooms or _level.rooms.size() < 2
	)


func _read_journey() -> void:
	_seen.fill(0 if hides_unseen_rooms else 255)
	for id in _level.journey.get_visited():
		if id != LevelmillJourney.OUTSIDE:
			_seen[id] = 255
	_doors_seen.clear()
	for door in _level.doors:
		if (
			door.rooms[0] < 0
			or _seen[door.rooms[0]]
			or (door.rooms[1] >= 0 and _seen[door.rooms[1]])
		):
			_doors_seen[door] = true
	_is_stale = true


func _upload() -> void:
	_is_stale = false
	_cells.texture = _texture(_level.size, Image.FORMAT_RGBA8, _level.room_at.to_byte_array())
	var rows := Vector2i(ROOMS_A_ROW, _seen.size() / ROOMS_A_ROW)
	_shading.set_shader_parameter("seen_rooms", _texture(rows, Image.FORMAT_R8, _seen))
	_shading.set_shader_parameter(
		"walkable", _texture(_level.size, Image.FORMAT_R8, _level.walkable)
	)
	_shading.set_shader_parameter("floor_color", floor_color)
	_shading.set_shader_parameter("current_color", current_room_color)


func _mark(cell: Vector2i, color: Color) -> void:
	var middle := _cells.transform * (Vector2(cell) + Vector2.ONE / 2)
	var side := maxf(_cells.scale.x, 3.0)
	draw_rect(Rect2(middle, Vector2.ZERO).grow(side / 2), color)


func _on_body_entered_room(entering: Node2D, room: LevelmillRoom) -> void:
	if entering == body:
		reveal(room)
		_shading.set_shader_parameter("current_room", room.id)


func _on_cell_changed(_cell: Vector2i) -> void:
	_is_stale = true


static func _texture(cells: Vector2i, format: Image.Format, bytes: PackedByteArray) -> Texture2D:
	return ImageTexture.create_from_image(
		Image.create_from_data(cells.x, cells.y, false, format, bytes)
	)
