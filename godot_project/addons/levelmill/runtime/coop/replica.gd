extends RefCounted
## One peer's copy of a shared level: finds its edits, makes other peers', and tells its nodes.

const _Changes := preload("../play/changes.gd")
const _Tracker := preload("tracker.gd")
const _Writer := preload("edit_writer.gd")

## The fields of an object that decide which cells it blocks.
const BLOCKING: Array[String] = ["added", "erased", "removed", "cell", "size", "blocks"]

var tracker: _Tracker
var writer: _Writer

var _level: LevelmillLevel
## What the level has signalled since the last search, and is checked first.
var _signalled_records: Dictionary[Object, bool] = {}
var _signalled_cells: Dictionary[Vector2i, bool] = {}
## What [method announce] is to signal.
var _cells: Dictionary[Vector2i, bool] = {}
var _fields: Dictionary[Object, Dictionary] = {}
var _removed: Array[LevelmillObject] = []
## What is being signalled, and so is known.
var _announced: Variant


func _init(level: LevelmillLevel) -> void:
	_level = level
	tracker = _Tracker.new(level)
	writer = _Writer.new(level, tracker)
	level.cell_changed.connect(_on_cell_changed)
	level.object_removed.connect(_on_record_changed)
	level.record_changed.connect(_on_record_changed.unbind(1))


## The game's own edits: those that were signalled, and those that the tracker has come upon.
func find_edits() -> Array[Dictionary]:
	for record in _signalled_records:
		_check(record)
	if _signalled_cells:
		tracker.check_grids()
	var edits := _note(tracker.take_found())
	_signalled_records.clear()
	_signalled_cells.clear()
	return edits


## Has the tracker check all that these edits are about.
func check(edits: Array) -> void:
	var lists := {}
	for edit: Dictionary in edits:
		lists[edit.list] = true
	for list in tracker.records:
		if lists.has(list):
			tracker.check_members(list)
	for edit: Dictionary in edits:
		var record: Object = tracker.records.get(edit.list, {}).get(edit.key)
		if record:
			tracker.check_record(edit.list, record)
	if lists.has("cells") or lists.has("layers"):
		tracker.check_grids()
	elif lists.has("objects"):
		tracker.check_passable()


## Makes a peer's edits, and returns those that changed something. [method find_edits] comes first.
func write(edits: Array, is_whole := false) -> Array[Dictionary]:
	writer.write(edits, is_whole)
	check(edits)
	var made := _note(tracker.take_found())
	for edit in made:
		if edit.list == "objects" and edit.field == "removed" and edit.value:
			_removed.append(tracker.records.objects[edit.key])
	return made


## Emits the level's signals for the edits so far. A listener may edit the level again.
func announce() -> void:
	var removed := _removed
	var cells := _cells
	var fields := _fields
	_removed = []
	_cells = {}
	_fields = {}
	for object in removed:
		_announced = object
		_level.object_removed.emit(object)
	for cell in cells:
		_announced = cell
		_level.cell_changed.emit(cell)
	for record in fields:
		_announced = record
		if record is LevelmillRecord or record == _level:
			var names := PackedStringArray(fields[record].keys())
			_level.record_changed.emit(record as LevelmillRecord, names)
	_announced = null


func _note(edits: Array[Dictionary]) -> Array[Dictionary]:
	var is_ground_changed := false
	for edit in edits:
		if edit.list == "cells":
			is_ground_changed = true
			var cell := _Changes.cell_at(edit.key, _level.size.x)
			if not _signalled_cells.has(cell):
				_cells[cell] = true
		elif tracker.records.has(edit.list) and edit.field != "order":
			is_ground_changed = (
				is_ground_changed or edit.list == "objects" and edit.field in BLOCKING
			)
			var fields: Dictionary = _fields.get_or_add(tracker.records[edit.list][edit.key], {})
			fields["added" if edit.field == "erased" and not edit.value else edit.field] = true
			if edit.list == "actors" and is_same(edit.get("name"), "removed"):
				fields["removed"] = true
	if is_ground_changed:
		tracker.check_passable()
		for index in tracker.update_passable():
			_cells[_Changes.cell_at(index, _level.size.x)] = true
	return edits + tracker.take_found()


func _check(record: Object) -> void:
	for list in tracker.records:
		var is_in_list: bool = (
			record == _level
			if list == "level"
			else is_instance_of(record, _level.get(list).get_typed_script())
		)
		if is_in_list:
			tracker.check_members(list)
			if tracker.key_of(record) != null:
				tracker.check_record(list, record)


func _on_cell_changed(cell: Vector2i) -> void:
	if not is_same(cell, _announced):
		_signalled_cells[cell] = true


func _on_record_changed(record: LevelmillRecord) -> void:
	if not record or not is_same(record, _announced):
		_signalled_records[record as Object if record else _level] = true
