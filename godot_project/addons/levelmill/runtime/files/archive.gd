extends RefCounted
## The container of saves and packs: compressed parts, each with a checksum, of which any one can
## be read alone. Python's `archive.py` is its twin.

const _Disk := preload("disk.gd")
const _FileErrors := preload("file_errors.gd")

const FORMAT := 1
const MAGIC: PackedByteArray = [0x89, 0x4c, 0x56, 0x4d, 0x0d, 0x0a, 0x1a, 0x0a]
const SAVE := "SAVE"
const PACK := "PACK"
const MAX_PARTS := 100_000

const _CHECKSUM_AT := 20
const _HEADER_BYTES := 52
const _ROW_BYTES := 40
const _MAX_TABLE_BYTES := 16 * 1024 * 1024

## Null unless the file can't be used at all.
var error: LevelmillError
var path: String
## Each part's length once it is inflated.
var sizes := PackedInt64Array()

var _table: PackedByteArray
## Where each part begins, and then where the last one ends.
var _offsets := PackedInt64Array()


class _Part:
	var error: LevelmillError
	var bytes := PackedByteArray()


func _init(file_path: String, kind: String) -> void:
	path = file_path
	var file := FileAccess.open(_Disk.find(path), FileAccess.READ)
	error = _read_header(file, kind) if file else _FileErrors.unreadable(path)
	if not error:
		error = _read_table(file.get_length())


static func is_archive(bytes: PackedByteArray) -> bool:
	return bytes.slice(0, MAGIC.size()) == MAGIC


static func bytes_of(kind: String, parts: Array[PackedByteArray]) -> PackedByteArray:
	var table := PackedByteArray()
	var body := PackedByteArray()
	for part in parts:
		var stored := part.compress(FileAccess.COMPRESSION_DEFLATE)
		table.append_array(PackedInt32Array([stored.size(), part.size()]).to_byte_array())
		table.append_array(_FileErrors.sha256_of(stored))
		body.append_array(stored)
	var numbers := PackedInt32Array([FORMAT, table.size()]).to_byte_array()
	var head := MAGIC + kind.to_ascii_buffer() + numbers
	return head + _FileErrors.sha256_of(head + table) + table + body


## Opens the file anew, so that threads can read side by side and the file can be replaced.
func read(index: int) -> _Part:
	var part := _Part.new()
	var file := FileAccess.open(_Disk.find(path), FileAccess.READ)
	if not file:
		part.error = _FileErrors.unreadable(path)
		return part
	file.seek(_offsets[index])
	var stored := file.get_buffer(_offsets[index + 1] - _offsets[index])
	var row_end := (index + 1) * _ROW_BYTES
	if _FileErrors.sha256_of(stored) != _table.slice(row_end - 32, row_end):
		part.error = _FileErrors.damaged(path, "its content does not match its checksum")
		return part
	part.bytes = stored.decompress(sizes[index], FileAccess.COMPRESSION_DEFLATE)
	if part.bytes.size() != sizes[index]:
		part.error = _FileErrors.damaged(path, "a part does not inflate to its stated size")
	return part


func _read_header(file: FileAccess, kind: String) -> LevelmillError:
	var header := file.get_buffer(_HEADER_BYTES)
	var begins := MAGIC + kind.to_ascii_buffer()
	if header.slice(0, begins.size()) != begins:
		return _FileErrors.other_kind(path, kind.to_lower())
	var length := header.decode_u32(16) if header.size() == _HEADER_BYTES else -1
	if length < 0 or length > mini(_MAX_TABLE_BYTES, file.get_length() - _HEADER_BYTES):
		return _FileErrors.damaged(path, "it ends too early")
	_table = file.get_buffer(length)
	if _FileErrors.sha256_of(header.slice(0, _CHECKSUM_AT) + _table) != header.slice(_CHECKSUM_AT):
		return _FileErrors.damaged(path, "its content does not match its checksum")
	if header.decode_u32(12) > FORMAT:
		return _FileErrors.newer(path, header.decode_u32(12), FORMAT)
	if header.decode_u32(12) == 0 or length == 0 or length % _ROW_BYTES != 0:
		return _FileErrors.damaged(path, "its table of parts is not whole")
	return null


func _read_table(file_bytes: int) -> LevelmillError:
	if _table.size() > MAX_PARTS * _ROW_BYTES:
		return _FileErrors.over_limit(path, "100,000 parts")
	_offsets.append(_HEADER_BYTES + _table.size())
	for row in range(0, _table.size(), _ROW_BYTES):
		var stored := _table.decode_u32(row)
		sizes.append(_table.decode_u32(row + 4))
		_offsets.append(_offsets[-1] + stored)
		if maxi(stored, sizes[-1]) > _FileErrors.MAX_BYTES:
			return _FileErrors.over_limit("A part of " + path)
		if mini(stored, sizes[-1]) == 0:
			return _FileErrors.damaged(path, "a part is empty")
	if _offsets[-1] > file_bytes:
		return _FileErrors.damaged(path, "it ends too early")
	return _FileErrors.damaged(path, "bytes follow its end") if _offsets[-1] < file_bytes else null
