@tool
extends RefCounted
## Work in small steps. Each runs as it is added, unless the work is sliced: then they wait for
## [method advance], so that the main thread can do long work and still draw frames.
##
## Either way the order is the same: what a step adds runs before the steps that follow it.

const NO_DEADLINE := 1 << 62
const BATCH := 32
const MIN_SLICE_USEC := 5_000
const MAX_SLICE_USEC := 40_000

static var _frame := -1
static var _frame_began_usec := 0
static var _frame_deadline_usec := 0

var is_sliced: bool

var _waiting: Array[Callable] = []
## Where the running step's own steps go, or -1.
var _insert_at := -1


func _init(sliced := false) -> void:
	is_sliced = sliced


## When sliced work must stop in this frame. All of it shares a third of the frame's time, so that
## a game with slow frames waits no longer than one with quick ones. On the main thread.
static func get_frame_deadline() -> int:
	var frame := Engine.get_process_frames()
	if frame != _frame:
		var now := Time.get_ticks_usec()
		var third := floori((now - _frame_began_usec) / 3.0) if frame == _frame + 1 else 0
		_frame_deadline_usec = now + clampi(third, MIN_SLICE_USEC, MAX_SLICE_USEC)
		_frame_began_usec = now
		_frame = frame
	return _frame_deadline_usec


func add(step: Callable) -> void:
	if not is_sliced:
		step.call()
	elif _insert_at < 0:
		_waiting.append(step)
	else:
		_waiting.insert(_insert_at, step)
		_insert_at += 1


## Calls [param step] with each of [param entries].
func add_each(entries: Array, step: Callable, batch := BATCH) -> void:
	for from in range(0, entries.size(), batch):
		add(_call_each.bind(entries.slice(from, from + batch), step))


## Takes one step at least, and returns whether none is left.
func advance(deadline_usec: int) -> bool:
	while _waiting:
		_insert_at = 0
		var step: Callable = _waiting.pop_front()
		step.call()
		_insert_at = -1
		if Time.get_ticks_usec() >= deadline_usec:
			break
	return is_done()


func is_done() -> bool:
	return _waiting.is_empty()


## Drops the steps that are left, which may hold this object and so keep it alive.
func clear() -> void:
	_waiting.clear()


static func _call_each(entries: Array, step: Callable) -> void:
	for entry: Variant in entries:
		step.call(entry)
