@tool
@abstract
extends PopupPanel
## Chooses the look of one name. A click takes effect at once, so the viewport shows each try.

const _ChoiceList := preload("choice_list.gd")
const _Choices := preload("choices.gd")
const _Edits := preload("edits.gd")
const _ProjectFiles := preload("project_files.gd")

var edits: _Edits
var skin: Resource
var look_name := ""


func set_up(_model: Node) -> void:
	$Rows.custom_minimum_size *= EditorInterface.get_editor_scale()
	%Automatic.pressed.connect(func() -> void: edits.map(skin, look_name, null))
	%Done.pressed.connect(hide)
	%Filter.text_changed.connect(_fill.unbind(1))
	for list: _ChoiceList in _get_lists():
		list.item_activated.connect(hide.unbind(1))


## Shows what the skin now has.
@abstract func follow() -> void

@abstract func _get_lists() -> Array[_ChoiceList]


## On the side that has more room.
func _open_beside(beside: Control) -> void:
	var wanted := get_contents_minimum_size()
	var area := beside.get_global_rect()
	var is_on_the_right := area.get_center().x > beside.get_viewport_rect().size.x / 2
	var left := area.position.x - wanted.x if is_on_the_right else area.end.x
	popup_on_parent(Rect2(Vector2(left, area.position.y), wanted))


func _fill() -> void:
	for list: _ChoiceList in _get_lists():
		list.show_matching(%Filter.text.strip_edges())
	follow()


func _refuse(why: String) -> void:
	follow()
	%Fault.text = why
	%Fault.add_theme_color_override("font_color", get_theme_color("error_color", "Editor"))
	%Fault.show()


static func _has_root(scene: PackedScene, type: StringName) -> bool:
	var state := scene.get_state()
	var base := state.get_node_instance(0)
	return _has_root(base, type) if base else ClassDB.is_parent_class(state.get_node_type(0), type)
