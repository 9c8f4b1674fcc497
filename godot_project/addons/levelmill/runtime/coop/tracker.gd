extends RefCounted
## Finds what has changed in a level since it last looked, a part at a time.
##
## An edit has a `list`, a `field` and a `value` as a saved one has (see `changes.gd`). In place of
## a mark it has a `key`, which holds while a record moves: its index in the level as made, or a
## random negative number if it was added. An edit of `data` has the `name` of one key there, and
## as its value `[value]`, or `[]` if that was erased. An edit sets a value, so it can be repeated.

const _Changes := preload("../play/changes.gd")
const _Fields := preload("../level/fields.gd")
const _ContainerWatcher := preload("container_watcher.gd")
const _Snapshot := preload("../level/snapshot.gd")

## The fields that add a record to its list, or take it out.
const MEMBERSHIP: Array[String] = ["added", "erased"]

## By list and key, every record that has been in the level. The level is the only one in "level".
var records: Dictionary[String, Dictionary] = {}
## By index, the cells where the game has overruled what the terrain and the objects make passable.
var overruled: Dictionary[int, bool] = {}

var _level: LevelmillLevel
var _fields := _Fields.new()
var _random := RandomNumberGenerator.new()
var _found: Array[Dictionary] = []
## By entry, the latest edit, and the value before the first.
var _latest: Dictionary[Array, Dictionary] = {}
var _first: Dictionary[Array, Variant] = {}
var _keys: Dictionary[Object, int] = {}
var _rows: Dictionary[Object, Array] = {}
var _columns: Dictionary[String, PackedStringArray] = {}
var _members: Dictionary[String, Array] = {}
var _containers := _ContainerWatcher.new()
var _grids := _Snapshot.new()
var _set_cells: Dictionary[Vector2i, bool] = {}
var _journey := {"taken": {}, "unlocked": {}, "held": {}}
## Where [method check_some] goes on.
var _next_list := 0
var _next_index := 0


func _init(level: LevelmillLevel) -> void:
	_level = level
	var made := level.as_made
	_grids.copy_grids(made)
	_columns["level"] = PackedStringArray(made.values.keys())
	_members["level"] = [level]
	_know("level", 0, level, made.values.values())
	for list in made.records:
		_columns[list] = _fields.names_in(level.get(list).get_typed_script())
		_members[list] = made.records[list].duplicate()
		records[list] = {}
		for index in made.records[list].size():
			_know(list, index, made.records[list][index], made.get_row(list, index))
			_containers.add(list, made.records[list][index])


## What two edits have in common if the later one replaces the earlier.
static func entry_of(edit: Dictionary) -> Array:
	return [edit.list, edit.key, edit.field, edit.get("name")]


static func make_edit(list: String, key: int, field: String, value: Variant) -> Dictionary:
	return {"list": list, "key": key, "field": field, "value": value}


## The edits that the checks have found since the last call.
func take_found() -> Array[Dictionary]:
	var found := _found
	_found = []
	return found


## Null for a record that no check has met.
func key_of(record: Object) -> Variant:
	return _keys.get(record)


## For a record that another peer has added, before [method check_members] meets it.
func name_record(list: String, key: int, record: Object) -> void:
	records[list][key] = record
	_keys[record] = key


## The edits that lead from the level as made to the level as last checked.
func get_all() -> Array[Dictionary]:
	var edits: Array[Dictionary] = []
	var lists := {}
	for edit: Dictionary in _latest.values():
		if edit.field in MEMBERSHIP or edit.field == "order":
			lists[edit.list] = true
		if edit.field == "added":
			edits.append(_addition_of(edit.list, records[edit.list][edit.key]))
		elif edit.field != "order" and (edit.key >= 0 or edit.field == "erased"):
			edits.append(edit)
	edits.append_array(lists.keys().map(get_order))
	return edits


