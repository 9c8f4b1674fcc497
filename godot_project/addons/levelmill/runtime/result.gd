class_name LevelmillResult
extends RefCounted
## What a recipe makes: the base of levels, run maps, crowds and task boards.

## Null on success. On failure the result is empty.
var error: LevelmillError
## The name of the recipe that made it.
var recipe := ""
## The seed that made it: as text, even if it was given as an integer.
var seed := ""
## The recipe's version. The same version, seed and parameters always give the same result.
var version := 0
## Every parameter, as resolved.
var params := {}
## The parameters that, if it has them, say where in a game it is, such as `floor` or `chunk`.
var keyed_by := PackedStringArray(["floor"])
## Problems that were not enough to fail it.
var warnings := PackedStringArray()
## As Python made it, to go into a save. For the add-on's own use.
var packed := PackedByteArray()


## Returns whether it succeeded and is of this type. For the add-on's own use.
func read_header(wire: Dictionary, failure: LevelmillError, type: String) -> bool:
	error = failure
	if not error and wire.type != type:
		var mismatch := "Recipe '%s' makes a %s, not a %s." % [wire.recipe, wire.type, type]
		error = LevelmillError.new("recipe", mismatch)
	if not error:
		recipe = wire.recipe
		seed = wire.seed
		version = wire.version
		params = wire.params
		if wire.get("keyed_by") is Array:
			keyed_by = wire.keyed_by
		warnings = wire.warnings
		packed = wire.get("packed", PackedByteArray())
	return not error
