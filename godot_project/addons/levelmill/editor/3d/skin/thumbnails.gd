@tool
extends SubViewport
## Draws a picture of each model, one in a frame. The editor has none for imported scenes.

const _Model := preload("../../../runtime/map3d/skin/model.gd")

const SIDE := 96
const VIEW_FROM := Vector3(0.6, 0.7, 1.0)

## By a file's path, or the instance id of a mesh or a scene that has no file.
var _pictures: Dictionary[Variant, ImageTexture] = {}
## Each is a path or a resource, and its picture.
var _waiting: Array[Array] = []
var _drawn: ImageTexture
var _holder: Node3D
var _camera: Camera3D


func set_up(_model: Node) -> void:
	size = Vector2i.ONE * SIDE
	own_world_3d = true
	transparent_bg = true
	render_target_update_mode = UPDATE_DISABLED
	_holder = Node3D.new()
	_camera = Camera3D.new()
	_camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	_camera.environment = Environment.new()
	_camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_camera.environment.ambient_light_color = Color.GRAY
	var sun := DirectionalLight3D.new()
	sun.basis = Basis.looking_at(Vector3(-0.2, -1.0, -0.7))
	for node: Node in [_holder, _camera, sun]:
		add_child(node)
	RenderingServer.frame_post_draw.connect(_take_picture)
	EditorInterface.get_resource_filesystem().resources_reimported.connect(_forget)


func _process(_delta: float) -> void:
	if _waiting and not _drawn:
		var next: Array = _waiting.pop_front()
		_drawn = next[1] if _pose(load(next[0]) if next[0] is String else next[0]) else null


## [param source] is a resource, a file's path, or an item's name. The picture is clear at first.
func get_picture(source: Variant, library: MeshLibrary) -> Texture2D:
	if source is String and not source.begins_with("res://"):
		var item := library.find_item_by_name(source) if library else -1
		source = library.get_item_mesh(item) if item >= 0 else null
	if source is not String and source is not Resource:
		return null
	var key: Variant = source
	if source is Resource:
		key = source.get_instance_id() if source.is_built_in() else source.resource_path
	if not _pictures.has(key):
		var blank := Image.create_empty(SIDE, SIDE, false, Image.FORMAT_RGBA8)
		_pictures[key] = ImageTexture.create_from_image(blank)
		_waiting.append([source, _pictures[key]])
	return _pictures[key]


## Only meshes are shown, so none of a scene's scripts enters the tree.
func _pose(source: Resource) -> bool:
	var model := _Model.new(null)
	if source is Mesh:
		model.add_mesh(source)
	elif source is PackedScene:
		model.add_scene(source)
	if model.parts.is_empty():
		return false
	model.scene = null
	_holder.add_child(model.make_node())
	_camera.size = maxf(model.bounds.size.length(), 0.01)
	_camera.far = _camera.size * 2 + 2
	var middle := model.bounds.get_center()
	_camera.look_at_from_position(middle + VIEW_FROM.normalized() * (_camera.size + 1), middle)
	render_target_update_mode = UPDATE_ONCE
	return true


func _take_picture() -> void:
	if _drawn:
		_drawn.set_image(get_texture().get_image())
		_drawn = null
		_holder.get_child(0).free()


func _forget(paths: PackedStringArray) -> void:
	for path in paths:
		_pictures.erase(path)
