extends Control
## Draws what moves over the chart: the acts' headings, the cursor and the traveller.

const _RealTime := preload("../play/real_time.gd")
const _Chart := preload("chart.gd")
const _Style := preload("style.gd")

const WALK_SECONDS := 0.35
const BEAT_MSEC := 450
const HEADING_INSET := Vector2(10, 8)
const TRAVELLER_LIFT := Vector2(0, 15)

var _walk_left := 0.0

@onready var _chart: _Chart = get_parent()


func _process(delta: float) -> void:
	_walk_left = maxf(0.0, _walk_left - _RealTime.unscaled(delta) / WALK_SECONDS)
	if is_visible_in_tree():
		queue_redraw()


func _draw() -> void:
	if not _chart.layout:
		return
	_draw_headings()
	draw_set_transform(Vector2.ZERO, 0.0, Vector2.ONE * _chart.zoom)
	var points := _chart.layout.points
	var route := _chart.progress.route
	var beat := floori(Time.get_ticks_msec() / float(BEAT_MSEC)) % 2
	if _chart.selected and _chart.selected != route[-1]:
		_Style.stamp(self, _chart.style.picture("cursor"), points[_chart.selected.id], 36)
	var behind := route[maxi(0, route.size() - 2)]
	var point := points[route[-1].id].lerp(points[behind.id], _walk_left) - TRAVELLER_LIFT
	_Style.stamp(self, _chart.style.picture("traveller"), point - Vector2(0, beat), 24)


## Lets the traveller come from the node before.
func walk() -> void:
	_walk_left = 1.0


## A heading stays in sight for as long as its act does.
func _draw_headings() -> void:
	var font := get_theme_font("font", "Label")
	var font_size := get_theme_font_size("font_size", "Label")
	var banner := _chart.style.box("banner")
	var ink := _chart.style.color("heading")
	var inset := HEADING_INSET * _chart.zoom
	var borders := _chart.layout.borders
	for act in borders.size():
		var title := _chart.progress.map.get_text("run.ui.act").format({"number": act + 1})
		var extent := font.get_string_size(title, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size)
		extent += banner.get_minimum_size()
		var right := borders[act + 1] * _chart.zoom if act + 1 < borders.size() else size.x
		var left := maxf(borders[act] * _chart.zoom, -_chart.position.x)
		var corner := Vector2(minf(left, right - extent.x - 2 * inset.x), 0) + inset
		draw_style_box(banner, Rect2(corner, extent))
		var base := corner + banner.get_offset() + Vector2(0, font.get_ascent(font_size))
		draw_string(font, base, title, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, ink)
