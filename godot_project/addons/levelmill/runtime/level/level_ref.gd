class_name LevelmillLevelRef
extends RefCounted
## All that it takes to ask for a level, which is then the same every time.

## The name or path that `Levelmill.generate` takes.
var recipe: String
## As text, even if it was given as a number.
var seed: String
## The values that were asked for, by parameter name. The rest are the recipe's own.
var params: Dictionary


## From the keys `recipe`, `seed` and, if there are any, `params`.
func _init(fields: Dictionary) -> void:
	recipe = fields.recipe
	seed = str(fields.seed)
	params = fields.get("params", {})
