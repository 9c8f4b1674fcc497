extends "unpacker.gd"
## Reads msgpack in steps. It keeps a stack in place of recursion, so that it can stop anywhere.

const _Steps := preload("../steps.gd")

const VALUES_PER_STEP := 400

var _is_sliced := false
## The lists and maps that are being filled, outermost first, and the entries that each still lacks.
var _unfilled := []
var _lacking := PackedInt64Array()


## The last step calls [param then] with what [method unpack] would give. It should hold this
## object, which the steps don't.
func unpack_in(steps: _Steps, bytes: PackedByteArray, then: Callable) -> void:
	if not steps.is_sliced:
		then.call(unpack(bytes))
		return
	_open_bytes(bytes)
	steps.add(_begin.bind(steps, then))


func _begin(steps: _Steps, then: Callable) -> void:
	_is_sliced = true
	_fill(steps, _read(0), then)


func _fill(steps: _Steps, value: Variant, then: Callable) -> void:
	for _value in VALUES_PER_STEP:
		if _unfilled and not fault:
			_read_entry(_unfilled.size() - 1)
	if _unfilled and not fault:
		steps.add(_fill.bind(steps, value, then))
		return
	_is_sliced = false
	_check_end(_bytes)
	then.call(null if fault else value)


func _read_entry(top: int) -> void:
	if _lacking[top] == 0:
		_unfilled.resize(top)
		_lacking.resize(top)
		return
	_lacking[top] -= 1
	var container: Variant = _unfilled[top]
	var first: Variant = _read_next(top + 1)
	if container is Array:
		container.append(first)
	elif first is String:
		container[first] = _read_next(top + 1)
	else:
		_fail(NO_TEXT_KEY)


## A short text goes the way that has a cache.
func _read_next(depth: int) -> Variant:
	var is_text := _at < _bytes.size() and _bytes[_at] >= 0xa0 and _bytes[_at] < 0xc0
	var values := _read_values(1, depth) if is_text else [_read(depth)]
	return values[0] if values else null


func _list(count: int, depth: int) -> Array:
	if not _is_sliced:
		return super(count, depth)
	return _open([], count) if _can_nest(count, depth) else []


func _map(count: int, depth: int) -> Dictionary:
	if not _is_sliced:
		return super(count, depth)
	return _open({}, count) if _can_nest(2 * count, depth) else {}


func _open(container: Variant, count: int) -> Variant:
	_unfilled.append(container)
	_lacking.append(count)
	return container
