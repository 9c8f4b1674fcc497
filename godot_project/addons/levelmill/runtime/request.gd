class_name LevelmillRequest
extends RefCounted
## One request to Python or to the game's packs, which can be watched, awaited or cancelled.

## Python has reached [param stage], with the share [param done] of its stages behind it.
signal progress(stage: String, done: float)
## There is a result or an error. Never emitted during the call that made the request.
signal finished
## The caller no longer wants the result. For the add-on's own use.
signal cancel_asked

## Whether there is a result or an error.
var is_done := false
## Null unless the request failed.
var error: LevelmillError
## For a level, a [LevelmillLevel], which carries the error too. Null until done.
var result: Variant


## The result, as soon as there is one. Unlike the signal, this can't be missed.
func wait() -> Variant:
	if not is_done:
		await finished
	return result


## Ends the request with the error code "cancelled". Python drops it at its next stage.
func cancel() -> void:
	if not is_done:
		cancel_asked.emit()
