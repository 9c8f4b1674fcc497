extends RefCounted
## Passes what Python prints on to Godot's output, up to a limit each second.

const _Unpacker := preload("../../msgpack/unpacker.gd")

const PORT_LINE := "levelmill port "
const MAX_KEPT_BYTES := 4000
const MAX_BYTES_PER_SECOND := 32 * 1024
const NEWLINE := 10

## 0 until the server has said where it listens.
var port := 0

## For stdout and stderr.
var _unfinished: Array[PackedByteArray] = [PackedByteArray(), PackedByteArray()]
var _stderr_tail := PackedByteArray()
var _second_ends := 0
var _allowance := 0
var _dropped_bytes := 0


## To be called often, even with no bytes.
func take(bytes: PackedByteArray, is_stderr: bool) -> void:
	if is_stderr and bytes:
		_stderr_tail = (_stderr_tail + bytes).slice(-MAX_KEPT_BYTES)
	if Time.get_ticks_msec() >= _second_ends:
		_begin_second()
	if bytes.is_empty():
		return
	var pending := _unfinished[int(is_stderr)] + bytes
	var whole := pending.rfind(NEWLINE) + 1
	if pending.size() - whole > MAX_KEPT_BYTES:
		whole = pending.size()
	_unfinished[int(is_stderr)] = pending.slice(whole)
	var shown := whole if port == 0 else mini(whole, _allowance)
	_allowance -= shown if port else 0
	_dropped_bytes += whole - shown
	if shown:
		_show(_Unpacker.decode_text(pending.slice(0, shown)), is_stderr)


## The end of what it wrote to stderr.
func get_stderr_tail() -> String:
	return _Unpacker.decode_text(_stderr_tail).remove_chars("\r").strip_edges()


func _begin_second() -> void:
	if _dropped_bytes:
		print("[levelmill left out %s of Python's output]" % String.humanize_size(_dropped_bytes))
	_dropped_bytes = 0
	_allowance = MAX_BYTES_PER_SECOND
	_second_ends = Time.get_ticks_msec() + 1000


func _show(text: String, is_stderr: bool) -> void:
	var lines := text.remove_chars("\r").trim_suffix("\n")
	if port == 0:
		if not is_stderr and PORT_LINE in lines:
			port = lines.get_slice(PORT_LINE, 1).get_slice("\n", 0).to_int()
	elif is_stderr:
		printerr(lines)
	else:
		print(lines)