## The edits that undo whatever differs from the level as made and is not among these.
func get_undoing(kept: Array) -> Array[Dictionary]:
	var entries := {}
	for edit: Dictionary in kept:
		entries[entry_of(edit)] = true
	var edits: Array[Dictionary] = []
	for entry in _latest:
		var edit := _latest[entry]
		if entries.has(entry):
			continue
		if edit.field == "added":
			edits.append(make_edit(edit.list, edit.key, "erased", true))
		elif edit.key >= 0:
			edits.append(edit.merged({"value": _first[entry]}, true))
	for list in _level.as_made.records:
		if not entries.has([list, 0, "order", null]):
			var order := PackedInt64Array(range(_level.as_made.records[list].size()))
			edits.append(make_edit(list, 0, "order", order))
	return edits


func get_order(list: String) -> Dictionary:
	return make_edit(list, 0, "order", PackedInt64Array(_members[list].map(key_of)))


func get_legends() -> Dictionary:
	return make_edit("layers", 0, "legends", _grids.legends)


func check_all() -> void:
	check_grids()
	for list in _members:
		check_members(list)
		for record: Object in _members[list]:
			check_record(list, record)


## Goes on round the level until the deadline, or once round.
func check_some(deadline_usec: int) -> void:
	var halfway := (Time.get_ticks_usec() + deadline_usec) >> 1
	for suspect: Array in _containers.find_changed(halfway):
		check_record(suspect[0], suspect[1])
	var lists := _members.keys()
	for _turn in lists.size():
		var list: String = lists[_next_list]
		if _next_index == 0:
			check_members(list)
		while _next_index < _members[list].size():
			check_record(list, _members[list][_next_index])
			_next_index += 1
			if Time.get_ticks_usec() >= deadline_usec:
				return
		_next_index = 0
		_next_list = (_next_list + 1) % lists.size()
		if _next_list == 0:
			check_grids()


func check_record(list: String, record: Object) -> void:
	var columns := _columns[list]
	var row := _rows[record]
	for column in columns.size():
		var value: Variant = record.get(columns[column])
		var was: Variant = row[column]
		if (typeof(value) == typeof(was) and value == was) or _is_copy(was, value):
			continue
		value = _copy_of(columns[column], value)
		if [value] != [was]:
			# The first rows are those of the level as made.
			row = row.duplicate()
			row[column] = value
			_rows[record] = row
			_add_field(list, _keys[record], columns[column], was, value)


func check_members(list: String) -> void:
	if list == "level" or _level.get(list) == _members[list]:
		return
	var old := _members[list]
	var new: Array = [] + _level.get(list).filter(is_instance_valid)
	var was_in := _set_of(old)
	var is_in := _set_of(new)
	var order := old.filter(func(record: Object) -> bool: return is_in.has(record))
	_members[list] = new
	for record: Object in old:
		if not is_in.has(record):
			check_record(list, record)
			_add(make_edit(list, _keys[record], "erased", true), false)
	for record: Object in is_in:
		if not _rows.has(record):
			var key: int = _keys.get(record, -1 - (_random.randi() << 30 ^ _random.randi()))
			_know(list, key, record, _row_of(list, record))
			_add(_addition_of(list, record), null)
			order.append(record)
		elif not was_in.has(record):
			_add(make_edit(list, _keys[record], "erased", false), true)
	if order != new:
		_add(get_order(list), PackedInt64Array())


func check_grids() -> void:
	var legends := _Snapshot.legends_of(_level)
	var indices := _Changes.differing_cells(_grids, _level)
	# A cell that was set and set back has still changed its room's bounds, and counts in the hash.
	for cell in _level.changed_cells if _level.changed_cells.size() != _set_cells.size() else {}:
		if not _set_cells.has(cell):
			indices[cell.y * _level.size.x + cell.x] = true
	if legends != _grids.legends:
		_add(make_edit("layers", 0, "legends", legends), _grids.legends)
	for index in indices:
		var cell := _Changes.cell_at(index, _level.size.x)
		_level.changed_cells[cell] = true
		_set_cells[cell] = true
		var value := _Snapshot.cell_in(_level, cell)
		_add(make_edit("cells", index, "cell", value), _grids.get_cell(cell))
	check_passable()
	if indices or legends != _grids.legends:
		_grids.copy_grids(_level)


