extends LevelmillMap
## The map of one chunk of a world.

const _LevelView := preload("../map/level_view.gd")
const _Palette := preload("../skin/palette.gd")
const _Surroundings := preload("surroundings.gd")

var surroundings: _Surroundings

var _palette: _Palette


## All chunks share the prepared [param palette], and the warnings that were given.
func begin(chunk: LevelmillLevel, palette: _Palette, warned: Dictionary[String, bool]) -> void:
	_palette = palette
	skin = palette.skin
	_loader.make_view = _make_view
	_loader._warned = warned
	begin_showing(chunk)


## [param cells] is from this chunk's cells to the world's pixels. Painted rooms may bring a grid
## of their own, which is scaled to fit.
func place(cells: Transform2D) -> void:
	var own := _loader.get_grid()
	var is_same_grid := own.x == cells.x and own.y == cells.y
	transform = (
		Transform2D(0, cells.origin - own.origin) if is_same_grid else cells * own.affine_inverse()
	)
	reset_physics_interpolation()
	if _loader.view:
		_loader.view.navigation.check_server()


## Whether it still takes time out of each frame.
func is_building() -> bool:
	return _loader.view and _loader.view.phase < _LevelView._Phase.SETTLING


func note_change_beyond(cell: Vector2i) -> void:
	if _loader.view:
		_loader.view.note_change_beyond(cell)


## Goes at once, and frees itself over several frames.
func leave() -> void:
	clear_finished.connect(queue_free)
	_loader.clear_level()


func _make_view() -> _LevelView:
	var view := _LevelView.new()
	view.surroundings = surroundings
	view.palette = _palette
	return view
