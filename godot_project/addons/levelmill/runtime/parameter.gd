class_name LevelmillParameter
extends RefCounted
## One parameter of a recipe.

## "width" for the layout's own, "furnish.density" for a step's.
var name: String
## One of int, float, bool, text, choice, point, list, file, seed and data.
var kind: String
## What it does, as shown in the dock.
var description: String
## The value that it has when a request leaves it out.
var default: Variant
## A number's lowest value, or -INF.
var least: float
## A number's highest value, or INF.
var most: float
## The values that a choice may take.
var choices: PackedStringArray
## Whether it may be null.
var optional: bool


func _init(wire: Dictionary) -> void:
	name = wire.name
	kind = wire.kind
	description = wire.description
	default = wire.default
	least = -INF if wire.least == null else wire.least
	most = INF if wire.most == null else wire.most
	choices = wire.choices
	optional = wire.optional