func check_passable() -> void:
	var indices := _Changes.differing(_grids.passable, _level.passable, _level.size.x)
	var computed := _level.compute_passable() if indices else PackedByteArray()
	for index in indices:
		var is_as_computed := _level.passable[index] == computed[index]
		overrule(index, null if is_as_computed else _level.passable[index] == 1)
		_grids.passable[index] = _level.passable[index]


## With null, the terrain and the objects decide again.
func overrule(index: int, is_passable: Variant) -> void:
	if is_same(is_passable, overruled.get(index)):
		return
	if is_passable == null:
		overruled.erase(index)
	else:
		overruled[index] = is_passable
	_add(make_edit("cells", index, "passable", is_passable), null)


## Brings `passable` in line with the terrain and the objects. Returns the indices that changed.
func update_passable() -> Dictionary[int, bool]:
	var passable := _level.compute_passable()
	for index in overruled:
		passable[index] = int(overruled[index])
	var changed := _Changes.differing(_level.passable, passable, _level.size.x)
	_level.passable = passable
	_grids.passable = passable.duplicate()
	return changed


func check_journey() -> void:
	var state := _level.journey.get_shared_state()
	for field: String in state:
		for id: int in state[field].merged(_journey[field]):
			if [state[field].get(id)] != [_journey[field].get(id)]:
				_add(make_edit("journey", id, field, state[field].get(id)), null)
	_journey = state


## On a guest: notes the host's edits of the journey, and gives its state.
func update_journey(edits: Array, is_whole := false) -> Dictionary:
	for field: String in _journey if is_whole else {}:
		_journey[field] = {}
	for edit: Dictionary in edits:
		if edit.value == null:
			_journey[edit.field].erase(edit.key)
		else:
			_journey[edit.field][edit.key] = edit.value
	return _journey.duplicate(true)


func _know(list: String, key: int, record: Object, row: Array) -> void:
	records.get_or_add(list, {})[key] = record
	_keys[record] = key
	_rows[record] = row


func _row_of(list: String, record: Object) -> Array:
	return Array(_columns[list]).map(
		func(field: String) -> Variant: return _copy_of(field, record.get(field))
	)


func _copy_of(field: String, value: Variant) -> Variant:
	var copy: Variant = _fields.tagged(value if field == "data" else _fields.plain(value))
	# Packed arrays are shared by reference, even in a deep copy.
	return bytes_to_var(var_to_bytes(copy)) if typeof(copy) >= TYPE_DICTIONARY else copy


func _addition_of(list: String, record: Object) -> Dictionary:
	var fields := {}
	for column in _columns[list].size():
		fields[_columns[list][column]] = _rows[record][column]
	return make_edit(list, _keys[record], "added", fields)


func _add_field(list: String, key: int, field: String, was: Variant, value: Variant) -> void:
	if field == "items":
		_add(make_edit(list, key, field, value).merged({"was": was}), was)
	elif field != "data":
		_add(make_edit(list, key, field, value), was)
	for name: Variant in value.merged(was) if field == "data" else {}:
		var old := [was[name]] if was.has(name) else []
		var new := [value[name]] if value.has(name) else []
		if old != new:
			_add(make_edit(list, key, field, new).merged({"name": name}), old)


func _add(edit: Dictionary, was: Variant) -> void:
	var entry := entry_of(edit)
	_first.get_or_add(entry, was)
	_latest[entry] = edit
	_found.append(edit)


## A quick yes for items, looks and refs, which most checks find unchanged.
static func _is_copy(copy: Variant, value: Variant) -> bool:
	if value is Array and copy is Array and value.size() == copy.size():
		for index: int in value.size():
			if not _is_copy(copy[index], value[index]):
				return false
		return true
	if not (value is Object and copy is Dictionary):
		return false
	for field: String in copy:
		if value.get(field) != copy[field]:
			return false
	return true


static func _set_of(listed: Array) -> Dictionary[Object, bool]:
	var found: Dictionary[Object, bool] = {}
	for record: Object in listed:
		found[record] = true
	return found
