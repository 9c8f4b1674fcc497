extends RefCounted
## What a project offers a 3D skin. A kit is a MeshLibrary's file or a folder of models.

const _BlockOut := preload("../../../runtime/map3d/block_out/block_out.gd")
const _LoadedFiles := preload("../../loaded_files.gd")
const _Palette := preload("../../../runtime/map3d/skin/palette.gd")
const _ProjectFiles := preload("../../skin/project_files.gd")
const _QuietSkin := preload("../quiet_skin.gd")

const SCENE_EXTENSIONS: Array[String] = ["tscn", "scn"]
## In metres: what a new skin makes of its kit's wall.
const WIDEST_CELL := 2.55
const LOWEST_STOREY := 2.35


static func list() -> PackedStringArray:
	var kits := _ProjectFiles.of_type(&"MeshLibrary")
	for path in list_models():
		if path.get_base_dir() not in kits:
			kits.append(path.get_base_dir())
	return kits


## Imported scenes, and meshes.
static func list_models() -> PackedStringArray:
	var scenes := Array(_ProjectFiles.of_type(&"PackedScene"))
	var imported := scenes.filter(func(path: String) -> bool: return not is_a_scene(path))
	return PackedStringArray(imported) + _ProjectFiles.of_type(&"Mesh")


static func is_a_scene(path: String) -> bool:
	return path.get_extension().to_lower() in SCENE_EXTENSIONS


## "" if it has none.
static func kit_of(skin: LevelmillSkin3D) -> String:
	if skin.mesh_library:
		return skin.mesh_library.resource_path
	return skin.look_folders[0] if skin.look_folders else ""


## By property of the skin, its value.
static func settings_for(kit: String) -> Dictionary:
	var is_a_folder := kit and DirAccess.dir_exists_absolute(kit)
	var folders: Array[String] = []
	folders.assign([kit] if is_a_folder else [])
	var library := _LoadedFiles.load_unedited(kit) if kit and not is_a_folder else null
	return {&"mesh_library": library, &"look_folders": folders}


## The path of a new skin, with no extension. Inside a folder of looks, it would count as one.
static func stem_for(kit: String) -> String:
	return "res://skin_3d" if kit in ["", "res://"] else kit.get_basename() + "_skin"


## Its cells and storeys suit the kit's piece named `wall`, if there is one.
static func make_skin(kit: String) -> LevelmillSkin3D:
	var skin := LevelmillSkin3D.new()
	var settings := settings_for(kit)
	for property: StringName in settings:
		skin.set(property, settings[property])
	var palette := _Palette.new(_QuietSkin.copy_of(skin), _BlockOut.new(skin))
	var size: Vector3 = (
		palette.models_of("wall")[0].bounds.size if palette.find_key("wall") else Vector3.ZERO
	)
	var length := maxf(size.x, size.z)
	if minf(length, size.y) > 0.25:
		skin.cell_size = snappedf(length / ceilf(length / WIDEST_CELL), 0.05)
		skin.wall_height = snappedf(size.y * ceilf(LOWEST_STOREY / size.y), 0.05)
	return skin
