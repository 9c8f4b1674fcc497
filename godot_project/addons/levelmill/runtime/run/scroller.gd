extends ScrollContainer
## Fits the chart to the room that it has, and glides to the nodes that matter.

const _Chart := preload("chart.gd")
const _ChartLayout := preload("chart_layout.gd")

const GLIDE_SECONDS := 0.25
const MAX_ZOOM := 6
## How far across the view a followed node comes to rest: more lies ahead than behind.
const RESTING_SHARE := 0.35

## 0 fits the height.
var zoom := 0

var _followed: LevelmillRunNode
var _glide: Tween
var _laid_out_for := []

@onready var _chart: _Chart = %Chart


func _ready() -> void:
	# Deferred, since a container misses a change in its child's size while it sorts.
	resized.connect(fit, CONNECT_DEFERRED)
	_chart.resized.connect(_lay_out)


func restyle() -> void:
	for bar: ScrollBar in [get_h_scroll_bar(), get_v_scroll_bar()]:
		bar.add_theme_stylebox_override("scroll", _chart.style.box("rail"))
		for state: String in ["grabber", "grabber_highlight", "grabber_pressed"]:
			bar.add_theme_stylebox_override(state, _chart.style.box("grabber"))


func fit() -> void:
	var min_size := Vector2.ZERO
	if _chart.progress:
		min_size = _ChartLayout.min_size(_chart.progress.map)
		var height := size.y - get_h_scroll_bar().get_combined_minimum_size().y
		_chart.zoom = zoom if zoom else clampi(floori(height / min_size.y), 1, MAX_ZOOM)
	_chart.custom_minimum_size = min_size * _chart.zoom
	_lay_out()


func follow(node: LevelmillRunNode, seconds := GLIDE_SECONDS) -> void:
	_followed = node
	if _glide:
		_glide.kill()
	var corner := _chart.point_of(node) - size * Vector2(RESTING_SHARE, 0.5)
	_glide = create_tween().set_parallel().set_ease(Tween.EASE_OUT).set_trans(Tween.TRANS_SINE)
	_glide.set_ignore_time_scale()
	_glide.tween_property(self, "scroll_horizontal", roundi(corner.x), seconds)
	_glide.tween_property(self, "scroll_vertical", roundi(corner.y), seconds)


## Follows [param node] only if it is out of sight or near an edge.
func reveal(node: LevelmillRunNode) -> void:
	var seen := Rect2(Vector2(scroll_horizontal, scroll_vertical), size)
	var margin := Vector2(_ChartLayout.STEP, _ChartLayout.RADIUS) * _chart.zoom
	if not seen.encloses(Rect2(_chart.point_of(node) - margin, margin * 2)):
		follow(node)


func drag(by: Vector2) -> void:
	if _glide:
		_glide.kill()
	scroll_horizontal -= roundi(by.x)
	scroll_vertical -= roundi(by.y)


func _lay_out() -> void:
	_chart.layout = null
	_chart.queue_redraw()
	if _chart.progress:
		var space := _chart.size.max(_chart.custom_minimum_size) / _chart.zoom
		_chart.layout = _ChartLayout.new(_chart.progress.map, space)
		# A longer description takes some height, which must not scroll the map from under the mouse.
		var facts := [_chart.progress, _chart.size.x, size.x]
		if facts != _laid_out_for:
			_laid_out_for = facts
			var is_ahead := _chart.progress.is_ahead(_followed)
			follow(_followed if is_ahead else _chart.progress.current, 0.0)
