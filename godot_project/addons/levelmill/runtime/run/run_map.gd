class_name LevelmillRunMap
extends LevelmillResult
## The branching map of a run. [LevelmillRunView] shows it, and [LevelmillRunProgress] walks it.

## What the view's own translation keys say where the game has no translation.
const ENGLISH := {
	"run.ui.act": "Act {number}",
	"run.ui.here": "You are here",
	"run.ui.next": "You can go here",
	"run.ui.ahead": "Further ahead",
	"run.ui.visited": "Visited",
	"run.ui.missed": "Out of reach",
	"run.ui.squad": "{count} × {unit}",
	"run.ui.separator": ", ",
	"run.ui.stakes": "Strength {strength} · Reward {reward}",
}

## What asks for this map again.
var ref: LevelmillLevelRef
## Equal for equal maps. It ties a save to this one.
var fingerprint := ""
## Column by column from the top: the start is first, and the end last.
var nodes: Array[LevelmillRunNode] = []
## The tables' own text for each translation key that the nodes use.
var texts := {}


## For the add-on's own use.
static func from_reply(wire: Dictionary, failure: LevelmillError) -> LevelmillRunMap:
	var map := LevelmillRunMap.new()
	if map.read_header(wire, failure, "run_map"):
		map.ref = LevelmillLevelRef.new(wire)
		map.fingerprint = wire.fingerprint
		map.texts = wire.texts
		for each: Dictionary in wire.nodes:
			map.nodes.append(LevelmillRunNode.new(each))
	return map


## The nodes of one move, from the top.
func get_column(move: int) -> Array[LevelmillRunNode]:
	return nodes.filter(func(node: LevelmillRunNode) -> bool: return node.move == move)


## The game's translation of [param key], or else the text that came with the map.
func get_text(key: String) -> String:
	var translated := tr(key)
	return translated if translated != key else texts.get(key, ENGLISH.get(key, key))
