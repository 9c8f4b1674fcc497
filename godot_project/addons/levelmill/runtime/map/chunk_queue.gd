extends RefCounted
## Small jobs, kept by chunk and done nearest first within a time budget.

var total := 0
var done := 0

var _of_chunk: Dictionary[Vector2i, Array] = {}
## Farthest first, so that the next chunk is at the back.
var _order: Array[Vector2i] = []
var _sorted_for: Variant = null


func add(chunk: Vector2i, job: Callable) -> void:
	if not _of_chunk.has(chunk):
		_of_chunk[chunk] = []
		_order.append(chunk)
		_sorted_for = null
	_of_chunk[chunk].append(job)
	total += 1


func is_empty() -> bool:
	return _order.is_empty()


## Works until the clock passes [param deadline_usec], and always does at least one job.
func work(focus: Vector2i, deadline_usec: int) -> void:
	if _sorted_for != focus:
		_sort(focus)
	while _order:
		var chunk := _order[-1]
		var job: Callable = _of_chunk[chunk].pop_front()
		if _of_chunk[chunk].is_empty():
			_of_chunk.erase(chunk)
			_order.pop_back()
		done += 1
		job.call()
		if Time.get_ticks_usec() >= deadline_usec:
			return


func _sort(focus: Vector2i) -> void:
	# Vectors sort natively, by x first; a custom comparison would take frames on a large level.
	var ranked: Array[Vector3i] = []
	for chunk in _order:
		ranked.append(Vector3i(-chunk.distance_squared_to(focus), chunk.x, chunk.y))
	ranked.sort()
	for index in ranked.size():
		_order[index] = Vector2i(ranked[index].y, ranked[index].z)
	_sorted_for = focus
