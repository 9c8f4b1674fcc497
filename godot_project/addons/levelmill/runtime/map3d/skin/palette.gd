extends RefCounted
## A 3D skin made ready for one level: which models each name has. It belongs on the main thread.

const _BlockOut := preload("../block_out/block_out.gd")
const _Model := preload("model.gd")
const _Palette2D := preload("../../skin/palette.gd")
const _Spelling := preload("../../skin/spelling.gd")
const _Steps := preload("../../steps.gd")
const _WallKit := preload("wall_kit.gd")

const EXTENSIONS: Array[String] = [
	"glb", "gltf", "fbx", "blend", "dae", "obj", "tscn", "scn", "mesh", "res", "tres"
]
## These can't be walked, and yet lie flat.
const LOW_NAMES: Array[String] = ["water", "chasm", "lava"]
## Their backs tell which way they were modelled.
const SEATS: Array[String] = ["chair", "armchair", "couch", "bench", "throne"]
## The look of a shorter name would mislead.
const SPECIAL_NAMES: Array[String] = [
	"stairs.down", "stairs.up.ladder", "stairs.up.lift", "door.secret"
]

var skin: LevelmillSkin3D
## What is wrong with the looks, a line for each.
var faults := PackedStringArray()
## The names that the skin lacks, or that the block-out lacks if there is no skin.
var unmapped := PackedStringArray()
var block_out: _BlockOut
## Gets the reading of each piece of a wall, which may take a good part of a frame.
var steps := _Steps.new()

## An entry of the skin's, the name of an item, or a _File.
var _entries: Dictionary[String, Variant] = {}
var _models: Dictionary[String, Array] = {}
var _surfaces: Dictionary[Array, _Surface] = {}


## What the cells of one name are drawn as.
class _Surface:
	enum _Role { NONE, GROUND, WALL, ROOF, PROP }
	var role := _Role.NONE
	## A ground's are the largest first, and have their walking surface at height 0.
	var models: Array[_Model] = []
	var kit: _WallKit


class _File:
	var path: String
	var resource: Resource

	func read() -> Resource:
		resource = resource if resource else load(path)
		return resource


func _init(from: LevelmillSkin3D, own_art: _BlockOut) -> void:
	skin = from
	block_out = own_art
	if not (skin.cell_size > 0 and skin.wall_height > 0):
		faults.append("The skin's cell_size and wall_height must be above 0.")
	for item: String in _get_item_names():
		_entries[_Palette2D.key_of(item)] = item
	for folder in skin.look_folders:
		_add_folder(folder)
	for look_name in skin.looks:
		if skin.looks[look_name] != null:
			_entries[_Palette2D.key_of(look_name)] = skin.looks[look_name]
	for look_name in skin.looks:
		_check(look_name, skin.looks[look_name])


## Work for a thread: loading the files of [member LevelmillSkin3D.look_folders] that these levels
## need. Each would take most of a frame.
func get_loading_work(levels: Array) -> Callable:
	var names := {"stairs": true, "ceiling": true}
	for level: LevelmillLevel in levels if skin.look_folders else []:
		for layer: LevelmillLayer in level.layers.values():
			for cell_name in layer.legend:
				names[cell_name] = true
		for record: LevelmillRecord in [] + level.doors + level.objects + level.actors:
			names[record.get("kind")] = true
	var files := {}
	for key: String in names.keys().map(find_key):
		for ending: String in (
			[""] + _WallKit.PARTS.map(func(part: String) -> String: return "_" + part)
		):
			if _entries.get(key + ending) is _File:
				files[_entries[key + ending]] = true
	return _load_files.bind(files.keys())


## The skin's entry for a name, or "".
func find_key(level_name: String) -> String:
	var key := _Palette2D.key_of(level_name)
	while key and not _entries.has(key):
		key = "" if key in SPECIAL_NAMES else key.left(maxi(key.rfind("."), 0))
	return key


## The variants of a door, object or actor: the skin's, or else the block-out's, or else none.
func models_of(kind: String) -> Array:
	return _read(find_key(kind)) if find_key(kind) else block_out.get_things(kind)


