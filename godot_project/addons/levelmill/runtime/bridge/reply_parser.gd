extends RefCounted
## Reads the body of a frame into a reply whose shape can be trusted.

const _SlicedUnpacker := preload("../msgpack/sliced_unpacker.gd")
const _Steps := preload("../steps.gd")
const _Unpacker := preload("../msgpack/unpacker.gd")

## The id of an error that belongs to the connection.
const NO_REQUEST := 0
## How every reply starts: a map of two, whose first key is "id".
const PREFIX := "82a26964"
## The key that follows the id in a result.
const RESULT_KEY := "a6726573756c74"
const ERROR_FIELDS: Dictionary[String, int] = {
	"code": TYPE_STRING,
	"message": TYPE_STRING,
	"file": TYPE_STRING,
	"line": TYPE_INT,
	"traceback": TYPE_STRING,
	"scenes": TYPE_ARRAY,
	"begun": TYPE_ARRAY,
}


## What can't be read becomes an error: the request's if its id is legible, else the connection's.
## A result may be large, so it comes as its `id` and its `body`, for [method parse_result].
static func parse(body: PackedByteArray) -> Dictionary:
	var id := _id_in(body)
	if id != NO_REQUEST and body.slice(_id_end(body), _id_end(body) + 7).hex_encode() == RESULT_KEY:
		return {"id": id, "body": body}
	var unpacker := _Unpacker.new()
	return _checked(unpacker.unpack(body), body, unpacker)


## The last step calls [param then] with the reply, which has a `result` or an `error`.
static func parse_result(body: PackedByteArray, steps: _Steps, then: Callable) -> void:
	var unpacker := _SlicedUnpacker.new()
	unpacker.counts_first = false
	var finish := func(reply: Variant) -> void: then.call(_checked(reply, body, unpacker))
	unpacker.unpack_in(steps, body, finish)


static func _checked(reply: Variant, body: PackedByteArray, unpacker: _Unpacker) -> Dictionary:
	if reply is Dictionary and _is_well_formed(reply):
		if reply.has("result") and reply.result.has("checksum"):
			# Saves hold a result's own bytes. They follow the prefix, the id and "result".
			reply.result.packed = body.slice(_id_end(body) + 7)
		return reply
	var cause := unpacker.fault if unpacker.fault else "it is no result, error or progress"
	var error := {
		"code": "limit" if unpacker.is_over_limit else "protocol",
		"message": "Python's reply can't be read: %s." % cause,
	}
	return {"id": _id_in(body), "error": error}


static func _id_in(body: PackedByteArray) -> int:
	var has_id := body.slice(0, 4).hex_encode() == PREFIX
	var id: Variant = _Unpacker.new().unpack_first(body.slice(4, 13)) if has_id else null
	return id if id is int else NO_REQUEST


static func _id_end(body: PackedByteArray) -> int:
	return 4 + {0xcc: 2, 0xcd: 3, 0xce: 5, 0xcf: 9}.get(body[4], 1)


static func _is_well_formed(reply: Dictionary) -> bool:
	if reply.size() != 2 or reply.get("id") is not int:
		return false
	var error: Variant = reply.get("error")
	if error is Dictionary:
		return error.has_all(["code", "message"]) and error.keys().all(_fits.bind(error))
	if reply.id == NO_REQUEST:
		return false
	var progress: Variant = reply.get("progress")
	if progress is Dictionary:
		var done := typeof(progress.get("done"))
		return progress.get("stage") is String and done in [TYPE_INT, TYPE_FLOAT]
	return reply.get("result") is Dictionary


static func _fits(field: String, error: Dictionary) -> bool:
	return not ERROR_FIELDS.has(field) or typeof(error[field]) == ERROR_FIELDS[field]
