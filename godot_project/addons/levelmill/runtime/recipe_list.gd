class_name LevelmillRecipeList
extends RefCounted
## The built-in recipes, then the project's own.

## Null unless Python failed. A recipe that is broken has an error of its own.
var error: LevelmillError
## Every recipe that was found; empty on failure.
var recipes: Array[LevelmillRecipe] = []


## Builds one from Python's reply. For the add-on's own use.
static func from_reply(wire: Dictionary, failure: LevelmillError) -> LevelmillRecipeList:
	var list := LevelmillRecipeList.new()
	list.error = failure
	for each: Dictionary in wire.get("recipes", []):
		list.recipes.append(LevelmillRecipe.from_reply(each, null))
	return list
