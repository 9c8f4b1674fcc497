extends RefCounted
## The add-on's own 3D art, at the size of one skin. Each mesh is built when it is first asked for,
## from the boxes and the atlas that tools/art/block_out writes.

const _BoxMesher := preload("box_mesher.gd")
const _Model := preload("../skin/model.gd")
const _Placeholder := preload("../../skin/placeholder.gd")
const _WallKit := preload("../skin/wall_kit.gd")

const INDEX := preload("block_out.json")
const ATLAS := preload("block_out.png")
const CELL_PIXELS := 16.0
const STOREY_PIXELS := 25.0
## The most that a storey of furniture may measure, in cells.
const MAX_STOREY := 2.4
const SLAB := 0.2
## By kind, the energy of its light.
const LIGHTS: Dictionary[String, float] = {
	"torch": 0.7, "brazier": 0.8, "campfire": 1.0, "floor_lamp": 0.5, "street_lamp": 0.8
}

var cell: float
var height: float

var _index: Dictionary = INDEX.data
var _atlas_image: Image
var _things: Dictionary[String, Array] = {}
## By a colour, a region or the atlas.
var _materials := {}


func _init(skin: LevelmillSkin3D) -> void:
	cell = skin.cell_size
	height = skin.wall_height


## The variants of a door, object or actor. Empty if it has none.
func get_things(kind: String) -> Array:
	var key := _find(kind, _index.things)
	if key and not _things.has(key):
		var look := _new_look()
		look.light_energy = LIGHTS.get(key, 0.0)
		_things[key] = _index.things[key].map(_make_thing.bind(look))
		if _things[key].is_empty():
			_things[key] = [_Model.new(look)]
	return _things[key] if key else []


## A cell's models, under "ground", under "prop", or as a wall's kit has them. Empty if it has none.
## Water is sunk only with [param has_banks], since a kit's floor may have no sides.
func get_surface(cell_name: String, has_banks := false) -> Dictionary[String, Array]:
	var wall := _find(cell_name, _index.walls)
	if _find(cell_name, _index.things).length() > wall.length():
		return {"prop": get_things(cell_name)}
	if wall:
		var entry: Array = _index.walls[wall]
		return _make_wall(_tiled(entry[0]), _tiled(entry[1]), entry[2] * height, entry[3] * cell)
	if _find(cell_name, _index.roofs):
		return {"": [_make_roof(_tiled(_index.roofs[_find(cell_name, _index.roofs)]))]}
	var ground := _find(cell_name, _index.grounds)
	if not ground:
		return {}
	var tile := _make_slab(_tiled(_index.grounds[ground]))
	if has_banks and (ground.begins_with("water") or ground == "chasm"):
		tile.look.offset.y = -SLAB * 0.75
	return {"ground": [tile]}


func get_placeholder(cell_name: String, is_ground: bool) -> Dictionary[String, Array]:
	var paint := get_paint(_Placeholder.color_of(cell_name))
	if is_ground:
		return {"": [_make_slab(paint)]}
	return _make_wall(paint, paint, height, cell)


## Seen only from below, so that a camera above still looks into the rooms.
func get_ceiling() -> _Model:
	var mesher := _BoxMesher.new(cell)
	mesher.add_side(AABB(Vector3.ZERO, Vector3(cell, 0, cell)), Vector3.DOWN)
	return _model_of([mesher.commit(_tiled(_index.grounds.ceiling))])


## The top of a wall that has only sides.
func get_cap() -> _Model:
	var mesher := _BoxMesher.new(cell)
	mesher.add_side(AABB(Vector3.ZERO, Vector3(cell, 0, cell)), Vector3.UP)
	return _model_of([mesher.commit(_tiled(_index.walls.wall[1]))])


func get_paint(color: Color) -> StandardMaterial3D:
	if not _materials.has(color):
		_materials[color] = StandardMaterial3D.new()
		_materials[color].albedo_color = color
		if color.a < 1:
			_materials[color].transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	return _materials[color]


static func _find(wanted: String, among: Dictionary) -> String:
	while wanted and not among.has(wanted):
		wanted = wanted.left(maxi(wanted.rfind("."), 0))
	return wanted


