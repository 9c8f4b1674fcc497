class_name DescentAhead
extends RefCounted
## Has Python make every floor that could come next while the player is still busy.

const LAIR := "descent/lair"
## A saved run keeps its recipe, and these end in another floor.
const LAST_FLOORS := {"descent/run": "descent/keep", "descent/short_run": "descent/keep"}

var _last_floor := LAIR
var _requests: Dictionary[LevelmillRunNode, LevelmillRequest] = {}


static func has_floor(node: LevelmillRunNode) -> bool:
	return node.kind in ["combat", "end"]


func begin(run_recipe: String) -> void:
	_last_floor = LAST_FLOORS.get(run_recipe, LAIR)


## Asks for the floors of the next choices, and drops all others.
func prepare(progress: LevelmillRunProgress) -> void:
	var wanted := progress.get_choices().filter(has_floor)
	for node: LevelmillRunNode in _requests.keys():
		if node not in wanted:
			take(node).cancel()
	for node: LevelmillRunNode in wanted:
		_requests[node] = take(node)


## Null until it is made.
func get_made(node: LevelmillRunNode) -> LevelmillLevel:
	return _requests[node].result if _requests.has(node) else null


## The request that was sent ahead, or else a new one.
func take(node: LevelmillRunNode) -> LevelmillRequest:
	var request: LevelmillRequest = _requests.get(node)
	_requests.erase(node)
	if request and not request.error:
		return request
	if node.level:
		return Levelmill.request_level(node.level.recipe, node.level.seed, node.level.params)
	return Levelmill.request_level(_last_floor, node.seed, {"floor": node.act + 1})
