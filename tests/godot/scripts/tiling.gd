extends "map_case.gd"
## Draws as a LevelmillMap does, and writes the outcome as msgpack for Python to compare.

const BrushMaker := preload("res://addons/levelmill/runtime/skin/brush_maker.gd")
const Packer := preload("res://addons/levelmill/runtime/msgpack/packer.gd")
const Palette := preload("res://addons/levelmill/runtime/skin/palette.gd")
const LayerStack := preload("res://addons/levelmill/runtime/map/layer_stack.gd")
const AutotileJob := preload("res://addons/levelmill/runtime/map/autotile_job.gd")
const Unpacker := preload("res://addons/levelmill/runtime/msgpack/unpacker.gd")


func draw_all() -> void:
	await _python_draws_a_large_level_unless_it_is_gone()
	var trials: Array = Unpacker.new().unpack(FileAccess.get_file_as_bytes(given.trials))
	for trial: Dictionary in trials:
		trial.sheet.size = LevelmillRecord.point_from(trial.sheet.size)
		trial.sheet.origin = LevelmillRecord.point_from(trial.sheet.get("origin", [0, 0]))
	var palette := Palette.new(LevelmillSkin.get_default())
	palette.prepare()
	for path: String in given.levels:
		var skin_layers := LayerStack.new()
		skin_layers.begin(LevelmillLevel.load_file(path), palette)
		skin_layers.plan()
		for sheet: Node in skin_layers.by_name.values():
			var described: Dictionary = sheet.describe()
			var source: RefCounted = described.get("source")
			trials.append({"sheet": source.describe() if source else described})
		skin_layers.free()
	for trial: Dictionary in trials:
		var maker := BrushMaker.new(trial.skin) if trial.has("skin") else null
		trial.fault = "\n".join(maker.faults) if maker else palette.fault
		if not trial.fault:
			_tile(trial, maker.brushes if maker else palette.brushes)
	var outcome := {"trials": trials, "default_skin": palette.packed}
	FileAccess.open(given.trials, FileAccess.WRITE).store_buffer(Packer.new().pack(outcome))


## With no thread and no time to spare, each frame draws just one chunk.
func _tile(trial: Dictionary, brushes: Array[Palette._Brush]) -> void:
	var job := AutotileJob.new()
	job.uses_a_thread = false
	job.begin([trial.sheet], brushes)
	var frames := 1
	while not job.advance(0):
		frames += 1
	var tiles: Vector2i = trial.sheet.size + Vector2i.ONE * int(trial.sheet.dual_grid)
	var skipped := Vector2(trial.sheet.origin).posmod(trial.sheet.chunk)
	var chunks := Vector2i(((skipped + Vector2(tiles)) / trial.sheet.chunk).ceil())
	same(frames, chunks.x * chunks.y, "frames")
	trial.fault = job.fault
	trial.drawing = job.drawings[0]


func _python_draws_a_large_level_unless_it_is_gone() -> void:
	var level := await Levelmill.generate("cave", 1, {"width": 70, "height": 66})
	var drawn := []
	for way: String in ["Python", "Python, which is stopped meanwhile", "no Python"]:
		map.show_level(level)
		var view: Node = map._loader.view
		while view.phase == view._Phase.READING:
			await get_tree().process_frame
		var requests: Array[LevelmillRequest] = view._autotiling._requests.duplicate()
		if way != "Python":
			Levelmill.stop()
		await map.level_ready
		var answered := requests.filter(func(each: LevelmillRequest) -> bool: return not each.error)
		check(way.begins_with("Python") == (requests.size() > 0), way + " is asked")
		check(way != "Python" or answered == requests, "Python answers")
		drawn.append(all_cells().map(tile_at.bind("ground")).hash())
	same(drawn, [drawn[0], drawn[0], drawn[0]])
