extends RefCounted
## Plain data from a file, or why there is none.

const _FileErrors := preload("file_errors.gd")
const _ResultValidator := preload("result_validator.gd")
const _Schema := preload("schema.gd")
const _SlicedUnpacker := preload("../msgpack/sliced_unpacker.gd")
const _Steps := preload("../steps.gd")
const _Unpacker := preload("../msgpack/unpacker.gd")

const RESULT_FORMAT := 1

var error: LevelmillError
var wire := {}


## Null unless these parts, together, hold too much.
static func check_limits(parts: Array[PackedByteArray], subject: String) -> LevelmillError:
	var total := 0
	for bytes in parts:
		total += bytes.size()
	if total > _FileErrors.MAX_BYTES:
		return _FileErrors.over_limit(subject)
	var unpacker := _Unpacker.new()
	unpacker.check_limits(parts)
	var limit := unpacker.fault.get_slice("limit of ", 1)
	return _FileErrors.over_limit(subject, limit) if unpacker.fault else null


## Decodes a map that must have this schema.
func read_map(
	bytes: PackedByteArray, subject: String, schema: Dictionary, steps := _Steps.new()
) -> void:
	var unpacker := _SlicedUnpacker.new()
	unpacker.unpack_in(steps, bytes, _take_map.bind(unpacker, subject, schema))


## Decodes a packed result, which then looks as it does in Python's reply.
func read_result(bytes: PackedByteArray, subject: String, steps := _Steps.new()) -> void:
	# The checksum is the last value, and covers every byte before it.
	if bytes.size() <= 32 or _FileErrors.sha256_of(bytes, 32) != bytes.slice(-32):
		error = _FileErrors.damaged(subject, "its content does not match its checksum")
		if "format".to_utf8_buffer().hex_encode() not in bytes.slice(0, 12).hex_encode():
			error = _FileErrors.other_kind(subject, "saved level")
		return
	read_map(bytes, subject, {"format": TYPE_INT}, steps)
	steps.add(_check_result.bind(bytes, subject))


func _take_map(value: Variant, unpacker: _Unpacker, subject: String, schema: Dictionary) -> void:
	var fault := unpacker.fault if unpacker.fault else _Schema.new().fault_in(value, schema)
	if unpacker.is_over_limit:
		error = _FileErrors.over_limit(subject, fault.get_slice("limit of ", 1))
	elif fault:
		error = _FileErrors.damaged(subject, fault)
	else:
		wire = value


func _check_result(bytes: PackedByteArray, subject: String) -> void:
	if error:
		return
	if wire.format > RESULT_FORMAT:
		error = _FileErrors.newer(subject, wire.format, RESULT_FORMAT)
	else:
		var fault := _ResultValidator.fault_in(wire) if wire.format > 0 else "it has no format"
		error = _FileErrors.damaged(subject, fault) if fault else null
	wire = {} if error else wire.merged({"packed": bytes}, true)
