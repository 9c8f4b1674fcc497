extends RefCounted
## Reads the body of a frame into a reply whose shape can be trusted.

const _Unpacker := preload("../msgpack/unpacker.gd")

## The id of an error that belongs to the connection.
const NO_REQUEST := 0
## How every reply starts: a map of two, whose first key is "id".
const PREFIX := "82a26964"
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
static func parse(body: PackedByteArray) -> Dictionary:
	var unpacker := _Unpacker.new()
	var reply: Variant = unpacker.unpack(body)
	if reply is Dictionary and _is_well_formed(reply):
		if reply.has("result") and reply.result.has("checksum"):
			# Saves hold a result's own bytes. They follow the prefix, the id and "result".
			var id_bytes: int = {0xcc: 2, 0xcd: 3, 0xce: 5, 0xcf: 9}.get(body[4], 1)
			reply.result.packed = body.slice(11 + id_bytes)
		return reply
	var cause := unpacker.fault if unpacker.fault else "it is no result, error or progress"
	var error := {
		"code": "limit" if unpacker.is_over_limit else "protocol",
		"message": "Python's reply can't be read: %s." % cause,
	}
	var has_id := body.slice(0, 4).hex_encode() == PREFIX
	var id: Variant = unpacker.unpack_first(body.slice(4, 13)) if has_id else null
	return {"id": id if id is int else NO_REQUEST, "error": error}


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
