class_name LevelmillError
extends RefCounted
## Why something failed.

## The [member code] of a request or a change of level that was cancelled.
const CANCELLED := "cancelled"

## A word that stays the same between releases, such as "parameter" or "no_python".
var code: String
## The cause and how to fix it, in plain text.
var message: String
## Where the cause lies, as a res:// or absolute path; empty if that is not known.
var file := ""
## The line, or a table's row, counted from 1; 0 if it is not known.
var line := 0
## The frames of your own Python code, if that failed. [member message] ends with them too.
var traceback := ""


## An error of your own.
func _init(error_code := "error", error_message := "") -> void:
	code = error_code
	message = error_message


func _to_string() -> String:
	return message


## Builds one from Python's reply. For the add-on's own use.
static func from_wire(wire: Dictionary) -> LevelmillError:
	var error := LevelmillError.new(wire.get("code", "error"), wire.get("message", ""))
	error.file = wire.get("file", "")
	error.line = wire.get("line", 0)
	error.traceback = wire.get("traceback", "")
	return error
