extends RefCounted
## Reads msgpack into plain data. It checks every length, since reading past the end of a buffer
## gives garbage in silence.

const MAX_DEPTH := 32
## One byte can stand for a value of 24 bytes, or a list of over 100, so bytes alone cap too little.
const MAX_VALUES := 16_000_000
const MAX_CONTAINERS := 2_000_000
const MAX_CACHED := 1024
const NO_TEXT_KEY := "a key is not text"
const TOO_SHORT := "it ends too early"
## In bytes: a text of 31 with its marker.
const LONGEST_SHORT_VALUE := 32
const NEVER_USED := 0xc1
## By marker from 0xc0.
const CONSTANTS := [null, null, false, true]
const BYTE_ORDER_MARK: PackedByteArray = [0xef, 0xbb, 0xbf]
## By marker from 0xc0: the bytes that follow it, or if negative the bytes of the length that does.
const FOLLOWING: PackedInt32Array = [
	0, 0, 0, 0, -1, -2, -4, 0, 0, 0, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 0, 0, 0, 0, 0, -1, -2, -4
]

## Why the bytes could not be read; empty if they could.
var fault := ""
## Whether the fault is a stated limit.
var is_over_limit := false
## Whether it counts all values before it builds any, so that a file of too many takes no memory.
var counts_first := true

var _bytes: PackedByteArray
var _at := 0
var _values := 0
var _containers := 0
## Texts by their bytes, since a level repeats a few keys and names thousands of times.
var _text_cache := {}


## Godot's call drops the first byte order mark, so it is given one to drop.
static func decode_text(bytes: PackedByteArray) -> String:
	return (BYTE_ORDER_MARK + _replace_nul(bytes)).get_string_from_utf8()


## Sets [member fault] if these hold too many values together. It builds none of them.
func check_limits(documents: Array[PackedByteArray]) -> void:
	_values = 0
	_containers = 0
	var total := 0
	for bytes in documents:
		total += bytes.size()
	# Every value takes a byte, so small documents need no counting.
	for bytes: PackedByteArray in documents if total > MAX_CONTAINERS else []:
		_count(bytes)
	fault = ""
	_check_counts()


func unpack(bytes: PackedByteArray) -> Variant:
	var value: Variant = unpack_first(bytes)
	_check_end(bytes)
	return null if fault else value


## The value that the bytes begin with, whatever follows it.
func unpack_first(bytes: PackedByteArray) -> Variant:
	_open_bytes(bytes)
	var value: Variant = _read(0)
	_bytes = PackedByteArray()
	_text_cache.clear()
	return null if fault else value


func _open_bytes(bytes: PackedByteArray) -> void:
	_bytes = bytes
	_at = 0
	check_limits([bytes if counts_first else PackedByteArray()])
	_values = 1
	_containers = 0


## Stops at the end of the first value, or at what it can't read. Decoding then names the fault.
func _count(bytes: PackedByteArray) -> void:
	var at := 0
	var seen := _values
	_values += 1
	while at < bytes.size() and seen < _values and _values <= MAX_VALUES:
		var marker := bytes[at]
		at += 1
		seen += 1
		if marker < 0x80 or marker >= 0xe0:
			continue
		if marker >= 0xa0 and marker < 0xc0:
			at += marker & 0x1f
		elif marker >= 0xc0 and marker < 0xdc:
			var size := FOLLOWING[marker - 0xc0]
			at += size if size >= 0 else _big_endian(bytes.slice(at, at - size)) - size
		else:
			var width := 0 if marker < 0xa0 else 2 << (marker & 1)
			var count := _big_endian(bytes.slice(at, at + width)) if width else marker & 0x0f
			_values += count * 2 if marker < 0x90 or marker >= 0xde else count
			_containers += 1
			at += width
			if _values - seen > bytes.size() - at or _containers > MAX_CONTAINERS:
				return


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
	return _read_values(count, depth) if _can_nest(count, depth) else []


func _map(count: int, depth: int) -> Dictionary:
	var map := {}
	var entries := _read_values(2 * count, depth) if _can_nest(2 * count, depth) else []
	for at in range(0, entries.size(), 2):
		var key: Variant = entries[at]
		if key is not String:
			_fail(NO_TEXT_KEY)
			break
		map[key] = entries[at + 1]
	return map


