class_name LevelmillRecipe
extends RefCounted
## What a recipe makes, and the parameters that it takes.

## Null unless the recipe could not be read.
var error: LevelmillError
## The name to give to [code]Levelmill.generate[/code].
var name := ""
## What it makes, in words.
var description := ""
## The type of its result, such as "level".
var makes := ""
## The version that its results carry in [member LevelmillResult.version].
var version := 0
## The parameters of its layout and of its steps.
var parameters: Array[LevelmillParameter] = []
## Its steps in order, each with an `id`, a `kind` and a `description`.
var steps: Array[Dictionary] = []
## Whether it makes a level for each value of its parameter `floor`.
var has_floors := false
## The parameters, such as `floor` or `chunk`, whose every value has its own random steps and pins.
var keyed_by := PackedStringArray()
## The pins that were saved with it: `seed`, `floor`, `rolls` and `rooms`.
var pins := {}
## The res:// path of its TOML or Python file; empty for a built-in recipe.
var file := ""


## Builds one from Python's reply. For the add-on's own use.
static func from_reply(wire: Dictionary, failure: LevelmillError) -> LevelmillRecipe:
	var recipe := LevelmillRecipe.new()
	recipe.error = LevelmillError.from_wire(wire.error) if wire.has("error") else failure
	recipe.name = wire.get("name", "")
	if not recipe.error:
		recipe.description = wire.description
		recipe.makes = wire.makes
		recipe.version = wire.version
		recipe.steps.assign(wire.steps)
		recipe.has_floors = wire.has_floors
		recipe.keyed_by = wire.get("keyed_by", [])
		recipe.pins = wire.pins
		recipe.file = wire.file
		for each: Dictionary in wire.parameters:
			recipe.parameters.append(LevelmillParameter.new(each))
	return recipe
