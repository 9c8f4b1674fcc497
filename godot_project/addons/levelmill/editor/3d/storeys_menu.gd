@tool
extends MenuButton
## Hides the upper storeys of the 3D preview, to look into those below.

const _DockModel := preload("../dock/dock_model.gd")

var _model: _DockModel


func _init(model: _DockModel) -> void:
	_model = model
	name = "Storeys"
	text = "Storeys"
	tooltip_text = "Hide the upper storeys, to look into those below."
	flat = false
	theme_type_variation = &"FlatMenuButton"
	model.preview.view_changed.connect(_list)
	get_popup().index_pressed.connect(_choose)
	_list()


func _list() -> void:
	var numbers: Array = _model.preview.in_3d.map.storeys.keys() if _model.preview.in_3d.map else []
	numbers.reverse()
	visible = numbers.size() > 1
	get_popup().clear()
	for index in numbers.size():
		get_popup().add_radio_check_item("Up to storey %d" % numbers[index] if index else "All")
		var chosen := mini(_model.preview.in_3d.hidden_storeys, numbers.size() - 1)
		get_popup().set_item_checked(index, index == chosen)


func _choose(index: int) -> void:
	_model.preview.in_3d.hidden_storeys = index
	_list()
