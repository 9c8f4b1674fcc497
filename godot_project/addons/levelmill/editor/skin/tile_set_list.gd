@tool
extends OptionButton
## The project's TileSets, with the skin's own selected.

## [param address] is a path, and for a TileSet inside a scene also its node.
signal chosen(address: String)

const _ProjectFiles := preload("project_files.gd")

var _files := _ProjectFiles.new()
var _current: TileSet


func set_up(_model: Node) -> void:
	item_selected.connect(func(index: int) -> void: chosen.emit(get_item_metadata(index)))
	get_popup().about_to_popup.connect(search)


func show_current(tile_set: TileSet) -> void:
	_current = tile_set
	var address := ""
	if tile_set:
		address = tile_set.resource_name if tile_set.is_built_in() else tile_set.resource_path
	select(-1)
	for index in item_count:
		if get_item_metadata(index) == address:
			select(index)
	if selected < 0:
		text = "Choose a TileSet..." if not tile_set else "Copy of " + address
		text = "The skin's own TileSet" if tile_set and not address else text
	tooltip_text = text if tile_set else "The TileSets of this project, and those in its scenes."


func search() -> void:
	clear()
	var addresses := _files.tile_sets()
	var titles := Array(addresses).map(_ProjectFiles.title_of)
	for index in addresses.size():
		var is_clear := titles.count(titles[index]) == 1
		_offer(
			titles[index] if is_clear else addresses[index].trim_prefix("res://"), addresses[index]
		)
	_offer("levelmill's own tiles", LevelmillSkin.get_default().tile_set.resource_path)
	show_current(_current)


func _offer(title: String, address: String) -> void:
	add_item(title)
	set_item_metadata(item_count - 1, address)
	set_item_tooltip(item_count - 1, address)
