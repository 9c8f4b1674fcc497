class_name LevelmillDoor
extends LevelmillRecord
## A passage between two rooms, or between a room and the outside.

## "door", or a refinement such as "door.front".
var kind: String
## Two room ids, of which -1 is the outside.
var rooms: PackedInt32Array
## The whole passage between the two floors.
var cells: Array[Vector2i] = []
## The smallest rectangle around its cells.
var rect: Rect2i
## The way through, from the first room to the second.
var facing: Vector2i
## An index in [member LevelmillLevel.locks], or -1.
var lock: int


func _init(wire: Dictionary) -> void:
	super(wire)
	kind = wire.kind
	rooms = wire.rooms
	facing = FACINGS[wire.facing]
	lock = -1 if wire.lock == null else wire.lock
	for each: Array in wire.cells:
		var covered := Rect2i(point_from(each), Vector2i.ONE)
		rect = rect.merge(covered) if cells else covered
		cells.append(covered.position)


## Whether its kind is `door.secret`, or a refinement of that.
func is_secret() -> bool:
	return (kind + ".").begins_with("door.secret.")


## Whether it is a secret door that nobody has found. Its data has `open` once someone has.
func is_hidden() -> bool:
	return is_secret() and not is_same(data.get("open"), true)
