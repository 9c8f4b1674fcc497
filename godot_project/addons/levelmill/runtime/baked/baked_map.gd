extends LevelmillMap
## The map of a baked level. The autoload adds it, and it takes on the nodes that are there.

const _BakedView := preload("baked_view.gd")
const _EditedLevel := preload("edited_level.gd")
const _Stored := preload("stored.gd")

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


func get_node_of(record: LevelmillRecord) -> Node2D:
	var holder: Variant = _baked.get(record.id) if record is LevelmillPlacement else null
	if is_instance_valid(holder) and _loader.view is _BakedView:
		return holder.get_child(0) if holder.get_child_count() > 0 else holder
	return super(record)


func get_tile_layer(cell: Vector2i, layer: String) -> TileMapLayer:
	var redrawn := super(cell, layer)
	var baked: Variant = _baked.get(layer.replace(".", " ").to_pascal_case())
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
	var view := _BakedView.new()
	view.edited = edited
	var usual := _loader.make_view
	_loader.make_view = func() -> Node2D: return view
	_loader.show_level(edited.level)
	_loader.make_view = usual
	entered.emit(self)
	if _loader.view == view:
		view.adopt_things()
