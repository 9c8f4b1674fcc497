extends RefCounted
## Reads keys and gamepads: which way the cursor goes, and to which node.

const DIRECTIONS: Dictionary[StringName, Vector2i] = {
	&"ui_left": Vector2i.LEFT,
	&"ui_right": Vector2i.RIGHT,
	&"ui_up": Vector2i.UP,
	&"ui_down": Vector2i.DOWN,
}
const FIRST_REPEAT_SECONDS := 0.4
const REPEAT_SECONDS := 0.12

var _held := &""
var _wait := 0.0


## The action of the direction that [param event] presses or holds, or else an empty name.
static func action_of(event: InputEvent) -> StringName:
	for action in DIRECTIONS:
		if event.is_action_pressed(action, true):
			return action
	return &""


## Godot's own ui_accept has no gamepad button, so the lower face button serves until it has one.
static func is_accept(event: InputEvent) -> bool:
	if event.is_action_pressed("ui_accept"):
		return true
	for bound in InputMap.action_get_events("ui_accept"):
		if bound is InputEventJoypadButton:
			return false
	return event is InputEventJoypadButton and event.pressed and event.button_index == JOY_BUTTON_A


## The nearest node that way which can still be reached, or null.
static func neighbour(
	from: LevelmillRunNode, action: StringName, progress: LevelmillRunProgress, points: Array
) -> LevelmillRunNode:
	if not progress.is_ahead(from):
		return progress.get_choices().pop_front()
	var direction := DIRECTIONS[action]
	var nearest: LevelmillRunNode
	var min_distance := INF
	for node in progress.map.get_column(from.move + direction.x):
		var distance: float = absf(points[node.id].y - points[from.id].y)
		var lies_that_way := direction.x != 0 or signi(node.row - from.row) == direction.y
		if lies_that_way and progress.is_ahead(node) and distance < min_distance:
			nearest = node
			min_distance = distance
	return nearest


## A held key or stick sends a stream of events, of which only the first is a step.
func is_held(action: StringName, event: InputEvent) -> bool:
	return action == _held and (event.is_echo() or event is InputEventJoypadMotion)


func hold(action: StringName) -> void:
	_held = action
	_wait = FIRST_REPEAT_SECONDS


## The held action whenever it is due again, or else an empty name.
func repeat(delta: float, has_focus: bool) -> StringName:
	if _held and not (has_focus and Input.is_action_pressed(_held)):
		_held = &""
	_wait -= delta
	if _wait > 0.0:
		return &""
	_wait = REPEAT_SECONDS
	return _held
