extends "lifecycle.gd"
## The lifecycle of a [LevelmillMap].

const _LevelView := preload("level_view.gd")
const _StreamedView := preload("streamed/view.gd")
const _TileSetReader := preload("../skin/tile_set_reader.gd")

const TILES_INTRUDE := (
	"%s is as wide as the level's passages, but some tiles' collision reaches into walkable cells, "
	+ "so it may get stuck. Make either smaller, or set the skin's collision to Level."
)

var view: _LevelView:
	get:
		return _view
## Makes the view of the next level. A baked level's map sets it.
var make_view: Callable = _new_view

var _last_palette: _LevelView._Palette
## Held, or it would be read from disk again for each level.
var _default_skin: LevelmillSkin
var _is_at_once := false


func show_level(new_level: LevelmillLevel) -> _Request:
	_is_at_once = false
	return super(new_level)


func show_level_now(new_level: LevelmillLevel) -> LevelmillError:
	_is_at_once = true
	return super(new_level)


## From cells to the map's own pixels. It is known as soon as there is a skin.
func get_grid() -> Transform2D:
	return view.grid if view else _TileSetReader.new(_skin().tile_set).grid


func _skin() -> LevelmillSkin:
	if not (map.skin or _default_skin):
		_default_skin = LevelmillSkin.get_default()
	return map.skin if map.skin else _default_skin


## A game reads its own TileMapLayers without asking the map, so those must be whole.
func _new_view() -> _LevelView:
	var is_huge: bool = level.size.x * level.size.y > map.stream_above ** 2
	var is_streamed: bool = is_huge and not (_is_at_once or map.tile_layers)
	return _StreamedView.new() if is_streamed else _LevelView.new()


func _begin_view() -> void:
	_view = make_view.call()
	view.begin(map, level, _skin(), _last_palette)
	map.y_sort_enabled = map.y_sort_enabled or view.y_sort_enabled


func _is_view_ready() -> bool:
	return view.phase == _LevelView._Phase.READY


func _check_size(body: Node, who: String) -> void:
	super(body, who)
	if view.side_view and view.side_view.find_misfit(body, who):
		_warn_once(view.side_view.find_misfit(body, who), who)
	var is_tight: bool = map._width_of(body) > level.player_width - _PathGrid.MARGIN
	if is_tight and view.trimmer and view.trimmer.intruding_layers & body.collision_mask:
		_warn_once(TILES_INTRUDE % who)


func _retire() -> void:
	if view and view.phase != _LevelView._Phase.READING:
		_last_palette = view.palette
	super()
