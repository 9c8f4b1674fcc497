@tool
extends GraphEdit
## Draws a plan, and turns the designer's gestures into edits of it.

signal edited(action: String, next: _Plan)
## [method get_chosen_rooms] or [member chosen_link] has changed.
signal chosen

const _Plan := preload("plan.gd")
const _Room := preload("room.gd")
const ROOM := preload("room.tscn")

## How near a click must come to a link, in pixels.
const REACH := 8.0

var plan: _Plan
## An index in the plan's links, or -1.
var chosen_link := -1
## One for each of the plan's rooms, in its order.
var nodes: Array[_Room] = []

var _by_name: Dictionary[String, _Room] = {}
var _is_linking := false


func _ready() -> void:
	connection_request.connect(_on_connection_request)
	connection_to_empty.connect(_on_dropped_on_nothing)
	connection_from_empty.connect(_on_dropped_on_nothing)
	connection_drag_started.connect(_set_linking.bind(true).unbind(3))
	connection_drag_ended.connect(_set_linking.bind(false))
	delete_nodes_request.connect(remove_chosen.unbind(1))
	end_node_move.connect(_on_moved)
	node_selected.connect(_choose_link.bind(-1).unbind(1))
	node_deselected.connect(chosen.emit.unbind(1))
	gui_input.connect(_on_input)


## Rooms whose quoted names stand in [param fault] are marked.
func show_plan(shown: _Plan, fault: String) -> void:
	if not plan or shown.links.size() != plan.links.size():
		chosen_link = -1
	plan = shown
	clear_connections()
	while nodes.size() > plan.rooms.size():
		nodes.pop_back().free()
	while nodes.size() < plan.rooms.size():
		nodes.append(ROOM.instantiate())
		nodes[-1].name = str(nodes.size() - 1)
		add_child(nodes[-1])
	_by_name.clear()
	for index in nodes.size():
		var room: Dictionary = plan.rooms[index]
		var ends := ["start"] if room.name == plan.start else []
		ends += ["exit"] if room.name == plan.data.get("exit") else []
		nodes[index].show_room(room, ends)
		nodes[index].is_at_fault = "'%s'" % room.name in fault
		_by_name[room.name] = nodes[index]
	for link: Dictionary in plan.links:
		connect_node(_by_name[link.rooms[0]].name, 0, _by_name[link.rooms[1]].name, 0)
	_choose_link(chosen_link)


func get_chosen_rooms() -> Array:
	return range(nodes.size()).filter(func(room: int) -> bool: return nodes[room].selected)


## Where a link's two ends are drawn in this control.
func get_ends(link: Dictionary) -> PackedVector2Array:
	var ends := [_by_name[link.rooms[0]].get_middle(), _by_name[link.rooms[1]].get_middle()]
	return Transform2D(0, Vector2.ONE * zoom, 0, -scroll_offset) * PackedVector2Array(ends)


## At a point of this control. It is linked to the chosen room, if there is just one.
func add_room(point: Vector2) -> void:
	var hosts := get_chosen_rooms()
	var at := (point + scroll_offset) / zoom - nodes[0].size / 2
	while nodes.any(func(node: _Room) -> bool: return node.position_offset.distance_to(at) < 40):
		at.y += nodes[0].size.y * 1.5  # with space for a link between
	var host: String = plan.rooms[hosts[0]].name if hosts.size() == 1 else ""
	edited.emit("Add Room", plan.with_room(at / EditorInterface.get_editor_scale(), host))
	set_selected(nodes[-1])


## The last room stays, since a plan needs one.
func remove_chosen() -> void:
	var names := get_chosen_rooms().map(func(room: int) -> String: return plan.rooms[room].name)
	if chosen_link >= 0:
		edited.emit("Remove Link", plan.without_link(chosen_link))
	elif names and nodes.size() > 1:
		set_selected(null)
		edited.emit("Remove Rooms", plan.without_rooms(names.slice(-(nodes.size() - 1))))


func show_all() -> void:
	await get_tree().process_frame
	if nodes:
		var whole := Rect2(nodes[0].position_offset, nodes[0].size)
		for node in nodes:
			whole = whole.merge(Rect2(node.position_offset, node.size))
		var fit := size / whole.grow(30).size
		zoom = minf(minf(fit.x, fit.y), 1)
		await get_tree().process_frame  # the range of scrolling follows the zoom a frame later
		scroll_offset = whole.get_center() * zoom - size / 2


## A link has no direction, so it runs straight from middle to middle, and not from port to port.
func _get_connection_line(from: Vector2, to: Vector2) -> PackedVector2Array:
	if _is_linking or nodes.is_empty():
		return PackedVector2Array([from, to])
	var inward := (nodes[0].size / 2 - nodes[0].get_output_port_position(0)) * zoom
	return PackedVector2Array([from + inward, to + inward * Vector2(-1, 1)])


func _set_linking(is_on: bool) -> void:
	_is_linking = is_on


func _choose_link(link: int) -> void:
	chosen_link = link
	chosen.emit()


func _on_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if not (plan and click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT):
		return
	if nodes.any(func(node: _Room) -> bool: return node.get_rect().has_point(click.position)):
		return
	var link := plan.links.find_custom(_is_near.bind(click.position))
	if link >= 0:
		set_selected(null)
		grab_focus()
		accept_event()
	elif click.double_click:
		add_room(click.position)
		accept_event()
	_choose_link(link)


func _is_near(link: Dictionary, point: Vector2) -> bool:
	var ends := get_ends(link)
	var nearest := Geometry2D.get_closest_point_to_segment(point, ends[0], ends[1])
	return nearest.distance_to(point) < REACH * EditorInterface.get_editor_scale()


func _on_connection_request(from: StringName, _out: int, to: StringName, _in: int) -> void:
	var first: String = plan.rooms[from.to_int()].name
	var second: String = plan.rooms[to.to_int()].name
	if first != second and plan.find_link(first, second) < 0:
		edited.emit("Link Rooms", plan.with_link(first, second))


## GraphEdit counts all but a port as nothing, and a whole room is easier to hit.
func _on_dropped_on_nothing(host: StringName, _port: int, point: Vector2) -> void:
	var hit := nodes.find_custom(func(node: _Room) -> bool: return node.get_rect().has_point(point))
	if hit >= 0:
		_on_connection_request(host, 0, nodes[hit].name, 0)
	else:
		set_selected(nodes[host.to_int()])
		add_room(point)


func _on_moved() -> void:
	var positions := PackedVector2Array()
	for node in nodes:
		positions.append(node.position_offset / EditorInterface.get_editor_scale())
	edited.emit("Move Rooms", plan.with_positions(positions))
