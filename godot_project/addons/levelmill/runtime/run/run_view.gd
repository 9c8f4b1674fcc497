class_name LevelmillRunView
extends Control
## Shows a [LevelmillRunMap], and lets the player choose a route by mouse, keyboard or gamepad.
##
## [codeblock]
## view.show_map(await Levelmill.generate_run(7))
## var node: LevelmillRunNode = await view.node_chosen
## [/codeblock]

## The player has moved on to [param node].
signal node_chosen(node: LevelmillRunNode)
## The cursor has moved to [param node], which need not be one that can be chosen.
signal node_selected(node: LevelmillRunNode)

const _RealTime := preload("../play/real_time.gd")
const _Chart := preload("chart.gd")
const _Details := preload("details.gd")
const _ChartOverlay := preload("chart_overlay.gd")
const _Scroller := preload("scroller.gd")
const _CursorInput := preload("cursor_input.gd")
const _Style := preload("style.gd")
const PARTS := preload("run_view_parts.tscn")

## Pictures by a node's kind ("shop"), faction ("combat_undead") or event ("event_well").
## They come before the theme's icons of the same names.
@export var icons: Dictionary[String, Texture2D] = {}:
	set(value):
		icons = value
		_refresh()
## Off, the map can be looked at but no node chosen, as during a fight.
@export var can_travel := true
## Off, the panel under the map is hidden, for a game that has its own.
@export var shows_details := true:
	set(value):
		shows_details = value
		_refresh()
## How many times the art is enlarged. 0 fits the height.
@export_range(0, 8) var zoom := 0:
	set(value):
		zoom = value
		_scroller.zoom = value
		if is_node_ready():
			_scroller.fit()

## The way through the map that is shown. Before there is one, it has no nodes.
var progress := LevelmillRunProgress.new(LevelmillRunMap.new())
## The node under the cursor. If it can be chosen, it is drawn as the destination.
var selected: LevelmillRunNode

var _cursor_input := _CursorInput.new()
var _parts: Control = PARTS.instantiate()
var _scroller: _Scroller = _parts.get_node("%Scroller")
var _chart: _Chart = _parts.get_node("%Chart")
var _overlay: _ChartOverlay = _parts.get_node("%Markers")
var _details: _Details = _parts.get_node("%Details")


func _init() -> void:
	focus_mode = FOCUS_ALL
	custom_minimum_size = Vector2(320, 200)
	_chart.style = _Style.new(self)
	_chart.gui_input.connect(_on_chart_input)
	add_child(_parts, false, INTERNAL_MODE_FRONT)


func _ready() -> void:
	_scroller.restyle()
	_begin()


func _notification(what: int) -> void:
	if what in [NOTIFICATION_THEME_CHANGED, NOTIFICATION_TRANSLATION_CHANGED]:
		_refresh()
	if what == NOTIFICATION_THEME_CHANGED and is_node_ready():
		_scroller.restyle()


func _process(delta: float) -> void:
	var action := _cursor_input.repeat(_RealTime.unscaled(delta), has_focus())
	if action:
		_step(action)


func _gui_input(event: InputEvent) -> void:
	if not selected:
		return
	var action := _CursorInput.action_of(event)
	if _CursorInput.is_accept(event):
		accept_event()
		_accept()
	# A direction that leads to no node is left to Godot, which moves the focus with it.
	elif action and (_cursor_input.is_held(action, event) or _step(action)):
		accept_event()
		if not _cursor_input.is_held(action, event):
			_cursor_input.hold(action)


## Shows [param map] from its start, and takes the focus. One that failed shows nothing.
func show_map(map: LevelmillRunMap) -> void:
	show_progress(LevelmillRunProgress.new(map))


## Shows a run that the game keeps elsewhere, and follows its changes.
func show_progress(run: LevelmillRunProgress) -> void:
	if progress.changed.is_connected(_on_progress_changed):
		progress.changed.disconnect(_on_progress_changed)
	progress = run
	progress.changed.connect(_on_progress_changed)
	if is_node_ready():
		_begin()


## Moves on to [param node], as a click does. Returns whether that was allowed.
func choose(node: LevelmillRunNode) -> bool:
	if not (can_travel and progress.choose(node)):
		return false
	_overlay.walk()
	node_chosen.emit(node)
	return true


## Puts the cursor on [param node], and describes it.
func select(node: LevelmillRunNode) -> void:
	if node != selected and node in progress.map.nodes:
		selected = node
		_refresh()
		node_selected.emit(node)


## Where the middle of [param node] is drawn, in this control's coordinates.
func get_node_position(node: LevelmillRunNode) -> Vector2:
	var to_view := get_global_transform().affine_inverse() * _chart.get_global_transform()
	return to_view * _chart.point_of(node)


func _begin() -> void:
	selected = null
	_chart.progress = progress if progress.current else null
	_scroller.fit()
	_refresh()
	if progress.current:
		_select_a_choice()
		if is_inside_tree() and focus_mode != FOCUS_NONE:
			grab_focus()


func _on_progress_changed() -> void:
	if is_node_ready():
		_select_a_choice()
		_scroller.follow(progress.current)


func _select_a_choice() -> void:
	var choices := progress.get_choices()
	selected = null
	select(choices[floori((choices.size() - 1) / 2.0)] if choices else progress.current)


## On a node that can't be chosen, the cursor comes back to those that can.
func _accept() -> void:
	if progress.can_choose(selected):
		choose(selected)
	else:
		_on_progress_changed()


func _step(action: StringName) -> bool:
	var node := _CursorInput.neighbour(selected, action, progress, _chart.layout.points)
	if node:
		select(node)
		_scroller.reveal(node)
	return node != null


func _on_chart_input(event: InputEvent) -> void:
	if event is not InputEventMouse or not _chart.layout:
		return
	var node := _chart.layout.node_at(event.position / _chart.zoom)
	_chart.mouse_default_cursor_shape = (
		CURSOR_POINTING_HAND if can_travel and progress.can_choose(node) else CURSOR_ARROW
	)
	if event is InputEventMouseMotion:
		if event.button_mask & MOUSE_BUTTON_MASK_LEFT:
			_scroller.drag(event.relative)
		elif node:
			select(node)
	# The map glides on after a click, so a double click's second half could hit another node.
	elif node and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		if not event.double_click:
			select(node)
			choose(node)


func _refresh() -> void:
	if not is_node_ready():
		return
	_chart.style.icons = icons
	_chart.selected = selected
	_chart.queue_redraw()
	_details.visible = shows_details and selected != null
	if selected:
		_details.describe(selected, progress, _chart.style)
