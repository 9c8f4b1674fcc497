extends RefCounted
## Describes the places in one level that get nodes, and names them.
##
## An id ends in a hash of the level. So equal levels give equal ids, and a save never takes one
## level's chest for another's, even in a later version of the same floor.

const _Brush := preload("../skin/brush.gd")
const _TileSetReader := preload("../skin/tile_set_reader.gd")

const HASH_DIGITS := 10
## Named alike in every level, for a scene changer that finds where to arrive by name.
const LANDMARKS: Dictionary[String, String] = {
	"start": "Start", "exit": "Exit", "stairs.up": "StairsUp", "stairs.down": "StairsDown"
}

var _level: LevelmillLevel
var _skin: Resource
var _reader: _TileSetReader
var _grid: Transform2D
var _salt: int
var _suffix: String


## [param grid] is from cells to the map's own pixels or metres. A 3D skin has no [param reader].
func _init(
	level: LevelmillLevel, skin: Resource, grid: Transform2D, reader: _TileSetReader = null
) -> void:
	_level = level
	_skin = skin
	_reader = reader
	_grid = grid
	_salt = _Brush.salt_of(level.seed)
	var identity := [level.hash_as_made, level.seed]
	for key in level.keyed_by:
		identity.append(level.params.get(key))
	_suffix = "_" + JSON.stringify(identity).sha256_text().left(HASH_DIGITS)


## [param layer] is that of a cell.
func make(look_name: String, rect: Rect2i, record: LevelmillRecord, layer := "") -> LevelmillSpot:
	var spot := LevelmillSpot.new()
	spot.name = look_name
	spot.rect = rect
	spot.pixels = ((_reader.grid if _reader else _grid) * Rect2(rect)).size
	spot.record = record
	spot.tile_set = _reader.tile_set if _reader else null
	spot.level = _level
	spot.skin = _skin
	spot.grid = _grid
	var matches: bool = record is LevelmillObject and record.room >= 0
	matches = matches and look_name in _skin.matching_kinds
	spot.roll = _Brush.roll(_salt, _level.rooms[record.room].center if matches else rect.position)
	if record is LevelmillDoor or record is LevelmillObject:
		spot.facing = record.get("facing")
	var is_landmark := not layer and _is_landmark(spot)
	spot.id = (LANDMARKS[look_name] if is_landmark else _stem_of(spot, layer)) + _suffix
	spot.node_name = LANDMARKS[look_name] if is_landmark else spot.id
	return spot


## Of several stairs that lead the same way, the first.
func _is_landmark(spot: LevelmillSpot) -> bool:
	if not (LANDMARKS.has(spot.name) and spot.record):
		return LANDMARKS.has(spot.name)
	var first := _level.objects.find_custom(
		func(each: LevelmillObject) -> bool: return each.kind == spot.name
	)
	return spot.name.begins_with("stairs") and first >= 0 and _level.objects[first] == spot.record


func _stem_of(spot: LevelmillSpot, layer: String) -> String:
	var record := spot.record
	if not record:
		var cell := spot.rect.position
		return ("Cell_%s_%d_%d" % [layer, cell.x, cell.y]).validate_node_name()
	if record is LevelmillDoor:
		return "Door%d" % record.id
	if record is LevelmillObject:
		var title := _title_of(record, "objects") if spot.name == record.kind else "KeyIn"
		return "%s_Object%d" % [title, record.id]
	if record is LevelmillActor:
		return "%s_Actor%d" % [_title_of(record, "actors"), record.id]
	return "Area%d" % record.id


## For whoever reads the scene tree. By its kind as made, so an id holds if the game changes that.
func _title_of(record: LevelmillRecord, list: String) -> String:
	var made: Array = _level.as_made.records[list] if _level.as_made else []
	var kind: String = record.get("kind")
	if record.id >= 0 and record.id < made.size() and made[record.id] == record:
		kind = _level.as_made.get_fields(list, record.id).kind
	return kind.replace(".", " ").to_pascal_case().validate_node_name()
