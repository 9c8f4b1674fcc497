extends RefCounted
## Notices changes to records' `data` and `items` far sooner than a check of every field can.
##
## It holds the containers themselves beside copies, so Godot compares a whole block in one call.

const BLOCK := 32

## Each block is a list of `[list, record]`, their containers, and a copy of those.
var _records: Array[Array] = []
var _containers: Array[Array] = []
var _copies: Array[Array] = []
var _next := 0


func add(list: String, record: Object) -> void:
	if _records.is_empty() or _records[-1].size() == BLOCK:
		for blocks: Array in [_records, _containers, _copies]:
			blocks.append([])
	_records[-1].append([list, record])
	_containers[-1].append([record.get("data"), record.get("items")])
	_copies[-1].append(_containers[-1][-1].duplicate(true))


## Each `[list, record]` that has changed, in the blocks that there is time for.
func find_changed(deadline_usec: int) -> Array[Array]:
	var changed: Array[Array] = []
	for _block in _records.size():
		for index in _records[_next].size() if _containers[_next] != _copies[_next] else 0:
			if _containers[_next][index] != _copies[_next][index]:
				_copies[_next][index] = _containers[_next][index].duplicate(true)
				changed.append(_records[_next][index])
		_next = (_next + 1) % _records.size()
		if Time.get_ticks_usec() >= deadline_usec:
			break
	return changed
