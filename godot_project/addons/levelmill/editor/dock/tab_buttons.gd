@tool
extends HFlowContainer
## Stands in for the dock's tab bar, which would widen the dock or hide tabs. Its buttons wrap.

const _DockModel := preload("dock_model.gd")


func set_up(_model: _DockModel) -> void:
	var tabs: TabContainer = %Tabs
	var group := ButtonGroup.new()
	for index in tabs.get_tab_count():
		var button := Button.new()
		button.text = tabs.get_tab_title(index)
		button.theme_type_variation = &"FlatButton"
		button.toggle_mode = true
		button.button_group = group
		button.button_pressed = index == tabs.current_tab
		button.pressed.connect(tabs.set_current_tab.bind(index))
		add_child(button)
	tabs.tab_changed.connect(_on_tab_changed)


func _on_tab_changed(index: int) -> void:
	(get_child(index) as Button).button_pressed = true
