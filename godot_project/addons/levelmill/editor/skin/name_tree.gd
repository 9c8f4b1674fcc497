@tool
extends Tree
## A row for each name, with how it is drawn.

signal name_chosen(look_name: String)

const _Names := preload("names.gd")
const _Status := preload("status.gd")

const ICON_WIDTH := 18
const COLORS: Dictionary[_Status._State, StringName] = {
	_Status._State.OWN: &"font_color",
	_Status._State.AUTOMATIC: &"font_readonly_color",
	_Status._State.UNMAPPED: &"warning_color",
	_Status._State.BROKEN: &"error_color",
}

var rows: Dictionary[String, TreeItem] = {}

var _listed := []


func set_up(_model: Node) -> void:
	item_activated.connect(_announce)
	item_mouse_selected.connect(func(_at: Vector2, _button: int) -> void: _announce())


## The rows stay while the names do, and with them the selection and the scrolling.
func show_names(names: _Names, statuses: Dictionary[String, _Status], only_faults: bool) -> void:
	var groups := [names.cells, names.entities, names.others]
	if groups != _listed:
		_listed = groups
		_list({"Cells": names.cells, "Things": names.entities, "Not in this level": names.others})
		_fold(statuses)
	for look_name in rows:
		var row := rows[look_name]
		var status := statuses[look_name]
		row.set_text(1, status.summary)
		row.set_icon(1, status.icon)
		row.set_custom_color(1, get_theme_color(COLORS[status.state], &"Editor"))
		row.set_tooltip_text(1, "%s\nClick to choose how it is drawn." % status.summary)
		row.visible = not only_faults
	for look_name in rows:
		var row := rows[look_name]
		while statuses[look_name].state >= _Status._State.UNMAPPED and row:
			row.visible = true
			row = row.get_parent()
		if statuses[look_name].state == _Status._State.BROKEN:
			rows[look_name].get_parent().uncollapse_tree()
	for heading in get_root().get_children():
		heading.visible = heading.get_children().any(
			func(row: TreeItem) -> bool: return row.visible
		)


func _list(groups: Dictionary[String, PackedStringArray]) -> void:
	clear()
	rows.clear()
	create_item()
	for title in groups:
		var heading := create_item(get_root())
		heading.set_text(0, title)
		heading.set_expand_right(0, true)
		heading.set_custom_font(0, get_theme_font(&"bold", &"EditorFonts"))
		heading.collapsed = title == groups.keys()[-1] and not rows.is_empty()
		for column in columns:
			heading.set_selectable(column, false)
		for look_name in groups[title]:
			var base := _Names.parent_of(look_name)
			var is_nested := base in groups[title]
			var row := create_item(rows[base] if is_nested else heading)
			row.set_text(0, look_name.trim_prefix(base) if is_nested else look_name)
			row.set_tooltip_text(0, look_name)
			row.set_metadata(0, look_name)
			row.set_icon_max_width(1, roundi(ICON_WIDTH * EditorInterface.get_editor_scale()))
			rows[look_name] = row


## `floor` does for all floors, so its kinds are folded away unless one has a look of its own.
func _fold(statuses: Dictionary[String, _Status]) -> void:
	for look_name in rows:
		rows[look_name].collapsed = true
	for look_name in rows:
		var base := _Names.parent_of(look_name)
		while statuses[look_name].state == _Status._State.OWN and base in rows:
			rows[base].collapsed = false
			base = _Names.parent_of(base)


func _announce() -> void:
	if get_selected() and get_selected().get_metadata(0):
		name_chosen.emit(get_selected().get_metadata(0))
