extends RefCounted
## Makes looks from a folder of pictures and scenes, named NAME[-VARIANT][-FACING].

const PICTURES: Array[String] = ["png", "webp", "svg", "jpg", "jpeg"]
const SCENES: Array[String] = ["tscn", "scn"]


## Loads its pictures when first drawn, so that a level pays only for what it shows.
class _Pictures:
	extends LevelmillSpriteLook
	var paths: Dictionary[String, String] = {}

	func load_art() -> void:
		for facing in paths:
			var picture: Texture2D = load(paths[facing])
			set("texture" if facing in ["", "south"] else facing, picture)
			texture = texture if texture else picture
		paths.clear()

	func make_node(spot: LevelmillSpot) -> Node2D:
		load_art()
		return super(spot)


class _Scene:
	extends LevelmillSceneLook
	var path: String

	func load_art() -> void:
		scene = scene if scene else load(path)

	func make_node(spot: LevelmillSpot) -> Node2D:
		load_art()
		return super(spot)


static func looks_in(folder: String) -> Dictionary[String, LevelmillLook]:
	var naming := RegEx.create_from_string(r"^(.+?)(?:-(\d+))?(?:[-_ ](north|east|south|west))?$")
	var looks: Dictionary[String, LevelmillLook] = {}
	var variants: Dictionary[String, _Pictures] = {}
	# Unlike DirAccess, this lists an exported game's pictures under their own names.
	var files := ResourceLoader.list_directory(folder)
	files.sort()
	for file in files:
		var parts := naming.search(file.get_basename().to_lower())
		if not parts or file.get_extension().to_lower() not in PICTURES + SCENES:
			continue
		var look_name := parts.get_string(1)
		var variant := look_name + "-" + parts.get_string(2)
		if not looks.has(look_name):
			looks[look_name] = LevelmillVariedLook.new()
		if file.get_extension().to_lower() in SCENES:
			var scene := _Scene.new()
			scene.path = folder.path_join(file)
			looks[look_name].variants.append(scene)
			continue
		if not variants.has(variant):
			variants[variant] = _Pictures.new()
			looks[look_name].variants.append(variants[variant])
		variants[variant].paths[parts.get_string(3)] = folder.path_join(file)
	return looks
