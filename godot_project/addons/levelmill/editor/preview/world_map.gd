extends "editor_map.gd"
## A chunk of a world in the editor. The chunks around it are its children.

const _CellGeometry := preload("../../runtime/map/cell_geometry.gd")
const _ChunkStore := preload("../../runtime/world/chunk_store.gd")
const _EditorMap := preload("editor_map.gd")
const _Streamer := preload("../../runtime/world/streamer.gd")

## The cells that are shown each way from the chunk, and at most so many chunks.
const REACH := 64.0
const MAX_RADIUS := 4
const MSEC_A_FRAME := 100

var _service: Node
var _store: _ChunkStore
var _center: Vector2i
var _chunks: Array[Vector2i] = []
var _undrawn: Array[Vector2i] = []
var _palette: _LevelView._Palette
var _contexts := {}


func _process(delta: float) -> void:
	while _store.advance(_service, _chunks):
		pass
	if not _store.levels.has_all(_chunks):
		return
	var deadline := Time.get_ticks_msec() + MSEC_A_FRAME
	while _undrawn and not error and Time.get_ticks_msec() < deadline:
		_draw_chunk(_undrawn.pop_front())
	if error or _undrawn.is_empty():
		super(delta)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _store:
		_store.close()


static func is_a_chunk(shown: LevelmillLevel) -> bool:
	var side: Variant = shown.params.get("chunk_size")
	var chunk: Variant = shown.params.get("chunk")
	return side is int and side > 0 and chunk is Array and chunk.size() == 2


## In place of [method begin]. [param ref] asks for the chunk, and [param service] for the others.
func begin_world(
	shown: LevelmillLevel, chosen: LevelmillSkin, ref: LevelmillLevelRef, service: Node
) -> void:
	_take_skin(chosen)
	_service = service
	ref.params = ref.params.merged({"chunk_size": shown.params.chunk_size}, true)
	_store = _ChunkStore.new(ref)
	_center = LevelmillRecord.point_from(shown.params.chunk)
	if shown.size == Vector2i.ONE * _store.side:  # or else the store names the fault
		_store.add(_center, shown)
	var radius := mini(ceili(REACH / _store.side), MAX_RADIUS)
	_chunks = _CellGeometry.cells_in(Rect2i(_center, Vector2i.ONE).grow(radius))
	_undrawn = _chunks.duplicate()
	_undrawn.erase(_center)
	_undrawn.push_front(_center)


func get_around() -> Array:
	return _chunks.map(_store.get_level).filter(is_instance_valid)


func get_world_rect() -> Rect2:
	var chunks := Rect2i(_chunks[0] - _center, _chunks[-1] - _chunks[0] + Vector2i.ONE)
	return get_cell_transform() * Rect2(_store.cells_of(chunks))


func _draw_chunk(chunk: Vector2i) -> void:
	var shown := _store.levels[chunk]
	if shown.error and chunk == _center:
		error = shown.error
	elif shown.error:
		skin.warn_once("Chunk %s: %s" % [chunk, shown.error.message], shown.error.message)
	elif chunk == _center:
		_palette = _LevelView._Palette.new(skin)
		if not _palette.reader.fault:
			_palette.prepare()
			_palette.is_shared = true
		_loader.make_view = _make_view.bind(chunk)
		show_level_now(shown)
	else:
		var map := _EditorMap.new()
		map._loader.make_view = _make_view.bind(chunk)
		add_child(map)
		map.draw_now(shown, skin)
		error = map.error
		var cells := view.grid.translated_local((chunk - _center) * _store.side)
		map.transform = cells * map._loader.get_grid().affine_inverse()
		spots.merge(map.spots)
		_MissingTiles.merge(view.missing_patterns, map.get_missing_patterns())


func _make_view(chunk: Vector2i) -> _LevelView:
	var made := _LevelView.new()
	var cells := _store.cells_of(Rect2i(chunk, Vector2i.ONE))
	made.surroundings = _store.join(cells, mini(_Streamer.MARGIN, _store.side))
	made.surroundings.contexts = _contexts
	made.palette = _palette
	return made
