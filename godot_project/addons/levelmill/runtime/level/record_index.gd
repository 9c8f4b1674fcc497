extends RefCounted
## Finds a record by what it is and where it stands, since an update may change its index.
##
## A mark is `[kind, x, y, n, is_unique]`: the n-th of its kind on that cell, and whether it is the
## only one of its kind in the level. The only one is found even if it has moved.

const MARK_SHAPE := [TYPE_STRING, TYPE_FLOAT, TYPE_FLOAT, TYPE_FLOAT, TYPE_BOOL]

## For each record.
var marks: Array[Array] = []

var _by_cell: Dictionary[Array, Array] = {}
var _by_kind: Dictionary[String, Array] = {}


## Of records, or of dictionaries of their fields.
func _init(records: Array) -> void:
	for record: Variant in records:
		var kind := _kind_of(record)
		var cell := cell_of(record)
		var here: Array = _by_cell.get_or_add([kind, cell], [])
		here.append(marks.size())
		_by_kind.get_or_add(kind, []).append(marks.size())
		marks.append([kind, cell.x, cell.y, here.size() - 1, false])
	for mark in marks:
		mark[4] = _by_kind[mark[0]].size() == 1


## The mark of what is no record, such as the level or a cell.
static func mark_at(cell := Vector2i.ZERO) -> Array:
	return ["", cell.x, cell.y, 0, false]


static func cell_in(mark: Array) -> Vector2i:
	return Vector2i(int(mark[1]), int(mark[2]))


static func cell_of(record: Variant) -> Vector2i:
	for field: String in ["cell", "center", "rect", "rects"]:
		var value: Variant = record.get(field)
		value = value[0] if value is Array and value else value
		if value is Vector2i or value is Rect2i:
			return value if value is Vector2i else value.position
	return Vector2i.ZERO


## The index of the marked record, or -1.
func find(mark: Array) -> int:
	var here: Array = _by_cell.get([mark[0], cell_in(mark)], [])
	if int(mark[3]) in range(here.size()):
		return here[int(mark[3])]
	var of_kind: Array = _by_kind.get(mark[0], [])
	return of_kind[0] if mark[4] and of_kind.size() == 1 else -1


static func _kind_of(record: Variant) -> String:
	if record.get("needs") is PackedStringArray:
		return ", ".join(record.get("needs"))
	for field: String in ["kind", "type", "piece", "name", "action"]:
		if record.get(field) is String:
			return record.get(field)
	return ""
