@tool
extends RefCounted
## Work on a pool thread, which the main thread looks in on and never waits for. Without threads,
## as in Godot's default web export, the main thread does a slice of it in each frame.

const _Steps := preload("../steps.gd")

static var has_threads := OS.has_feature("threads")

## What the work returned, once it is done.
var result: Variant

var _id := -1
var _steps := _Steps.new(not has_threads)


## Work that [param takes_steps] gets a steps.gd as its first argument, and may leave to those
## steps the filling in of what it returns. Work that [param is_long] does not hold up the other
## tasks, to which the pool may give a single thread.
func _init(work: Callable, takes_steps := false, is_long := false) -> void:
	var run := _run.bind(work, takes_steps)
	if has_threads:
		_id = WorkerThreadPool.add_task(run, is_long)
	else:
		_steps.add(run)
		(Engine.get_main_loop() as SceneTree).process_frame.connect(_advance)


func is_done() -> bool:
	if _id >= 0 and WorkerThreadPool.is_task_completed(_id):
		join()
	return _id < 0 and _steps.is_done()


## Waits for the end. The pool needs this once for every task, even one whose result is unwanted.
func join() -> void:
	_steps.advance(_Steps.NO_DEADLINE)
	while _id >= 0 and not WorkerThreadPool.is_task_completed(_id):
		# Work that loads a resource waits for the renderer, which only the main thread serves.
		RenderingServer.force_sync()
		OS.delay_usec(100)
	if _id >= 0:
		WorkerThreadPool.wait_for_task_completion(_id)
		_id = -1


func _advance() -> void:
	if _steps.advance(_Steps.get_frame_deadline()):
		(Engine.get_main_loop() as SceneTree).process_frame.disconnect(_advance)


func _run(work: Callable, takes_steps: bool) -> void:
	result = work.call(_steps) if takes_steps else work.call()
