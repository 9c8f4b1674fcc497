extends RefCounted
## What follows the loss of Python: which orders are repeated, how soon, and when to give up.

const _Connection := preload("connection.gd")
const _PendingRequest := preload("pending_request.gd")

## The wait after each death in a row. One more death ends the trying.
const PAUSES_MSEC: Array[int] = [0, 100, 200, 400, 800]
const GIVEN_UP := (
	"Python was lost %d times in a row, and is not started again until Levelmill.restart(). "
	+ "The last time: %s"
)
const NOT_RESTARTABLE := "%s\nEmbedded Python can't be restarted: start the game again."

var _deaths := 0
var _due := 0


class _Verdict:
	var to_repeat: Array[_PendingRequest] = []
	var to_fail: Array[_PendingRequest] = []
	## Set when Python is given up on.
	var failure: LevelmillError


func is_due() -> bool:
	return Time.get_ticks_msec() >= _due


## Python has answered, so earlier deaths no longer count.
func forget() -> void:
	_deaths = 0


func judge(lost: _Connection, unanswered: Array[_PendingRequest]) -> _Verdict:
	var verdict := _Verdict.new()
	var at_work := unanswered.filter(
		func(order: _PendingRequest) -> bool: return not order.is_instant()
	)
	var froze := lost.error.code == _Connection.TIMEOUT
	var is_final := froze and not lost.host.can_restart()
	for order in unanswered:
		if order.is_cancelled or order.call_name == "cancel":
			continue
		var repeat := order.call_name in _PendingRequest.REPEATABLE
		if lost.error.code == _Connection.STUCK:
			repeat = repeat or order.id not in lost.begun
		elif not order.is_instant():
			# A second freeze would take as long as the first, so the only suspect gets no trial.
			var guilty := at_work.size() == 1 and (order.is_suspect or froze)
			repeat = repeat and not guilty and not is_final
			order.is_suspect = true
		(verdict.to_repeat if repeat else verdict.to_fail).append(order)
	if is_final:
		verdict.failure = LevelmillError.new("no_python", NOT_RESTARTABLE % lost.error.message)
	elif unanswered and lost.error.code != _Connection.STUCK:
		verdict.failure = _count_death(lost.error)
	return verdict


func _count_death(cause: LevelmillError) -> LevelmillError:
	_deaths += 1
	if _deaths > PAUSES_MSEC.size():
		return LevelmillError.new("no_python", GIVEN_UP % [_deaths, cause.message])
	_due = Time.get_ticks_msec() + PAUSES_MSEC[_deaths - 1]
	return null
