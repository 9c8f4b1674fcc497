extends RefCounted
## Reads msgpack into plain data. It checks every length, since reading past the end of a buffer
## gives garbage in silence.

const _Utf8 := preload("../bridge/utf8.gd")

const MOST_DEPTH := 32
## One byte can stand for a value of 24 bytes, or a list of over 100, so bytes alone cap too little.
const MOST_VALUES := 16_000_000
const MOST_CONTAINERS := 2_000_000
const MOST_KNOWN := 1024

## Why the bytes could not be read; empty if they could.
var fault := ""
## Whether the fault is a stated limit.
var is_over_limit := false

var _bytes: PackedByteArray
var _at := 0
var _values := 0
var _containers := 0
## Texts by their bytes, since a level repeats a few keys and names thousands of times.
var _known := {}


func unpack(bytes: PackedByteArray) -> Variant:
	var value: Variant = unpack_first(bytes)
	if _at < bytes.size():
		_fail("bytes follow its end")
	return null if fault else value


## The value that the bytes begin with, whatever follows it.
func unpack_first(bytes: PackedByteArray) -> Variant:
	_bytes = bytes
	_at = 0
	_values = 0
	_containers = 0
	fault = ""
	is_over_limit = false
	var value: Variant = _read(0)
	_bytes = PackedByteArray()
	_known.clear()
	return null if fault else value


func _read(depth: int) -> Variant:
	if not _has(1):
		return null
	var marker := _bytes[_at]
	_at += 1
	if marker < 0x80 or marker >= 0xe0:
		return marker if marker < 0x80 else marker - 0x100
	if marker < 0x90:
		return _map(marker & 0x0f, depth + 1)
	if marker < 0xa0:
		return _list(marker & 0x0f, depth + 1)
	return _text(marker & 0x1f) if marker < 0xc0 else _read_marked(marker, depth)


func _read_marked(marker: int, depth: int) -> Variant:
	var value: Variant = null
	match marker:
		0xc0:
			pass
		0xc2, 0xc3:
			value = marker == 0xc3
		0xc4, 0xc5, 0xc6:
			value = _take(_unsigned(1 << (marker - 0xc4)))
		0xca, 0xcb:
			value = _float(4 << (marker - 0xca))
		0xcc, 0xcd, 0xce, 0xcf:
			value = _unsigned(1 << (marker - 0xcc))
			if value < 0:
				_fail("an integer does not fit 64 signed bits")
		0xd0, 0xd1, 0xd2, 0xd3:
			value = _signed(1 << (marker - 0xd0))
		0xd9, 0xda, 0xdb:
			value = _text(_unsigned(1 << (marker - 0xd9)))
		0xdc, 0xdd:
			value = _list(_unsigned(2 << (marker - 0xdc)), depth + 1)
		0xde, 0xdf:
			value = _map(_unsigned(2 << (marker - 0xde)), depth + 1)
		_:
			_fail("it has a value of the unknown type 0x%x" % marker)
	return value


func _list(count: int, depth: int) -> Array:
	var list := []
	if _can_nest(count, depth):
		while list.size() < count and not fault:
			list.append(_read(depth))
	return list


func _map(count: int, depth: int) -> Dictionary:
	var map := {}
	if _can_nest(2 * count, depth):
		for _entry in count:
			var key: Variant = _read(depth)
			if key is not String:
				_fail("a key is not text")
			if fault:
				break
			map[key] = _read(depth)
	return map


func _can_nest(count: int, depth: int) -> bool:
	_values += count
	_containers += 1
	if not _has(count):
		return false
	if depth > MOST_DEPTH:
		_fail("it is over the limit of %d levels of nesting" % MOST_DEPTH)
	elif _values > MOST_VALUES:
		_fail("it is over the limit of 16,000,000 values")
	elif _containers > MOST_CONTAINERS:
		_fail("it is over the limit of 2,000,000 lists and maps")
	is_over_limit = not fault.is_empty()
	return not is_over_limit


func _text(length: int) -> String:
	var bytes := _take(length)
	var text: Variant = _known.get(bytes)
	if text == null:
		text = _Utf8.decode(bytes)
		if text == null:
			_fail("a text is not UTF-8")
			return ""
		if _known.size() < MOST_KNOWN:
			_known[bytes] = text
	return text


func _float(length: int) -> float:
	var bytes := _take(length)
	if fault:
		return 0.0
	bytes.reverse()
	return bytes.decode_float(0) if length == 4 else bytes.decode_double(0)


func _signed(length: int) -> int:
	var value := _unsigned(length)
	var negative := length < 8 and value >= 1 << (8 * length - 1)
	return value - (1 << (8 * length)) if negative else value


func _unsigned(length: int) -> int:
	var value := 0
	for byte in _take(length):
		value = value * 256 + byte
	return value


func _take(length: int) -> PackedByteArray:
	if not _has(length):
		return PackedByteArray()
	_at += length
	return _bytes.slice(_at - length, _at)


func _has(length: int) -> bool:
	if _at + length > _bytes.size():
		_fail("it ends too early")
	return fault.is_empty()


func _fail(cause: String) -> void:
	if not fault:
		fault = cause