## A large level has millions of values, and a call costs more than reading one. So the commonest
## kinds are read here, wherever the end is too far to need checking.
func _read_values(count: int, depth: int) -> Array:
	var values := []
	values.resize(count)
	var bytes := _bytes
	var at := _at
	var safe_until := bytes.size() - LONGEST_SHORT_VALUE
	for index in count:
		var marker := bytes[at] if at < safe_until else NEVER_USED
		if marker < 0x80:
			values[index] = marker
			at += 1
			continue
		if marker >= 0xa0 and marker < 0xc0:
			var end := at + marker - 0x9f
			var text: Variant = _text_cache.get(
				(
					bytes.decode_u64(at) & (1 << 8 * (end - at)) - 1
					if end - at < 8
					else bytes.slice(at, end)
				)
			)
			if text != null:
				values[index] = text
				at = end
				continue
		elif marker == 0xcd:
			values[index] = bytes[at + 1] << 8 | bytes[at + 2]
			at += 3
			continue
		elif marker >= 0xe0 or marker == 0xc0 or marker == 0xc2 or marker == 0xc3:
			values[index] = marker - 0x100 if marker >= 0xe0 else CONSTANTS[marker - 0xc0]
			at += 1
			continue
		_at = at + 1
		if marker < 0x90:
			values[index] = _map(marker - 0x80, depth + 1)
		elif marker < 0xa0:
			values[index] = _list(marker - 0x90, depth + 1)
		else:
			_at = at
			values[index] = _read(depth)
			if marker < 0xc0 and not fault:
				_cache_text(values[index], at)
		if fault:
			return []
		at = _at
	_at = at
	return values


## Under the key that [method _read_values] looks for: its bytes with the marker, as a number if
## they fit one.
func _cache_text(text: String, from: int) -> void:
	if _text_cache.size() >= MAX_CACHED:
		_text_cache.clear()
	var is_short := _at - from < 8
	var mask := (1 << 8 * (_at - from)) - 1 if is_short else 0
	_text_cache[_bytes.decode_u64(from) & mask if is_short else _bytes.slice(from, _at)] = text


func _can_nest(count: int, depth: int) -> bool:
	_values += count
	_containers += 1
	if _at + count > _bytes.size():
		_fail(TOO_SHORT)
	elif depth > MAX_DEPTH or _values > MAX_VALUES or _containers > MAX_CONTAINERS:
		_check_counts(depth)
	return not fault


func _check_counts(depth := 0) -> void:
	if depth > MAX_DEPTH:
		_fail("it is over the limit of %d levels of nesting" % MAX_DEPTH)
	elif _values > MAX_VALUES:
		_fail("it is over the limit of 16,000,000 values")
	elif _containers > MAX_CONTAINERS:
		_fail("it is over the limit of 2,000,000 lists and maps")
	is_over_limit = not fault.is_empty()


func _text(length: int) -> String:
	var bytes := _take(length)
	var text := decode_text(bytes)
	if text.to_utf8_buffer() != _replace_nul(bytes):
		_fail("a text is not UTF-8")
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
	return _big_endian(_take(length))


## With U+FFFD, since no String can hold NUL.
static func _replace_nul(bytes: PackedByteArray) -> PackedByteArray:
	if not bytes.has(0):
		return bytes
	var replaced := PackedByteArray()
	for byte in bytes:
		replaced.append_array([byte] if byte else [0xef, 0xbf, 0xbd])
	return replaced


static func _big_endian(bytes: PackedByteArray) -> int:
	var value := 0
	for byte in bytes:
		value = value * 256 + byte
	return value


func _take(length: int) -> PackedByteArray:
	if not _has(length):
		return PackedByteArray()
	_at += length
	return _bytes.slice(_at - length, _at)


func _has(length: int) -> bool:
	if _at + length > _bytes.size():
		_fail(TOO_SHORT)
	return fault.is_empty()


func _check_end(bytes: PackedByteArray) -> void:
	if _at < bytes.size():
		_fail("bytes follow its end")


func _fail(cause: String) -> void:
	if not fault:
		fault = cause
