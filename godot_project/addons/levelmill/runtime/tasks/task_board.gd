class_name LevelmillTaskBoard
extends LevelmillResult
## Items to fetch from a city, easiest first. All of them can be done together.

## The city that it was made for.
var city: LevelmillLevelRef
## By rising [member LevelmillTask.difficulty].
var tasks: Array[LevelmillTask] = []


## For the add-on's own use.
static func from_reply(wire: Dictionary, failure: LevelmillError) -> LevelmillTaskBoard:
	var board := LevelmillTaskBoard.new()
	if board.read_header(wire, failure, "task_board"):
		board.city = LevelmillLevelRef.new(wire.city)
		for each: Dictionary in wire.tasks:
			board.tasks.append(LevelmillTask.new(each))
	return board
