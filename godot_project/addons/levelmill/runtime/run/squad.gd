class_name LevelmillSquad
extends RefCounted
## The units of one kind in an army.

## Its row in the table of units, such as "skeleton".
var unit: String
## A translation key: see [method LevelmillRunMap.get_text].
var name: String
## How many of the unit the army has.
var count: int
## Of each unit.
var strength: int


func _init(wire: Dictionary) -> void:
	unit = wire.unit
	name = wire.name
	count = wire.count
	strength = wire.strength
