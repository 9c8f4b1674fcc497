extends RefCounted
## Fits an object's model to its cells, and makes its collision and its light.
##
## All is in the object's own frame: the origin is the middle of its cells, and its front is +Z.

const _Bodies := preload("bodies.gd")
const _Cells := preload("plan/cells.gd")
const _Model := preload("skin/model.gd")
const _Palette := preload("skin/palette.gd")
const _Placeholder := preload("../skin/placeholder.gd")

## How far a blocking object's collision keeps within its cells, as a share of one.
const CLEARANCE := 0.0625
## As shares of a storey: the middle of what hangs on a wall, and the underside of a pickup.
const HUNG_HEIGHT := 0.58
const PICKUP_HEIGHT := 0.33
## Keeps a rug clear of the floor, in metres.
const FLAT_LIFT := 0.01
## Lights fade out beyond this many cells from the camera.
const LIGHT_DISTANCE := 14.0

var cells: _Cells

var _palette: _Palette
var _skin: LevelmillSkin3D


func _init(palette: _Palette) -> void:
	_palette = palette
	_skin = palette.skin


## Of a spot's cells, in metres, with no height.
static func size_of(spot: LevelmillSpot) -> Vector3:
	var size := spot.pixels if spot.facing.x == 0 else Vector2(spot.pixels.y, spot.pixels.x)
	return Vector3(size.x, 0, size.y)


func fit(model: _Model, spot: LevelmillSpot) -> _Model:
	var object := spot.record as LevelmillObject
	var is_hung := object and object.mount == "wall" and spot.name == object.kind
	var fitted := model
	if model.look.fits and model.parts and spot.record is not LevelmillArea:
		var room := size_of(spot) / model.bounds.size.maxf(_Model.TINY)
		var scale := minf(minf(room.x, room.z), 1.0) if object else 1.0
		fitted = model.transformed(Transform3D(Basis.from_scale(Vector3.ONE * scale)))
		var origin := fitted.get_foot()
		origin.y = minf(origin.y, 0)  # one that was modelled above the floor stays there
		if is_hung:
			origin.z = fitted.bounds.position.z
			if (
				fitted.bounds.position.y < _Model.TINY
				and fitted.bounds.size.y < _skin.wall_height / 2
			):
				origin.y = fitted.bounds.get_center().y - _skin.wall_height * HUNG_HEIGHT
		fitted = fitted.around(origin)
	var shift := find_wall_offset(spot)
	if object and object.gives and not is_hung and (not object.blocks or spot.name != object.kind):
		shift.y = _skin.wall_height * PICKUP_HEIGHT * (2.2 if object.blocks else 1.0)
	elif object and object.blocks and not is_hung:
		shift.z = _find_push_back(fitted, spot)
	elif not is_hung:
		shift.y = FLAT_LIFT
	return fitted.around(-shift - model.look.offset)


## From the middle of its cells to the wall's face, for what hangs on one. What hangs on no face,
## such as a chimney, stands on top.
func find_wall_offset(spot: LevelmillSpot) -> Vector3:
	var object := spot.record as LevelmillObject
	var kit := cells.wall_at(spot.rect.position) if object and object.mount == "wall" else null
	if not kit:
		return (
			Vector3.BACK * size_of(spot).z / 2
			if object and object.mount == "wall"
			else Vector3.ZERO
		)
	if (
		cells.wall_at(object.get_front().position)
		and cells.wall_at(object.get_front().end - Vector2i.ONE)
	):
		return Vector3.UP * kit.height
	return Vector3.BACK * ((size_of(spot).z - _skin.cell_size) / 2 + kit.face)


## Its item's own shapes, or else a box. That reaches into no passable cell, where a body may walk.
func add_collision(to: Node3D, model: _Model, spot: LevelmillSpot) -> void:
	var body := _Bodies.make_body(_skin.collision_layer)
	body.transform = to.transform.affine_inverse()
	to.add_child(body)
	for at in range(0, model.shapes.size(), 2):
		_Bodies.add_shape(body, model.shapes[at], model.base * model.shapes[at + 1])
	if model.shapes:
		return
	var size := size_of(spot) - Vector3(2, 0, 2) * CLEARANCE * _skin.cell_size
	var box := AABB(-size / 2, size + Vector3.UP * _skin.wall_height * PICKUP_HEIGHT)
	var within := box.expand(Vector3.UP * _skin.wall_height)
	if _get_wall_behind(spot):
		within = within.expand(Vector3.FORWARD * (size.z + _skin.cell_size) / 2)
	if model.parts and not model.is_scripted and within.intersects(model.bounds):
		box = within.intersection(model.bounds.expand(model.get_foot() * Vector3(1, 0, 1)))
	_Bodies.add_box(body, box)


## The light of its look, and a placeholder's name.
func add_extras(to: Node3D, model: _Model, spot: LevelmillSpot) -> void:
	var top := model.get_foot() + Vector3.UP * model.bounds.size.y
	if model.look.light_energy > 0:
		var light := OmniLight3D.new()
		light.name = "Light"
		light.light_energy = model.look.light_energy
		light.light_color = model.look.light_color
		light.omni_range = model.look.light_range * _skin.cell_size
		light.distance_fade_enabled = true
		light.distance_fade_begin = LIGHT_DISTANCE * _skin.cell_size
		light.distance_fade_length = light.omni_range
		light.position = (
			top
			+ (
				Vector3(0, 0.1, 0.3 if spot.record and spot.record.get("mount") == "wall" else 0.0)
				* _skin.cell_size
			)
		)
		to.add_child(light)
	if model.look.resource_name == "placeholder":
		var label := Label3D.new()
		label.name = "Label"
		label.text = spot.name
		label.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
		label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
		label.position = top + Vector3.UP * 0.2
		to.add_child(label)


## A box in a colour of its name's own.
func make_placeholder(spot: LevelmillSpot) -> _Model:
	var mount: Variant = spot.record.get("mount") if spot.record else null
	var box := BoxMesh.new()
	box.size = size_of(spot) * 0.8
	box.size.y = 0.02 if mount == "flat" else _skin.cell_size * 0.7
	box.size.z = 0.1 if mount == "wall" else box.size.z
	box.material = _palette.block_out.get_paint(_Placeholder.color_of(spot.name))
	var model := _Model.new(LevelmillLook3D.new())
	model.look.resource_name = "placeholder"
	model.add_mesh(box)
	return model


## Furniture that has its back to a wall stands against it, however thin that is.
func _find_push_back(model: _Model, spot: LevelmillSpot) -> float:
	var kit := _get_wall_behind(spot)
	if not kit:
		return 0.0
	var gap := (
		maxf(_skin.cell_size - kit.thickness, 0) / 2 if kit.style == kit._Style.LINES else 0.0
	)
	return -gap - (size_of(spot).z / 2 + model.bounds.position.z if model.look.fits else 0.0)


func _get_wall_behind(spot: LevelmillSpot) -> _Palette._WallKit:
	var behind := Rect2i(spot.rect.position - spot.facing, spot.rect.size)
	var back := behind.position if spot.facing.x + spot.facing.y > 0 else behind.end - Vector2i.ONE
	return cells.wall_at(back)
