@tool
extends RichTextLabel
## Errors and warnings, each error with a link to its file and line.

const _FileOpener := preload("file_opener.gd")
const _DockModel := preload("dock_model.gd")

## It grows with its text up to this height, and then scrolls.
const MAX_HEIGHT := 160

var _model: _DockModel


func set_up(model: _DockModel) -> void:
	_model = model
	model.problems_changed.connect(_write)
	meta_clicked.connect(func(location: Array) -> void: _FileOpener.open(location[0], location[1]))
	resized.connect(_fit, CONNECT_DEFERRED)
	_write()


func _write() -> void:
	clear()
	var said := PackedStringArray()
	for error: LevelmillError in _model.problems.values():
		if error.message not in said:
			said.append(error.message)
			_add_error(error)
	for lines: PackedStringArray in _model.notes.values():
		for line in lines:
			_begin_entry("StatusWarning")
			_add_message(line, "warning_color")
	visible = get_parsed_text() != ""
	_fit.call_deferred()


func _begin_entry(icon: String) -> void:
	if get_parsed_text():
		newline()
	add_image(get_theme_icon(icon, "EditorIcons"))
	add_text(" ")


## The location comes first, as a link, and so is taken off the front of the message.
func _add_error(error: LevelmillError) -> void:
	var message := error.message.trim_suffix(error.traceback).strip_edges()
	_begin_entry("StatusError")
	if error.file:
		var is_table := error.file.get_extension().to_lower() in ["csv", "tsv", "xlsx"]
		var location := error.file.get_file()
		location += ", %s %d" % ["row" if is_table else "line", error.line] if error.line else ""
		push_meta([error.file, error.line], META_UNDERLINE_ALWAYS, error.file)
		add_text(location)
		pop()
		newline()
		var named_at := message.find(location + ": ")
		if named_at >= 0 and error.file.ends_with(message.left(named_at) + error.file.get_file()):
			message = message.substr(named_at + location.length() + 2)
	_add_message(message, "error_color")
	if error.traceback:
		newline()
		push_font(
			get_theme_font("source", "EditorFonts"), roundi(12 * EditorInterface.get_editor_scale())
		)
		_add_message(
			error.traceback.replace(ProjectSettings.globalize_path("res://"), "").dedent(),
			"font_color"
		)
		pop()


## Never as BBCode: a message quotes the designer's own text.
func _add_message(message: String, color: String) -> void:
	push_color(get_theme_color(color, "Editor"))
	add_text(message)
	pop()


func _fit() -> void:
	var wanted := get_content_height() + get_theme_stylebox("normal").get_minimum_size().y
	custom_minimum_size.y = minf(wanted, MAX_HEIGHT * EditorInterface.get_editor_scale())
