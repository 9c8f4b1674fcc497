extends Control
## Draws the map: paper, scenery, acts, roads and nodes.

const _ChartLayout := preload("chart_layout.gd")
const _Style := preload("style.gd")

const PLATE_SIDE := 30
const ICON_SIDE := 18
const SCENERY_SIDE := 24
const SCENERIES := 3
const DOT_GAP := 5.0

var style: _Style
var progress: LevelmillRunProgress
var selected: LevelmillRunNode
var layout: _ChartLayout
var zoom := 1


func _draw() -> void:
	if not layout:
		return
	draw_set_transform(Vector2.ZERO, 0.0, Vector2.ONE * zoom)
	draw_style_box(style.box("paper"), Rect2(Vector2.ZERO, (size / zoom).ceil()))
	_draw_scenery()
	for border in layout.borders.slice(1):
		var foot := Vector2(border, size.y / zoom - 4)
		draw_dashed_line(Vector2(border, 4), foot, style.color("border"), 2.0, 4.0, false)
	for node in progress.map.nodes:
		for id in node.next:
			_draw_road(node, progress.map.nodes[id])
	for node in progress.map.nodes:
		_draw_node(node)


## The middle of a node, in this control's own pixels.
func point_of(node: LevelmillRunNode) -> Vector2:
	return layout.points[node.id] * zoom


## The name of the theme colour that the edge between two nodes has.
func road_state(from: LevelmillRunNode, to: LevelmillRunNode) -> String:
	if from in progress.route and to in progress.route:
		return "edge_travelled"
	if from == progress.current:
		return "edge_destination" if to == selected else "edge_next"
	return "edge" if progress.is_ahead(from) else "edge_missed"


func _draw_scenery() -> void:
	var strips: Array[Texture2D] = []
	for act in layout.borders.size():
		strips.append(style.picture("scenery_%d" % (act + 1), "scenery_%d" % (act % SCENERIES + 1)))
	var tint := style.color("scenery")
	var side := Vector2.ONE * SCENERY_SIDE
	for each in layout.scenery:
		var strip := strips[layout.act_at(each.x)]
		var height := strip.get_height()
		var frame := each.z % maxi(1, floori(strip.get_width() / float(height)))
		var rect := Rect2(Vector2(each.x, each.y) - side / 2, side)
		draw_texture_rect_region(strip, rect, Rect2(frame * height, 0, height, height), tint)


func _draw_road(from: LevelmillRunNode, to: LevelmillRunNode) -> void:
	var state := road_state(from, to)
	var color := style.color(state)
	var begin := layout.points[from.id]
	var end := layout.points[to.id]
	# Travelled roads and the one to the destination differ in shape too, not by colour alone.
	if state in ["edge_travelled", "edge_destination"]:
		draw_line(begin, end, color, 3.0)
		return
	var side := Vector2.ONE * (3 if state == "edge_next" else 2)
	var dots := maxi(1, roundi(begin.distance_to(end) / DOT_GAP))
	for dot in range(2, dots - 1):
		draw_rect(Rect2((begin.lerp(end, dot / float(dots)) - side / 2).round(), side), color)


func _draw_node(node: LevelmillRunNode) -> void:
	var point := layout.points[node.id]
	if node.kind == "end":
		_Style.stamp(self, style.icon_of(node), point - Vector2(0, 4), PLATE_SIDE + 16)
		return
	var plate := "plate"
	var tint := Color.WHITE
	if node in progress.route:
		plate = "plate_visited"
	elif progress.can_choose(node):
		plate = "plate_next"
	elif not progress.is_ahead(node):
		tint = style.color("node_missed")
	_Style.stamp(self, style.picture(plate), point, PLATE_SIDE, tint)
	_Style.stamp(self, style.icon_of(node), point, ICON_SIDE, tint)
