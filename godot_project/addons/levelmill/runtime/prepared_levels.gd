extends RefCounted
## Levels that were asked for ahead of time, until the game takes them.

const MAX_LEVELS := 16

## The oldest comes first.
var _requests: Dictionary[String, LevelmillRequest] = {}


static func key_of(recipe: String, level_seed: Variant, params: Dictionary) -> String:
	return JSON.stringify([recipe, str(level_seed), params], "", true, true)


func has(key: String) -> bool:
	return _requests.has(key) and not _requests[key].error


func add(key: String, request: LevelmillRequest) -> void:
	_requests.erase(key)
	_requests[key] = request
	if _requests.size() > MAX_LEVELS:
		var oldest: String = _requests.keys()[0]
		_requests[oldest].cancel()
		_requests.erase(oldest)


## Each is given out once, since a game changes its levels. Null if there is none, or it failed.
func take(key: String) -> LevelmillRequest:
	var request := _requests[key] if has(key) else null
	_requests.erase(key)
	return request


func drop(keeps_finished: bool) -> void:
	for key: String in _requests.keys():
		_requests[key].cancel()
		if not (keeps_finished and _requests[key].is_done):
			_requests.erase(key)
