@tool
extends RichTextLabel
## Errors and warnings, each error with a link to its file and line.

const _Files := preload("files.gd")
const _DockModel := preload("dock_model.gd")

## It grows with its text up to this height, and then scrolls.
const MOST_HEIGHT := 160

var _studio: _DockModel


func set_up(studio: _DockModel) -> void:
	_studio = studio
	studio.problems_changed.connect(_write)
	meta_clicked.connect(func(place: Array) -> void: _Files.open(place[0], place[1]))
	resized.connect(_fit, CONNECT_DEFERRED)
	_write()


func _write() -> void:
	clear()
	var said := PackedStringArray()
	for error: LevelmillError in _studio.problems.values():
		if error.message not in said:
			said.append(error.message)
			_add_error(error)
	for lines: PackedStringArray in _studio.notes.values():
		for line in lines:
			_begin_entry("StatusWarning")
			_add_words(line, "warning_color")
	visible = get_parsed_text() != ""
	_fit.call_deferred()


func _begin_entry(icon: String) -> void:
	if get_parsed_text():
		newline()
	add_image(get_theme_icon(icon, "EditorIcons"))
	add_text(" ")


## The place comes first, as a link, and so is taken off the front of the message.
func _add_error(error: LevelmillError) -> void:
	var words := error.message.trim_suffix(error.traceback).strip_edges()
	_begin_entry("StatusError")
	if error.file:
		var is_table := error.file.get_extension().to_lower() in ["csv", "tsv", "xlsx"]
		var place := error.file.get_file()
		place += ", %s %d" % ["row" if is_table else "line", error.line] if error.line else ""
		push_meta([error.file, error.line], META_UNDERLINE_ALWAYS, error.file)
		add_text(place)
		pop()
		newline()
		var named_at := words.find(place + ": ")
		if named_at >= 0 and error.file.ends_with(words.left(named_at) + error.file.get_file()):
			words = words.substr(named_at + place.length() + 2)
	_add_words(words, "error_color")
	if error.traceback:
		newline()
		push_font(
			get_theme_font("source", "EditorFonts"), roundi(12 * EditorInterface.get_editor_scale())
		)
		_add_words(
			error.traceback.replace(ProjectSettings.globalize_path("res://"), "").dedent(),
			"font_color"
		)
		pop()


## Never as BBCode: a message quotes the designer's own text.
func _add_words(words: String, color: String) -> void:
	push_color(get_theme_color(color, "Editor"))
	add_text(words)
	pop()


func _fit() -> void:
	var wanted := get_content_height() + get_theme_stylebox("normal").get_minimum_size().y
	custom_minimum_size.y = minf(wanted, MOST_HEIGHT * EditorInterface.get_editor_scale())
