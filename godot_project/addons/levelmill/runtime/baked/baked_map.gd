extends LevelmillMap
## The map of a baked level. The autoload adds it, and it takes on the nodes that are there.
##
## It can show other levels too. Stairs that lead to the floor that was baked then bring that back.

const _BakedView := preload("baked_view.gd")
const _EditedLevel := preload("edited_level.gd")
const _Stash := preload("stash.gd")
const _StairsWatcher := preload("../play/stairs_watcher.gd")
const _Stored := preload("stored.gd")

const UP := "stairs.up"
const DOWN := "stairs.down"

var baked_level: LevelmillLevel

var _edited: _EditedLevel
var _stash: _Stash
var _is_entering := true
## The tile layers by their names in the level, and the painted rooms by their ids.
var _baked := {}


## Call it as [param root] enters the tree, before its children do.
static func adopt(root: Node2D, entered: Signal) -> void:
	if root.has_node("LevelmillMap"):
		return
	var edited := _EditedLevel.new(root)
	if edited.level.error:
		push_error("levelmill: " + edited.level.error.message)
		return
	var map := new()
	map.position = edited.grid.basis_xform(edited.origin)
	map.skin = _skin_for(edited)
	root.add_child(map)
	map._begin(edited, entered)


## Whether it shows another level, and [param ref] asks for the floor that was baked.
func leads_back(ref: LevelmillLevelRef) -> bool:
	if level == baked_level or not ref:
		return false
	# Stairs keep their request from level to level, so the way back differs only in its place.
	var place := {"floor": level.params.get("floor") if level else null, "storey": 0}
	var asked := _plain(ref.recipe, ref.seed, ref.params.merged(place))
	for key: String in place:
		place[key] = baked_level.params.get(key, place[key])
	for stairs: LevelmillObject in baked_level.objects.filter(_has_destination):
		var to: LevelmillLevelRef = stairs.data.to
		var way_back := _plain(to.recipe, to.seed, to.params.merged(place, true))
		if asked == way_back and way_back != _plain(to.recipe, to.seed, to.params.merged(place)):
			return true
	return ref == baked_level.ref


func get_node_of(record: LevelmillRecord) -> Node2D:
	var holder: Variant = _baked.get(record.id) if record is LevelmillPlacement else null
	if is_instance_valid(holder) and _loader.view is _BakedView:
		return holder.get_child(0) if holder.get_child_count() > 0 else holder
	return super(record)


func get_tile_layer(cell: Vector2i, layer: String) -> TileMapLayer:
	var redrawn := super(cell, layer)
	var title := layer.replace(".", " ").to_pascal_case()
	var baked: Variant = _baked.get(title)
	# Composed tiles, and those of a second dual grid, were baked into layers of their own.
	for other: Variant in _baked:
		var is_part: bool = (
			other is String and other.trim_suffix("Thin").rstrip("0123456789") == title
		)
		if (
			is_part
			and is_instance_valid(_baked[other])
			and _baked[other].get_cell_source_id(cell) >= 0
		):
			baked = _baked[other]
	if (redrawn and redrawn.get_cell_source_id(cell) >= 0) or _loader.view is not _BakedView:
		return redrawn
	return baked if is_instance_valid(baked) else null


## The skin is named and not referred to, so that the scene opens without it.
static func _skin_for(edited: _EditedLevel) -> LevelmillSkin:
	var path := edited.skin_path
	var own := load(path) as LevelmillSkin if path and ResourceLoader.exists(path) else null
	var chosen: LevelmillSkin = (own if own else LevelmillSkin.get_default()).duplicate()
	for setting in _EditedLevel.SKIN_SETTINGS:
		chosen.set(setting, edited.skin.get(setting))
	edited.skin_path = path if own else ""
	return chosen


func _begin(edited: _EditedLevel, entered: Signal) -> void:
	for node in edited.root.find_children("*", "Node2D", true, false):
		if node is TileMapLayer and node.has_meta(_Stored.TILES):
			_baked[str(node.name)] = node
		elif node.has_meta("piece") and node.name.begins_with("Placement"):
			_baked[node.name.to_int()] = node
	baked_level = edited.level
	_edited = edited
	_stash = _Stash.new(edited.root)
	add_to_group(_Stored.MAPS)
	_loader.make_view = _make_view.bind(_loader.make_view)
	_loader.show_level(baked_level)
	entered.emit(self)
	_is_entering = false
	if level == baked_level:
		_loader.view.adopt_things()
	else:
		_stash.take_now()  # before their `_ready`, which must follow their setup


func _make_view(usual: Callable) -> Node2D:
	if level != baked_level:
		return usual.call()
	var view := _BakedView.new()
	view.edited = _edited
	view.stash = _stash
	return view


func _prepare_view() -> void:
	if level != baked_level:
		for stairs: LevelmillObject in level.objects.filter(_has_destination):
			if leads_back(stairs.data.to):
				_correct_arrival(stairs)
	elif not _is_entering:
		_loader.view.adopt_things()


## The designer may have moved the opposite stairs, or made the level larger.
func _correct_arrival(stairs: LevelmillObject) -> void:
	var cell := baked_level.start
	var is_up := stairs.kind.begins_with(UP)
	var opposite := stairs.kind.replace(UP, DOWN) if is_up else stairs.kind.replace(DOWN, UP)
	for other in baked_level.objects:
		if other.kind == opposite and other.data.has("landing") and not other.removed:
			cell = baked_level.find_free_cell(LevelmillRecord.point_from(other.data.landing))
			break
	stairs.data.arrival = [cell.x, cell.y]


static func _has_destination(object: LevelmillObject) -> bool:
	return _StairsWatcher.is_stairs(object) and object.data.get("to") is LevelmillLevelRef


## Equal for equal requests, also if one has been through a game's JSON save.
static func _plain(recipe: String, level_seed: String, params: Dictionary) -> Array:
	return JSON.parse_string(JSON.stringify([recipe, level_seed, params]))
