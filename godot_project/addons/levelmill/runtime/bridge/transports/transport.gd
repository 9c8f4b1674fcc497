@abstract
extends RefCounted
## Starts Python somewhere, and carries bytes to it and back. No call may wait.
##
## Frames, the handshake, time limits and restarts are the same for every transport, and lie outside
## it. To add one, extend this script in this folder and list it in client.gd's `_make_transport`.
## It is made on the main thread, and is launched again after each loss of Python.

## The process id of Python, or 0.
var pid := 0
## When bytes last came or went, prints included.
var last_traffic_msec := 0

## Whether it can work on this platform.
@abstract func is_supported() -> bool

## Whether a thread other than the main one may drive it.
@abstract func allows_thread() -> bool

## Starts Python. [param failure] says why the last launch gave no handshake, so that the next
## candidate is tried; "" begins anew. Returns "", or the whole message once no candidate is left.
@abstract func launch(failure: String) -> String

## Python has answered the handshake. Returns false if that was only a trial, to be launched again.
@abstract func accept() -> bool

## Called at every step, to move bytes and pass on what Python prints.
@abstract func poll() -> void

## Begins a new stream, and returns false while Python is not ready for one.
@abstract func open() -> bool

@abstract func is_open() -> bool

## Queues bytes to send.
@abstract func write(bytes: PackedByteArray) -> void

## The bytes that have come, which may be none.
@abstract func read(max_bytes: int) -> PackedByteArray

@abstract func is_running() -> bool

## Whether [method close] ends Python, even one that is frozen.
@abstract func can_restart() -> bool

## Why Python ended before the handshake.
@abstract func describe_failed_start() -> String

## How Python ended, as in "ended with code 3".
@abstract func describe_end() -> String

## The end of what Python wrote to stderr.
@abstract func get_stderr_tail() -> String

## Ends the stream, and Python too if it can.
@abstract func close() -> void


## Whether Python comes over the network. Its start is then slow, and may work after a failure.
func is_downloaded() -> bool:
	return false


## The share of the start that is done, where that is known.
func get_start_progress() -> float:
	return 0.0


## Where Python hears nothing while it works, the id of the request that it works on; otherwise 0.
func get_running_request() -> int:
	return 0
