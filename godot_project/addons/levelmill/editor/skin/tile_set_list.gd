@tool
extends OptionButton
## The project's TileSets, with the skin's own selected.

## [param address] is a path, and for a TileSet inside a scene also its node.
signal chosen(address: String)

const _ProjectFiles := preload("project_files.gd")

var _files := _ProjectFiles.new()
var _current: TileSet


func set_up(_studio: Node) -> void:
	item_selected.connect(func(place: int) -> void: chosen.emit(get_item_metadata(place)))
	get_popup().about_to_popup.connect(search)


func show_current(tile_set: TileSet) -> void:
	_current = tile_set
	var address := ""
	if tile_set:
		address = tile_set.resource_name if tile_set.is_built_in() else tile_set.resource_path
	select(-1)
	for place in item_count:
		if get_item_metadata(place) == address:
			select(place)
	if selected < 0:
		text = "Choose a TileSet..." if not tile_set else "Copy of " + address
		text = "The skin's own TileSet" if tile_set and not address else text
	tooltip_text = text if tile_set else "The TileSets of this project, and those in its scenes."


func search() -> void:
	clear()
	var addresses := _files.tile_sets()
	var titles := Array(addresses).map(_ProjectFiles.title_of)
	for place in addresses.size():
		var is_clear := titles.count(titles[place]) == 1
		_offer(
			titles[place] if is_clear else addresses[place].trim_prefix("res://"), addresses[place]
		)
	_offer("levelmill's own tiles", LevelmillSkin.get_default().tile_set.resource_path)
	show_current(_current)


func _offer(title: String, address: String) -> void:
	add_item(title)
	set_item_metadata(item_count - 1, address)
	set_item_tooltip(item_count - 1, address)
