@tool
extends HBoxContainer
## How the level is shown: the preview's switch, the overlays and the stage slider.

const _OverlayPainter := preload("../preview/overlay_painter.gd")
const _StoreysMenu := preload("../3d/storeys_menu.gd")
const _DockModel := preload("dock_model.gd")

var _model: _DockModel
## Made when the slider is first moved.
var _stages: Array[_Stage] = []
var _request: LevelmillRequest

@onready var _slider: HSlider = %Stage
@onready var _menu: PopupMenu = %Overlays.get_popup()


class _Stage:
	var title: String
	var level: LevelmillLevel


func set_up(model: _DockModel) -> void:
	_model = model
	model.level_made.connect(_forget_stages)
	model.preview.view_changed.connect(_show_switch)
	%ShowPreview.toggled.connect(_switch_preview)
	%Frame.pressed.connect(_switch_preview.bind(true))
	%Frame.pressed.connect(model.preview.frame, CONNECT_DEFERRED)
	_slider.value_changed.connect(func(_value: float) -> void: _show_stage())
	for overlay in _OverlayPainter.TITLES:
		_menu.add_check_item(_OverlayPainter.TITLES[overlay])
	_menu.hide_on_checkable_item_selection = false
	_menu.about_to_popup.connect(_show_overlays)
	_menu.index_pressed.connect(_switch_overlay)
	%Overlays.add_sibling(_StoreysMenu.new(model))
	_show_switch()


func _switch_preview(is_on: bool) -> void:
	_model.preview.visible = is_on
	if is_on:
		_model.show_viewport()


func _show_switch() -> void:
	var is_on := _model.preview.visible
	%Overlays.visible = not _model.is_3d
	%ShowPreview.set_pressed_no_signal(is_on)
	%ShowPreview.icon = get_theme_icon(
		"GuiVisibilityVisible" if is_on else "GuiVisibilityHidden", "EditorIcons"
	)


func _switch_overlay(index: int) -> void:
	var overlay: String = _OverlayPainter.TITLES.keys()[index]
	_model.overlays.switch(overlay, overlay not in _model.overlays.chosen)
	_show_overlays()


func _show_overlays() -> void:
	var painter: _OverlayPainter = _model.overlays.painter
	for index in _menu.item_count:
		var overlay: String = _OverlayPainter.TITLES.keys()[index]
		var is_absent := painter and not painter.has(overlay)
		_menu.set_item_checked(index, overlay in _model.overlays.chosen)
		_menu.set_item_text(
			index, _OverlayPainter.TITLES[overlay] + (" (none here)" if is_absent else "")
		)


func _forget_stages() -> void:
	if _request:
		_request.cancel()
	_request = null
	_stages = []
	_slider.editable = _model.level.size != Vector2i.ZERO
	_count_stages(maxi(_model.recipe.steps.size() + 1, 2))
	_slider.set_value_no_signal(_slider.max_value)
	_model.report("stages", null)


func _count_stages(count: int) -> void:
	var share := _slider.ratio
	_slider.set_block_signals(true)
	_slider.max_value = count - 1
	_slider.tick_count = count
	_slider.value = floorf(share * _slider.max_value)
	_slider.set_block_signals(false)


func _show_stage() -> void:
	if _stages.is_empty() and (_request or not await _make_stages()):
		return
	var index := roundi(_slider.value)
	var caption := "stage %d of %d, %s" % [index + 1, _stages.size(), _stages[index].title]
	_model.preview.show()
	if caption != _model.preview.stage_caption:
		_model.preview.show_level(_stages[index].level, caption)


func _make_stages() -> bool:
	var request := _model.levelmill.request("stages", _model.design.to_args(), _stages_from)
	_request = request
	var stages: Array[_Stage] = await request.wait()
	if request != _request:
		return false
	_request = null
	_stages = stages
	if stages:
		# A layout may have stages of its own, which only its run tells.
		_count_stages(stages.size())
	_model.report("stages", request.error)
	return not stages.is_empty()


static func _stages_from(wire: Dictionary, _failure: LevelmillError) -> Array[_Stage]:
	var stages: Array[_Stage] = []
	for each: Dictionary in wire.get("stages", []):
		stages.append(_Stage.new())
		stages[-1].title = each.name
		stages[-1].level = LevelmillLevel.from_reply(each.result, null)
	return stages
