extends RefCounted
## Counts the values in msgpack without building any, since one byte of it can cost a hundred or
## more of memory. Python's `tally.py` is its twin.

const _FileErrors := preload("file_errors.gd")
const _Unpacker := preload("../msgpack/unpacker.gd")

const MOST_VALUES := _Unpacker.MOST_VALUES
const MOST_CONTAINERS := _Unpacker.MOST_CONTAINERS

## By marker from 0xc0: the bytes that follow it, or if negative the bytes of the length that does.
const _FOLLOWING: PackedInt32Array = [
	0, 0, 0, 0, -1, -2, -4, 0, 0, 0, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 0, 0, 0, 0, 0, -1, -2, -4
]

var _values := 0
var _containers := 0


## Null unless these, together, hold too much.
static func check(documents: Array[PackedByteArray], subject: String) -> LevelmillError:
	var total := 0
	for bytes in documents:
		total += bytes.size()
	if total > _FileErrors.MAX_BYTES:
		return _FileErrors.over_limit(subject)
	var tally := new()
	# Every value takes a byte, so a small file needs no counting.
	for bytes: PackedByteArray in documents if total > MOST_CONTAINERS else []:
		tally._add(bytes)
	if tally._values > MOST_VALUES:
		return _FileErrors.over_limit(subject, "16,000,000 values")
	if tally._containers > MOST_CONTAINERS:
		return _FileErrors.over_limit(subject, "2,000,000 lists and maps")
	return null


## Stops at the end of the first value, or at what it can't read. The decoder then names the fault.
func _add(bytes: PackedByteArray) -> void:
	var at := 0
	var seen := _values
	_values += 1
	while at < bytes.size() and seen < _values and _values <= MOST_VALUES:
		var marker := bytes[at]
		at += 1
		seen += 1
		if marker < 0x80 or marker >= 0xe0:
			continue
		if marker >= 0xa0 and marker < 0xc0:
			at += marker & 0x1f
		elif marker >= 0xc0 and marker < 0xdc:
			var following := _FOLLOWING[marker - 0xc0]
			at += following if following >= 0 else _length(bytes, at, -following) - following
		else:
			var width := 0 if marker < 0xa0 else 2 << (marker & 1)
			var count := _length(bytes, at, width) if width else marker & 0x0f
			_values += count * 2 if marker < 0x90 or marker >= 0xde else count
			_containers += 1
			at += width
			var is_cut_short := _values - seen > bytes.size() - at
			if is_cut_short or _containers > MOST_CONTAINERS:
				return


static func _length(bytes: PackedByteArray, at: int, width: int) -> int:
	var length := 0
	for byte in bytes.slice(at, at + width):
		length = length * 256 + byte
	return length
