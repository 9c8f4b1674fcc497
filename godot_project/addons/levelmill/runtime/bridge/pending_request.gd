extends RefCounted
## A request's data. It has no signals, so any thread may hold it.

const _Steps := preload("../steps.gd")

## Calls that change nothing, and so may be sent again after Python has died over them.
const REPEATABLE: Array[String] = [
	"generate", "describe", "list", "plan", "draw", "pack", "stages", "picture", "stamp", "ping"
]

var id: int
var call_name: String
var args: Dictionary
## Makes the result from the reply and the error.
var build: Callable
## Whether [member build] also takes the steps that may fill its result in.
var builds_in_steps := false
## Set by the main thread, once nobody waits for the answer.
var is_cancelled := false
## Whether Python has died while this was unanswered.
var is_suspect := false
## The scenes that were described for it, each of which it waits for only once.
var refreshed := []


## Whether the server answers it at once, whatever else it is doing.
func is_instant() -> bool:
	return call_name in ["ping", "cancel"]


func result_of(reply: Dictionary, error: LevelmillError, steps := _Steps.new()) -> Variant:
	if builds_in_steps:
		return build.call(reply, error, steps)
	return build.call(reply, error) if build.is_valid() else reply
