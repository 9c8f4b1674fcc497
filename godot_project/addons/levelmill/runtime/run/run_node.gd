class_name LevelmillRunNode
extends RefCounted
## One stop on a [LevelmillRunMap].

## Its index in the map's nodes.
var id: int
## Counted from 0.
var act: int
## Its column, counted across all acts. The start's is 0.
var move: int
## 0 is the top of its column.
var row: int
## "start", "combat", "shop", "event" or "end".
var kind: String
## The ids of the nodes that it leads to, from the top.
var next: Array[int] = []
## A translation key: see [method LevelmillRunMap.get_text].
var name: String
## A translation key.
var description: String
## For whatever the game rolls here, such as a shop's stock.
var seed: String

## For combat; otherwise empty.
var faction := ""
## For combat, strongest first.
var army: Array[LevelmillSquad] = []
## For combat: the strength of the whole army.
var strength := 0
## For combat.
var reward := 0
## For combat: pass it to [code]Levelmill.generate_from[/code]. Otherwise null.
var level: LevelmillLevelRef

## For an event: its row in the table of events. Otherwise empty.
var event := ""
## For an event: what it gives, or takes if negative.
var gold := 0
## For an event: what it heals, or costs if negative.
var health := 0


func _init(wire: Dictionary) -> void:
	for fact: String in ["id", "act", "move", "row", "kind", "name", "description", "seed"]:
		set(fact, wire[fact])
	next.assign(wire.next)
	if wire.combat:
		faction = wire.combat.faction
		strength = wire.combat.strength
		reward = wire.combat.reward
		level = LevelmillLevelRef.new(wire.combat.level)
		for squad: Dictionary in wire.combat.army:
			army.append(LevelmillSquad.new(squad))
	if wire.event:
		event = wire.event.kind
		gold = wire.event.gold
		health = wire.event.health
