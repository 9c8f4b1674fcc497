@tool
extends Timer
## Notices when the skin is edited in the Inspector, or its TileSet in the TileSet editor.

signal changed

var _skin: Resource
var _tile_set: TileSet
var _contents := 0
var _has_new_tiles := false


func set_up(_model: Node) -> void:
	timeout.connect(_poll)
	# A look tells nobody when it changes, but every edit goes through the history.
	var history := EditorInterface.get_editor_undo_redo()
	history.history_changed.connect(_wait)
	history.version_changed.connect(_wait)


## Takes the skin as it is now for unchanged.
func follow(skin: Resource) -> void:
	if _tile_set:
		_tile_set.changed.disconnect(_on_tiles_changed)
	_skin = skin
	_tile_set = skin.get("tile_set") if skin else null
	_contents = hash(_contents_of(skin))
	if _tile_set:
		_tile_set.changed.connect(_on_tiles_changed)


func _on_tiles_changed() -> void:
	_has_new_tiles = true
	_wait()


func _wait() -> void:
	if is_inside_tree():
		start()


func _poll() -> void:
	if _has_new_tiles or hash(_contents_of(_skin)) != _contents:
		_has_new_tiles = false
		follow(_skin)
		changed.emit()


func _contents_of(value: Variant) -> Variant:
	if value is Dictionary:
		return [value.keys(), _contents_of(value.values())]
	if value is Array:
		return value.map(_contents_of)
	var is_part := value is LevelmillLook or value is LevelmillFace or value is LevelmillLayerStyle
	if not (is_part or value is LevelmillLook3D or is_same(value, _skin)):
		return value
	var contents := []
	for property: Dictionary in value.get_property_list() if value else []:
		if property.usage & PROPERTY_USAGE_STORAGE and property.name != "fallback":
			contents.append(_contents_of(value.get(property.name)))
	return [contents, value.get("fallback") if value else null]
