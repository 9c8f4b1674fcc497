extends "../map/lifecycle.gd"
## The lifecycle of a [LevelmillMap3D].

const _BlockOut := preload("block_out/block_out.gd")
const _BuildingView := preload("building_view.gd")
const _RoomsView := preload("rooms/rooms_view.gd")

var view: _BuildingView:
	get:
		return _view

var _no_skin := LevelmillSkin3D.new()
## Kept from level to level, with the meshes that it has built.
var _block_out: _BlockOut
## The storeys that the last view asked for itself.
var _fetched: Array[LevelmillLevel] = []


## It is known as soon as there is a skin.
func get_cell_size() -> float:
	return view.skin.cell_size if view else _skin().cell_size


func _skin() -> LevelmillSkin3D:
	return map.skin if map.skin else _no_skin


func _begin_view() -> void:
	var skin := _RoomsView.fit_skin(_skin(), level)
	if not _block_out or [_block_out.cell, _block_out.height] != [skin.cell_size, skin.wall_height]:
		_block_out = _BlockOut.new(skin)
	for storey in _fetched:
		if storey != level:
			map.memory.put_away(storey)
	_view = _BuildingView.new()
	view.begin(map, level, skin, _block_out)
	_fetched = view.fetched


func _is_view_ready() -> bool:
	return view.phase == _BuildingView._Phase.READY
