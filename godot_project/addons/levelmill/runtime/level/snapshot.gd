extends RefCounted
## A copy of all that a game can edit in a level, to compare the level with later.

const _Fields := preload("fields.gd")
const _Steps := preload("../steps.gd")

## More records than this make a long list.
const LONG := 2000
## A level's other public variables are saved: as a list of records, or else as one value.
const NOT_FIELDS: Array[String] = [
	"ref",
	"size",
	"layers",
	"journey",
	"fit",
	"art",
	"route",
	"shapes",
	"walkable",
	"passable",
	"room_at",
	"records_hash",
	"hash_as_made",
	"baked_in",
	"as_made",
	"tracked_from",
	"grids_as_painted",
	"changed_cells",
]

## The level's own fields, such as `start`.
var values := {}
## The records themselves, by the name of their list.
var records: Dictionary[String, Array] = {}
var size: Vector2i
## Each layer's name and legend, in drawing order.
var legends := []
var layers: Dictionary[String, LevelmillLayer] = {}
var walkable: PackedByteArray
var passable: PackedByteArray
var room_at: PackedInt32Array

## By list. A record's values are a row, since a dictionary for each would take far more memory.
var _columns: Dictionary[String, PackedStringArray] = {}
var _rows: Dictionary[String, Array] = {}
## By list, its rows in compressed batches, and the batch that was read last.
var _batches: Dictionary[String, Array] = {}
var _read_key := []
var _read_rows := []
var _is_fresh: bool


## It is whole once [param steps] have run. A level that [param is_fresh] has nothing of the game's
## in it yet, so its long lists can be kept as bytes.
func _init(level: LevelmillLevel = null, steps := _Steps.new(), is_fresh := false) -> void:
	_is_fresh = is_fresh
	if not level:
		return
	var fields := _Fields.new()
	var of_results := fields.names_in(LevelmillResult)
	for field in fields.names_in(LevelmillLevel):
		if field in NOT_FIELDS or field in of_results:
			continue
		var value: Variant = level.get(field)
		if value is Array and value.get_typed_script():
			_copy_list(field, value, fields, steps)
		else:
			values[field] = fields.plain(value)
	copy_grids(level)


## Of a level or a snapshot: each layer's name and legend, in drawing order.
static func legends_of(source: Object) -> Array:
	return source.layers.keys().map(
		func(layer: String) -> Array: return [layer, Array(source.layers[layer].legend)]
	)


## Of a level or a snapshot: a cell's `names` by layer, `can_walk` and `room`.
static func cell_in(source: Object, cell: Vector2i) -> Dictionary:
	var index: int = cell.y * source.size.x + cell.x
	var names := {}
	for layer_name: String in source.layers:
		var layer: LevelmillLayer = source.layers[layer_name]
		var entry := layer.cells[index] if index < layer.cells.size() else 0
		if entry > 0 and entry < layer.legend.size():
			names[layer_name] = layer.legend[entry]
	return {"names": names, "can_walk": source.walkable[index] == 1, "room": source.room_at[index]}


## From a level or a snapshot.
func copy_grids(source: Object) -> void:
	size = source.size
	layers.clear()
	for layer: String in source.layers:
		layers[layer] = LevelmillLayer.new()
		layers[layer].legend = source.layers[layer].legend.duplicate()
		layers[layer].cells = source.layers[layer].cells.duplicate()
	legends = legends_of(self)
	walkable = source.walkable.duplicate()
	passable = source.passable.duplicate()
	room_at = source.room_at.duplicate()


func get_row(list: String, index: int) -> Array:
	if not _batches.has(list):
		return _rows[list][index]
	var key := [list, floori(float(index) / _Steps.BATCH)]
	if key != _read_key:
		var batch: Variant = _batches[list][key[1]]
		_read_key = key
		_read_rows = batch if batch is Array else bytes_to_var(batch.bytes.decompress(batch.length))
	return _read_rows[index % _Steps.BATCH]


func get_fields(list: String, index: int) -> Dictionary:
	var found := {}
	var row := get_row(list, index)
	for column in _columns[list].size():
		found[_columns[list][column]] = row[column]
	return found


func get_cell(cell: Vector2i) -> Dictionary:
	return cell_in(self, cell)


## A bitmask of what is walkable in the 3x3 cells around one. Where it is the same in two versions
## of a level, a wall or a chest put there cuts off the same neighbours.
func get_ground(cell: Vector2i) -> int:
	var mask := 0
	for y in range(cell.y - 1, cell.y + 2):
		for x in range(cell.x - 1, cell.x + 2):
			var is_inside := x >= 0 and y >= 0 and x < size.x and y < size.y
			mask = mask * 2 + int(is_inside and walkable[y * size.x + x] == 1)
	return mask


func _copy_list(list: String, listed: Array, fields: _Fields, steps: _Steps) -> void:
	records[list] = listed.filter(is_instance_valid)
	_columns[list] = fields.names_in(listed.get_typed_script())
	var columns: Array[StringName] = []
	columns.assign(_columns[list])
	var is_packed := _is_fresh and listed.size() > LONG
	(_batches if is_packed else _rows)[list] = []
	for from in range(0, records[list].size(), _Steps.BATCH):
		steps.add(_copy_batch.bind(list, from, columns, fields))


## Bytes are a deep copy already, but can't hold the ref that stairs have.
func _copy_batch(list: String, from: int, columns: Array[StringName], fields: _Fields) -> void:
	var batch := records[list].slice(from, from + _Steps.BATCH)
	var as_bytes := _batches.has(list) and not batch.any(_holds_a_ref)
	var rows := []
	for record: Object in batch:
		var row := []
		row.resize(columns.size())
		for index in columns.size():
			var value: Variant = record.get(columns[index])
			if typeof(value) < TYPE_OBJECT:
				row[index] = value
			elif (
				as_bytes and not (value is Object or (value is Array and value.get_typed_script()))
			):
				row[index] = value
			else:
				row[index] = fields.plain(value)
		rows.append(row)
	if as_bytes:
		var bytes := var_to_bytes(rows)
		_batches[list].append({"bytes": bytes.compress(), "length": bytes.size()})
	elif _batches.has(list):
		_batches[list].append(rows)
	else:
		_rows[list].append_array(rows)


static func _holds_a_ref(record: Object) -> bool:
	return record is LevelmillObject and record.data.get("to") is Object
