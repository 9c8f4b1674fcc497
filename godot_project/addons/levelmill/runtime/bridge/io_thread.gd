extends RefCounted
## Steps a dispatcher on a thread, so that decoding a reply costs no frame, and no reply waits for
## the next one.

const _Dispatcher := preload("dispatcher.gd")

var _thread := Thread.new()
var _wake := Semaphore.new()
var _is_stopping := false


func _init(dispatcher: _Dispatcher) -> void:
	_thread.start(_run.bind(dispatcher))


## Has it take a step even though it is idle.
func wake() -> void:
	_wake.post()


## Closes the dispatcher, and waits for the thread to end.
func stop() -> void:
	_is_stopping = true
	wake()
	_thread.wait_to_finish()


func _run(dispatcher: _Dispatcher) -> void:
	while not _is_stopping:
		dispatcher.step()
		if dispatcher.is_idle():
			_wake.wait()
		else:
			OS.delay_usec(dispatcher.get_pause_usec())
	dispatcher.close()
