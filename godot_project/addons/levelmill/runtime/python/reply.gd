class_name LevelmillReply
extends RefCounted
## What a function that was exposed in Python has returned.

const _Values := preload("values.gd")

## Null unless the call failed.
var error: LevelmillError
## Null if the call failed, or if the function returned None.
var value: Variant


## Builds one from Python's reply. For the add-on's own use.
static func from_reply(wire: Dictionary, failure: LevelmillError) -> LevelmillReply:
	var reply := LevelmillReply.new()
	reply.error = failure
	reply.value = _Values.from_wire(wire.get("value"))
	return reply
