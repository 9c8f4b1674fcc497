@tool
extends "../../skin/name_picker.gd"
## Chooses the models of one name in a 3D skin.

const _Entries := preload("entries.gd")
const _Kits := preload("kits.gd")
const _Thumbnails := preload("thumbnails.gd")

const NOT_3D := "The root of %s is no Node3D, so it can't stand in a 3D level."

var thumbnails: _Thumbnails

var _models := PackedStringArray()


func set_up(model: Node) -> void:
	super(model)
	for list: _ChoiceList in _get_lists():
		list.picked.connect(_pick.bind(list != %Items))
	%Nothing.pressed.connect(func() -> void: edits.map(skin, look_name, LevelmillLook3D.new()))


func open(edited: LevelmillSkin3D, chosen: String, beside: Control) -> void:
	skin = edited
	look_name = chosen
	%Title.text = look_name
	%Filter.text = ""
	_models = _Kits.list_models()
	var scenes := Array(_ProjectFiles.of_type(&"PackedScene")).filter(_Kits.is_a_scene)
	%Scenes.offer(_choices_of(scenes))
	(%Items if edited.mesh_library else %Models).show()
	_fill()
	for list: _ChoiceList in _get_lists():
		if list.is_anything_selected():
			list.show()
	_open_beside(beside)


func follow() -> void:
	var entry: Variant = _Edits.entry_for(skin, look_name)
	var values := _Entries.sources_of(entry).map(
		func(source: Variant) -> Variant:
			return source.resource_path if source is Resource else source
	)
	for list: _ChoiceList in _get_lists():
		list.mark(values)
	%Automatic.set_pressed_no_signal(entry == null)
	%Nothing.set_pressed_no_signal(entry != null and values.is_empty())
	%Fault.hide()


func _get_lists() -> Array[_ChoiceList]:
	return [%Items, %Models, %Scenes]


## Only those that are listed get a picture, since each must be loaded for it.
func _fill() -> void:
	var library: MeshLibrary = skin.mesh_library
	var items := Array(library.get_item_list()).map(library.get_item_name) if library else []
	var filter: String = %Filter.text.strip_edges()
	for list: _ChoiceList in [%Items, %Models]:
		var choices := _choices_of(items if list == %Items else Array(_models))
		var matching := choices.filter(
			func(choice: _Choices._Choice) -> bool:
				return not filter or choice.title.containsn(filter)
		)
		for choice: _Choices._Choice in matching.slice(0, _ChoiceList.MAX_FILES):
			choice.icon = thumbnails.get_picture(choice.value, library)
			choice.icon = choice.icon if choice.icon else get_theme_icon("MeshItem", "EditorIcons")
		list.offer(choices)
	super()


func _pick(values: Array, are_files: bool) -> void:
	var sources := values.map(
		func(value: String) -> Variant: return load(value) if are_files else value
	)
	for index in sources.size():
		var source: Variant = sources[index]
		if source == null or (source is PackedScene and not _has_root(source, &"Node3D")):
			_refuse((NOT_3D if source else "Godot can't load %s.") % values[index].get_file())
			return
	edits.map(skin, look_name, _Entries.with_sources(_Edits.entry_for(skin, look_name), sources))


## A file's name comes first, since a kit's folder may be long.
static func _choices_of(values: Array) -> Array[_Choices._Choice]:
	var found: Array[_Choices._Choice] = []
	for value: String in values:
		var folder := (
			value.get_base_dir().trim_prefix("res://") if value.begins_with("res://") else ""
		)
		var title := (
			"%s (%s)" % [value.get_file(), folder] if folder else value.trim_prefix("res://")
		)
		found.append(_Choices._Choice.new(value, title))
	return found
