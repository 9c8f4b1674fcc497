extends RefCounted
## Makes a [LevelmillLevel] from Python's reply or from a saved level, which hold the same msgpack.

const _Archive := preload("../files/archive.gd")
const _Decoded := preload("../files/decoded.gd")
const _Disk := preload("../files/disk.gd")
const _FileErrors := preload("../files/file_errors.gd")
const _ResultSchemas := preload("../files/result_schemas.gd")
const _Steps := preload("../steps.gd")


## The level is whole once [param steps] have run. One that [param uses_up] the wire's records needs
## no memory for both.
static func from_reply(
	wire: Dictionary, failure: LevelmillError, steps := _Steps.new(), uses_up := false
) -> LevelmillLevel:
	var level := LevelmillLevel.new()
	if not level.read_header(wire, failure, "level"):
		return level
	level.ref = LevelmillLevelRef.new(wire)
	for fact: String in ["data", "proof", "records_hash", "walkable"]:
		level.set(fact, wire[fact])
	level.movement_settings = wire.get("movement_settings", {})
	level.physics = wire.get("physics", {})
	level.shapes = wire.get("shapes", [])
	level.route.assign(wire.get("route", []).map(LevelmillSideMove.from_wire))
	level.player_width = wire.player_width
	level.wall_height = wire.get("wall_height", 1)
	level.wall_width = wire.get("wall_width", 1)
	level.outside = wire.get("outside", "")
	level.outside_layer = wire.get("outside_layer", "")
	level.size = LevelmillRecord.point_from(wire.size)
	level.start = LevelmillRecord.point_from(wire.start)
	if wire.exit != null:
		level.exit = LevelmillRecord.point_from(wire.exit)
	for list: String in _ResultSchemas.RECORDS:
		var unread: Array = wire[list] if uses_up else wire[list].duplicate()
		for from in range(0, unread.size(), _Steps.BATCH):
			steps.add(_add_records.bind(unread, from, level.get(list)))
	steps.add(_read_rest.bind(level, wire, steps))
	return level


static func from_file(path: String) -> LevelmillLevel:
	var file := FileAccess.open(_Disk.find(path), FileAccess.READ)
	if not file:
		return from_reply({}, _FileErrors.unreadable(path))
	if _Archive.is_archive(file.get_buffer(_Archive.MAGIC.size())):
		return _from_save(path)
	if file.get_length() > _FileErrors.MAX_BYTES:
		return from_reply({}, _FileErrors.over_limit(path))
	file.seek(0)
	var decoded := _Decoded.new()
	decoded.read_result(file.get_buffer(file.get_length()), path)
	return from_reply(decoded.wire, decoded.error, _Steps.new(), true)


static func _from_save(path: String) -> LevelmillLevel:
	var save := LevelmillSave.read(path)
	if save.data is LevelmillLevel:
		return save.data
	var advice := "%s holds more than a level. Open it with LevelmillSave.read." % path
	return from_reply({}, save.error if save.error else LevelmillError.new("content", advice))


static func _read_rest(level: LevelmillLevel, wire: Dictionary, steps: _Steps) -> void:
	_place_items(level)
	_read_grids(level, wire)
	for move: Dictionary in wire.walkthrough:
		level.walkthrough.append(LevelmillMove.new(move))
	level.hash_as_made = str(wire.get("hash", level.records_hash))
	level.baked_in = str(wire.get("baked_in", ""))
	level.as_made = LevelmillLevel._Snapshot.new(level, steps, true)
	level.journey = LevelmillJourney.new(level)
	for art_layer: Dictionary in wire.art:
		level.art.append(LevelmillLevel._ArtLayer.new(art_layer))
	for grid: PackedByteArray in level.get_grids() if level.art else []:
		level.grids_as_painted.append(grid.duplicate())


static func _add_records(unread: Array, from: int, records: Array) -> void:
	var script: GDScript = records.get_typed_script()
	for index in range(from, mini(from + _Steps.BATCH, unread.size())):
		records.append(script.new(unread[index]))
		unread[index] = null


static func _place_items(level: LevelmillLevel) -> void:
	for object in level.objects:
		for item in object.items:
			item.room_kind = level.rooms[object.room].kind if object.room >= 0 else ""
			item.object_kind = object.kind


static func _read_grids(level: LevelmillLevel, wire: Dictionary) -> void:
	for layer_name: String in wire.layers:
		var layer := LevelmillLayer.new()
		layer.legend = wire.layers[layer_name].legend
		layer.cells = wire.layers[layer_name].cells
		level.layers[layer_name] = layer
	level.room_at = wire.room_at.to_int32_array()
	level.passable = level.compute_passable()