## [param is_walked] is whether the name is on any walkable cell of the lowest layer.
func surface_of(cell_name: String, is_walked: bool) -> _Surface:
	var stem := cell_name.get_slice(".", 0)
	var role := _Surface._Role.NONE
	if stem in ["wall", "roof"]:
		role = _Surface._Role.WALL if stem == "wall" else _Surface._Role.ROOF
	elif is_walked or stem in LOW_NAMES:
		role = _Surface._Role.GROUND
	var key := find_key(cell_name)
	var id := [key if key else cell_name, role]
	if not _surfaces.has(id):
		_surfaces[id] = _make_surface(key, role) if key else _borrow_surface(cell_name, role)
	return _surfaces[id]


## Its underside is at height 0.
func get_ceilings() -> Array[_Model]:
	var found: Array[_Model] = []
	for model: _Model in _read("ceiling") if find_key("ceiling") else [block_out.get_ceiling()]:
		var is_a_floor := model.get_facing().y > model.bounds.size.x * model.bounds.size.z
		var tile := (
			model.transformed(Transform3D(Basis.FLIP_X * Basis.FLIP_Y)) if is_a_floor else model
		)
		if tile.parts:
			found.append(tile.around(tile.get_foot()))
	found.sort_custom(_is_larger)
	return found


## Warns of a placeholder once, however many levels use this skin.
func note_unmapped(level_name: String, has_block_out: bool) -> void:
	if level_name not in unmapped and not (has_block_out and _entries.is_empty()):
		unmapped.append(level_name)
	if not has_block_out:
		skin.warn_once("The 3D skin can't draw '%s', so it gets a placeholder." % level_name)


func _make_surface(key: String, role: _Surface._Role) -> _Surface:
	var found: Dictionary[String, Array] = {"": _read(key).filter(_has_meshes.bind(key))}
	if found[""].is_empty():
		return _Surface.new()
	var first: _Model = found[""][0]
	var is_flat := first.bounds.size.y < minf(first.bounds.size.x, first.bounds.size.z) / 4
	if role == _Surface._Role.NONE and is_flat:
		role = _Surface._Role.GROUND
	elif role == _Surface._Role.NONE:
		var is_wall := first.look.wall_style != "auto" or _WallKit.is_thin(first) or first.is_boxy()
		role = _Surface._Role.WALL if is_wall else _Surface._Role.PROP
	if role == _Surface._Role.WALL and first.bounds.size.y < _Model.TINY:
		faults.append("The look of '%s' is flat, and a wall needs some height." % key)
		return _Surface.new()
	var surface := _surface_from(found, role)
	for part: String in _WallKit.PARTS if surface.kit else []:
		steps.add(_add_part.bind(surface.kit, key, part))
	return surface


func _add_part(kit: _WallKit, wall: String, part: String) -> void:
	var key := wall + ("/" if _entries.has(wall + "/" + part) else "_") + part
	if _entries.has(key):
		steps.add(kit.add.bind(part, _read(key).filter(_has_meshes.bind(key))))
	elif part == "doorway" and _entries.has("door"):
		kit.add(part, _read("door").filter(_has_a_frame))
	elif part == "top" and kit.style == _WallKit._Style.EDGES:
		kit.add(part, [block_out.get_cap()])


static func _has_a_frame(door: _Model) -> bool:
	return not (door.is_scripted or door.split_leaf().is_empty())


func _borrow_surface(cell_name: String, role: _Surface._Role) -> _Surface:
	var found := block_out.get_surface(cell_name, _entries.is_empty())
	note_unmapped(cell_name, not found.is_empty())
	if found.has("prop"):
		return _surface_from({"": found.prop}, _Surface._Role.PROP)
	if found.has("ground"):
		return _surface_from({"": found.ground}, _Surface._Role.GROUND)
	if found.is_empty():
		found = block_out.get_placeholder(cell_name, role == _Surface._Role.GROUND)
	return _surface_from(found, role if role else _Surface._Role.WALL)


func _surface_from(found: Dictionary[String, Array], role: _Surface._Role) -> _Surface:
	var surface := _Surface.new()
	surface.role = role
	for model: _Model in found[""]:
		var origin := model.get_foot()
		if role == _Surface._Role.GROUND:
			origin.y = model.find_surface(Vector3.UP)
		surface.models.append(model.around(origin))
	surface.models.sort_custom(_is_larger)
	if role == _Surface._Role.WALL:
		surface.kit = _WallKit.new(found[""], skin)
		for part in found:
			surface.kit.add(part, found[part] if part else [])
	return surface


