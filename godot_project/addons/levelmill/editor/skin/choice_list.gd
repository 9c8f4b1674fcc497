@tool
extends ItemList
## One of the picker's lists.

## The values that are selected, with the one that was just clicked first.
signal picked(values: Array)

const _Choices := preload("choices.gd")

## Each file that is listed is asked for its preview, so the rest are left to the filter.
const MAX_FILES := 300

## What it says when it has nothing to list.
@export var when_empty := ""

var _choices: Array[_Choices._Choice] = []
var _is_announcing := false


func set_up(_model: Node) -> void:
	fixed_icon_size *= EditorInterface.get_editor_scale()
	item_selected.connect(_announce)
	multi_selected.connect(_on_multi_selected)


func offer(choices: Array[_Choices._Choice]) -> void:
	_choices = choices


func show_matching(filter: String) -> void:
	clear()
	for choice in _choices:
		if filter and not choice.title.containsn(filter):
			continue
		if not choice.icon and item_count == MAX_FILES:
			_add_remark("More: narrow the filter.")
			break
		var index := add_item("" if icon_mode == ICON_MODE_TOP else choice.title, choice.icon)
		set_item_metadata(index, choice.value)
		set_item_tooltip(index, choice.title)
		if not choice.icon:
			var previewer := EditorInterface.get_resource_previewer()
			previewer.queue_resource_preview(choice.value, self, "_on_preview", index)
	if item_count == 0:
		_add_remark("Nothing matches." if _choices else when_empty)


## Selects the entries with these values, and tells whether there is any.
func mark(values: Array) -> bool:
	deselect_all()
	for index in item_count:
		if get_item_metadata(index) in values:
			select(index, select_mode == SELECT_SINGLE)
	return is_anything_selected()


func _add_remark(message: String) -> void:
	set_item_disabled(add_item(message, null, false), true)


## A click with Shift reports each entry of its range, and those make one choice.
func _on_multi_selected(index: int, _is_selected: bool) -> void:
	if not _is_announcing:
		_is_announcing = true
		_announce.call_deferred(index)


func _announce(clicked: int) -> void:
	_is_announcing = false
	var values := []
	for index in get_selected_items():
		values.insert(0 if index == clicked else values.size(), get_item_metadata(index))
	picked.emit(values)


func _on_preview(path: String, preview: Texture2D, _small: Texture2D, index: int) -> void:
	if index < item_count and get_item_metadata(index) == path:
		set_item_icon(index, preview if preview else get_theme_icon("PackedScene", "EditorIcons"))
