extends RefCounted
## A flight, a ladder or a lift between two storeys. Each list has the lower storey's first.

const _Bodies := preload("bodies.gd")
const _Model := preload("skin/model.gd")
const _Palette := preload("skin/palette.gd")
const _StoreyView := preload("storey_view.gd")
const _Storeys := preload("../level/storeys.gd")

## Of the collision around a well, in metres.
const RAIL_THICKNESS := 0.04

var storeys: Array[_StoreyView] = []
var objects: Array[LevelmillObject] = []
var rect: Rect2i
## Whether it is walked. On anything else, a body is carried.
var is_flight: bool


static func find_between(lower: _StoreyView, upper: _StoreyView) -> Array:
	var found := []
	for foot: LevelmillObject in lower.level.objects.filter(_leads_to.bind(upper)):
		for head: LevelmillObject in upper.level.objects.filter(_leads_to.bind(lower)):
			if foot.rect == head.rect:
				var made := new()
				made.storeys = [lower, upper]
				made.objects = [foot, head]
				made.rect = foot.rect
				made.is_flight = foot.facing == -head.facing and foot.size != Vector2i.ONE
				found.append(made)
	return found


## Where a ladder or a lift puts a body, in the map's own coordinates. It is on its own cells, since
## from the landing a player who still walks forward would step on again and be carried back.
func get_arrival(end: int) -> Vector3:
	return storeys[end].to_map(get_edge(end, -0.5))


## The middle of the side toward a landing, and [param beyond] that, in cells.
func get_edge(end: int, beyond := 0.0) -> Vector2:
	var facing := Vector2(objects[end].facing)
	return Rect2(rect).get_center() + facing * (Vector2(rect.size) / 2 + Vector2.ONE * beyond)


## The collision is a ramp, which a body walks up with no code for steps.
func build(palette: _Palette) -> void:
	if not is_flight:
		return
	var skin := palette.skin
	var foot := storeys[0].entities.make_spot(objects[0].kind, objects[0])
	var size := storeys[0].entities.get_size(foot) + Vector3.UP * skin.wall_height
	var box := AABB(size * Vector3(-0.5, 0, -0.5), size)
	var ramp := ConvexPolygonShape3D.new()
	ramp.points = [0, 1, 2, 4, 5, 6].map(box.get_endpoint)
	var node := Node3D.new()
	node.add_child(_Bodies.make_body(skin.collision_layer))
	_Bodies.add_shape(node.get_child(0), ramp, Transform3D.IDENTITY)
	var models := storeys[0].entities.find_models(foot.name)
	if models and models[0].parts:
		node.add_child(_fit_steps(models[foot.roll % models.size()], box))
	storeys[0].entities.add(node, foot)
	var head := storeys[1].entities.make_spot(objects[1].kind, objects[1])
	storeys[1].entities.add(_make_railing(box, palette), head)


static func _leads_to(object: LevelmillObject, storey: _StoreyView) -> bool:
	return _Storeys.joins_storeys(object) and object.data[_Storeys.STOREY] == storey.number


## Turned so that they rise toward -Z, and as high as the box at the top step, not at the handrail.
static func _fit_steps(model: _Model, box: AABB) -> Node3D:
	var steps := model.with_high_side_back() if model.look.fits else model
	var faces := steps.get_faces()
	var middle := steps.bounds.get_center().x
	var top := 0.0
	for at in range(0, faces.size(), 3):
		var triangle := AABB(faces[at], Vector3.ZERO).expand(faces[at + 1]).expand(faces[at + 2])
		if triangle.position.x <= middle and triangle.end.x >= middle:
			top = maxf(top, triangle.end.y - steps.bounds.position.y)
	box.size.y *= steps.bounds.size.y / top if top > 0 else 1.0
	var node := steps.transformed(steps.fit_into(box)).make_bodiless_node()
	node.position += model.look.offset
	return node


## Along the three sides of a well that have no landing.
func _make_railing(well: AABB, palette: _Palette) -> Node3D:
	var node := Node3D.new()
	var body := _Bodies.make_body(palette.skin.collision_layer)
	node.add_child(body)
	var model: _Model = palette.models_of("railing")[0]
	var tall := model.bounds.size.y
	for quarters: int in [0, 1, 3]:
		var turn := Transform3D(_Model.TURNS[quarters])
		var box := turn.affine_inverse() * well
		var rail := AABB(box.position, Vector3(box.size.x, box.size.y / 2, RAIL_THICKNESS))
		_Bodies.add_box(body, turn * rail)
		var count := roundi(box.size.x / palette.skin.cell_size) if model.parts else 0
		for index in count:
			var size := Vector3(box.size.x / count, tall, minf(model.bounds.size.z, 0.1))
			var section := AABB(box.position + Vector3(size.x * index, 0, -size.z / 2), size)
			node.add_child(model.transformed(turn * model.fit_into(section)).make_node())
	return node
