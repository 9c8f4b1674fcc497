@abstract
extends RefCounted
## Where a TCP server runs: in a child process, or on a thread inside Godot.

const _Output := preload("output.gd")

var pid := 0
## Handed over where no other user of the machine can read it, and never printed.
var token := Crypto.new().generate_random_bytes(24).hex_encode()
var output := _Output.new()

## Returns why it could not start, or "".
@abstract func launch() -> String

@abstract func is_running() -> bool

## Passes on what Python has printed, and returns whether there was any.
@abstract func drain() -> bool

## How it ended, as in "ended with code 3".
@abstract func describe_end() -> String

@abstract func stop() -> void


func describe_failed_start() -> String:
	drain()
	var tail := output.get_stderr_tail()
	if "No module named 'levelmill" in tail:
		return "levelmill is not installed for it"
	if "Unknown option: -P" in tail:
		return "it is older than Python 3.11"
	var lines := Array(tail.split("\n", false))
	# After a fatal error, the last lines are a list of threads.
	var fatal := lines.filter(func(line: String) -> bool: return line.begins_with("Fatal"))
	var cause: String = (lines + fatal)[-1].strip_edges() if lines else ""
	return ("it %s: %s" % [describe_end(), cause]).trim_suffix(": ")
