extends RefCounted
## Work on a pool thread, which the main thread looks in on and never waits for.

## What the work returned, once it is done.
var result: Variant

var _id := -1


func _init(work: Callable) -> void:
	_id = WorkerThreadPool.add_task(_run.bind(work))


func is_done() -> bool:
	if _id >= 0 and WorkerThreadPool.is_task_completed(_id):
		join()
	return _id < 0


## Waits for the end. The pool needs this once for every task, even one whose result is unwanted.
func join() -> void:
	while _id >= 0 and not WorkerThreadPool.is_task_completed(_id):
		# Work that loads a resource waits for the renderer, which only the main thread serves.
		RenderingServer.force_sync()
		OS.delay_usec(100)
	if _id >= 0:
		WorkerThreadPool.wait_for_task_completion(_id)
		_id = -1


func _run(work: Callable) -> void:
	result = work.call()