func _make_thing(boxes: Array, look: LevelmillLook3D) -> _Model:
	var is_full_height := boxes.any(func(box: Array) -> bool: return box[6] >= STOREY_PIXELS)
	var storey := height if is_full_height else minf(height, cell * MAX_STOREY)
	var pixel := Vector3(cell / CELL_PIXELS, storey / STOREY_PIXELS, cell / CELL_PIXELS)
	var mesher := _BoxMesher.new(cell)
	for row: Array in boxes:
		var low := Vector3(row[1], row[5], row[3]) * pixel
		var box := AABB(low, Vector3(row[2], row[6], row[4]) * pixel - low)
		var faces := row.slice(7).map(_uv_of)
		if row[0]:
			mesher.add_column(box, faces[0], faces[1])
		else:
			mesher.add_box(box, faces)
	if not _materials.has(ATLAS):
		_materials[ATLAS] = _material_of(ATLAS, true)
	return _model_of([mesher.commit(_materials[ATLAS])], look)


func _make_slab(material: Material) -> _Model:
	var mesher := _BoxMesher.new(cell)
	mesher.add_box(AABB(Vector3(0, -SLAB, 0), Vector3(cell, SLAB, cell)))
	return _model_of([mesher.commit(material)])


func _make_wall(
	face: Material, top: Material, tall: float, thick: float
) -> Dictionary[String, Array]:
	var look := _new_look()
	look.wall_height = tall
	look.wall_style = "cells" if thick >= cell else "lines"
	var piece := func(spans: Array) -> _Model:
		var sides := _BoxMesher.new(cell)
		var tops := _BoxMesher.new(cell)
		for span: Vector2 in spans:
			var box := AABB(Vector3(0, span.x, 0), Vector3(cell, span.y - span.x, thick))
			for side in _BoxMesher.SIDES:
				var is_top := side == Vector3.UP and is_equal_approx(span.y, tall)
				(tops if is_top else sides).add_side(box, side)
		return _model_of([tops.commit(top, sides.commit(face))], look)
	var found: Dictionary[String, Array] = {"": [piece.call([Vector2(0, tall)])]}
	var door := clampf(_WallKit.DOOR_HEIGHT, tall * 0.75, tall)
	found.lintel = [piece.call([Vector2(minf(door, tall * 0.99), tall)])]
	if thick >= cell:
		found.window = [piece.call([Vector2(0, tall * 0.33), Vector2(tall * 0.75, tall)])]
		var pane := BoxMesh.new()
		pane.size = Vector3(cell, tall * 0.42, 0.02)
		pane.material = get_paint(Color(0.7, 0.9, 1.0, 0.25))
		found.window[0].add_mesh(pane, Transform3D(Basis(), Vector3(cell, tall * 1.08, cell) / 2))
	return found


## A section of a gable roof, with its ridge along X.
func _make_roof(material: Material) -> _Model:
	var mesher := _BoxMesher.new(cell)
	mesher.add_gable(AABB(Vector3.ZERO, Vector3(cell, cell * 2, cell * 6)))
	return _model_of([mesher.commit(material)])


func _model_of(meshes: Array, look := _new_look()) -> _Model:
	var model := _Model.new(look)
	for mesh: Mesh in meshes:
		model.add_mesh(mesh)
	return model


static func _new_look() -> LevelmillLook3D:
	var look := LevelmillLook3D.new()
	look.fits = false
	return look


func _rect_of(region: int) -> Rect2:
	var numbers: Array = _index.regions[region]
	return Rect2(numbers[0], numbers[1], numbers[2], numbers[3])


## Null for no region.
func _uv_of(region: int) -> Variant:
	if region < 0:
		return null
	var rect := _rect_of(region).grow(-0.05)
	return Rect2(rect.position / ATLAS.get_size(), rect.size / ATLAS.get_size())


## A region as a texture of its own, so that it can repeat and have mipmaps.
func _tiled(region: int) -> StandardMaterial3D:
	if not _materials.has(region):
		_atlas_image = _atlas_image if _atlas_image else ATLAS.get_image()
		var image := _atlas_image.get_region(_rect_of(region))
		var has_gaps := image.detect_alpha() != Image.ALPHA_NONE
		image.generate_mipmaps()
		_materials[region] = _material_of(ImageTexture.create_from_image(image), has_gaps)
	return _materials[region]


static func _material_of(texture: Texture2D, has_gaps: bool) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_texture = texture
	material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS
	material.metallic_specular = 0.0
	if has_gaps:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	return material
