extends RefCounted
## What follows the loss of Python: which requests are repeated, how soon, and when to give up.

const _Connection := preload("connection.gd")
const _PendingRequest := preload("pending_request.gd")

## The wait after each death in a row. After the last, Python is given up on.
const BACKOFF_MSEC: Array[int] = [0, 100, 200, 400, 800]
const GIVEN_UP := (
	"Python was lost %d times in a row, and is not started again until Levelmill.restart(). "
	+ "The last time: %s"
)
const NOT_RESTARTABLE := "%s\nEmbedded Python can't be restarted: start the game again."

var _deaths := 0
var _due_msec := 0


class _Decision:
	var to_repeat: Array[_PendingRequest] = []
	var to_fail: Array[_PendingRequest] = []
	## Set when Python is given up on.
	var failure: LevelmillError


func is_due() -> bool:
	return Time.get_ticks_msec() >= _due_msec


## Python has answered, so earlier deaths no longer count.
func reset() -> void:
	_deaths = 0


func decide(lost: _Connection, unanswered: Array[_PendingRequest], can_restart: bool) -> _Decision:
	var decision := _Decision.new()
	var running := unanswered.filter(
		func(pending: _PendingRequest) -> bool: return not pending.is_instant()
	)
	var froze := lost.error.code == _Connection.TIMEOUT
	var is_final := froze and not can_restart
	for pending in unanswered:
		if pending.is_cancelled or pending.call_name == "cancel":
			continue
		var repeat := pending.call_name in _PendingRequest.REPEATABLE
		if lost.error.code == _Connection.STUCK:
			repeat = repeat or pending.id not in lost.begun
		elif not pending.is_instant():
			# A second freeze would take as long as the first, so a lone request is not retried.
			var is_cause := running.size() == 1 and (pending.is_suspect or froze)
			repeat = repeat and not is_cause and not is_final
			pending.is_suspect = true
		(decision.to_repeat if repeat else decision.to_fail).append(pending)
	if is_final:
		decision.failure = LevelmillError.new("no_python", NOT_RESTARTABLE % lost.error.message)
	elif unanswered and lost.error.code != _Connection.STUCK:
		decision.failure = _count_death(lost.error)
	return decision


func _count_death(cause: LevelmillError) -> LevelmillError:
	_deaths += 1
	if _deaths > BACKOFF_MSEC.size():
		return LevelmillError.new("no_python", GIVEN_UP % [_deaths, cause.message])
	_due_msec = Time.get_ticks_msec() + BACKOFF_MSEC[_deaths - 1]
	return null