func _has_meshes(model: _Model, key: String) -> bool:
	if model.scene and model.parts.is_empty():
		var file := model.scene.resource_path.get_file()
		faults.append(
			"The look of '%s' can't be measured: '%s' has no MeshInstance3D." % [key, file]
		)
	return not model.parts.is_empty()


func _read(key: String) -> Array:
	if not _models.has(key):
		var entry: Variant = _entries[key]
		_models[key] = (entry if entry is Array else [entry]).map(_read_model.bind(key))
	return _models[key]


func _read_model(entry: Variant, key: String) -> _Model:
	var source: Variant = entry.read() if entry is _File else entry
	var look: LevelmillLook3D = source if source is LevelmillLook3D else LevelmillLook3D.new()
	if source is LevelmillLook3D:
		source = look.item if look.item else look.model
	var model := _Model.new(look)
	if source is Mesh:
		model.add_mesh(source)
	elif source is PackedScene:
		if not model.add_scene(source):
			faults.append("The look of '%s' is a scene whose root is no Node3D." % key)
	elif source is String or source is StringName:
		var item := _find_item(source)
		model.shapes = skin.mesh_library.get_item_shapes(item)
		if skin.mesh_library.get_item_mesh(item):
			var placed := skin.mesh_library.get_item_mesh_transform(item)
			model.add_mesh(skin.mesh_library.get_item_mesh(item), placed)
	elif source != null:
		faults.append("The look of '%s' is a %s, and no scene or mesh." % [key, source.get_class()])
	var basis := Basis(Vector3.UP, deg_to_rad(look.turn)).scaled(Vector3.ONE * look.scale)
	model = model.transformed(Transform3D(basis))
	var is_a_seat := key.get_slice(".", 0) in SEATS and look.fits and not model.is_scripted
	return model.with_high_side_back() if is_a_seat and look.turn == 0 else model


func _check(look_name: String, entry: Variant) -> void:
	var part := _Palette2D.key_of(look_name).get_slice("/", 1) if "/" in look_name else ""
	var fault := ""
	if part and part not in _WallKit.PARTS:
		fault = "names no piece of a wall. " + _Spelling.advice_on(part, _WallKit.PARTS)
	elif part and not _entries.has(_Palette2D.key_of(look_name.get_slice("/", 0))):
		fault = "needs a straight piece too, as the look of '%s'." % look_name.get_slice("/", 0)
	for each: Variant in entry if entry is Array else [entry]:
		fault = fault if fault else _find_fault(each)
	if fault:
		faults.append("The look of '%s' %s" % [look_name, fault])


func _find_fault(entry: Variant) -> String:
	if entry is LevelmillLook3D and entry.scale <= 0:
		return "has a scale that is not above 0."
	if entry is LevelmillLook3D:
		entry = entry.item if entry.item else entry.model
	if entry == null or entry is Mesh or entry is PackedScene:
		return ""
	if entry is not String and entry is not StringName:
		var kind: String = entry.get_class() if entry is Object else type_string(typeof(entry))
		return "is a %s. It must be a scene, a mesh, an item's name or a LevelmillLook3D." % kind
	if not skin.mesh_library:
		return "names the item '%s', but the skin has no mesh_library. Load a file first." % entry
	var advice := _Spelling.advice_on(entry, _get_item_names())
	return "" if _find_item(entry) >= 0 else "names no item: '%s'. %s" % [entry, advice]


func _get_item_names() -> Array:
	var library := skin.mesh_library
	return Array(library.get_item_list()).map(library.get_item_name) if library else []


func _find_item(item_name: String) -> int:
	var index := _get_item_names().map(_Palette2D.key_of).find(_Palette2D.key_of(item_name))
	return skin.mesh_library.get_item_list()[index] if index >= 0 else -1


func _add_folder(folder: String) -> void:
	var count := 0
	for file in ResourceLoader.list_directory(folder):
		var stem := file
		while stem.get_extension().to_lower() in EXTENSIONS:
			stem = stem.get_basename()
		if stem != file:
			var entry := _File.new()
			entry.path = folder.path_join(file)
			_entries[_Palette2D.key_of(stem)] = entry
			count += 1
	if count == 0:
		skin.warn_once("The skin's look folder %s holds no scenes or meshes." % folder)


static func _load_files(loading: _Steps, files: Array) -> void:
	for file: _File in files:
		loading.add(file.read)


static func _is_larger(one: _Model, other: _Model) -> bool:
	return one.bounds.size.x * one.bounds.size.z > other.bounds.size.x * other.bounds.size.z
