extends RefCounted
## Finds the view's colours and pictures: in its own icons, the game's theme, or the default one.
## Overrides and type variations are seen only by a look-up with no type, so that comes first.

const TYPE := &"LevelmillRunView"
const DEFAULTS := preload("default_theme.tres")

var icons: Dictionary[String, Texture2D] = {}

var _view: Control


func _init(view: Control) -> void:
	_view = view


func color(item: String) -> Color:
	if _view.has_theme_color(item):
		return _view.get_theme_color(item)
	if _view.has_theme_color(item, TYPE):
		return _view.get_theme_color(item, TYPE)
	return DEFAULTS.get_color(item, TYPE)


func box(item: String) -> StyleBox:
	if _view.has_theme_stylebox(item):
		return _view.get_theme_stylebox(item)
	if _view.has_theme_stylebox(item, TYPE):
		return _view.get_theme_stylebox(item, TYPE)
	return DEFAULTS.get_stylebox(item, TYPE)


## The first of [param items] that the game has, or else the first that the default theme has.
## So a game's plain "combat" is never mixed with the default pictures of factions.
func picture(...items: Array) -> Texture2D:
	for item: String in items:
		if icons.get(item):
			return icons[item]
		if _view.has_theme_icon(item):
			return _view.get_theme_icon(item)
		if _view.has_theme_icon(item, TYPE):
			return _view.get_theme_icon(item, TYPE)
	for item: String in items:
		if DEFAULTS.has_icon(item, TYPE):
			return DEFAULTS.get_icon(item, TYPE)
	return null


func icon_of(node: LevelmillRunNode) -> Texture2D:
	return picture("%s_%s" % [node.kind, node.faction + node.event], node.kind)


## Draws on whole pixels, and shrinks a picture that is larger than [param max_side].
static func stamp(
	on: CanvasItem, texture: Texture2D, center: Vector2, max_side: float, tint := Color.WHITE
) -> void:
	var size := texture.get_size()
	size *= minf(1.0, max_side / maxf(size.x, size.y))
	on.draw_texture_rect(texture, Rect2((center - size / 2).floor(), size), false, tint)
