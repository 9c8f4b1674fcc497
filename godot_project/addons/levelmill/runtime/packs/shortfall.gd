extends RefCounted
## Says what the packs lack, and what they have.

const _Pack := preload("pack.gd")

const CODE := "not_packed"
const CURE := "Add it in the dock's Pack tab, or with 'levelmill pack --add'."
const MOST_LISTED := 6


static func of_recipe(packs: Array[_Pack], recipe: String) -> LevelmillError:
	var names := {}
	for pack in packs:
		names.merge(pack.index.recipes)
	names.sort()
	var has := "They have: %s." % _listed(names.keys(), 30) if names else "There are none."
	return _error("the recipe '%s'" % recipe, has)


static func of_request(
	packs: Array[_Pack], recipe: String, seed_text: String, params: Dictionary
) -> LevelmillError:
	var groups := []
	var seeds := []
	for pack in packs:
		groups += pack.groups_of(recipe)
		for group: Dictionary in pack.groups_for(recipe, params):
			seeds += group.parts.keys()
	if groups.is_empty():
		return of_recipe(packs, recipe)
	var wanted := "'%s' with the seed '%s' and %s" % [recipe, seed_text, settings_of(params)]
	if seeds:
		return _error(wanted, "With those, they have the seeds %s." % runs_of(seeds))
	var ordered := groups.filter(func(group: Dictionary) -> bool: return group.is_ordered)
	if ordered.is_empty():
		return _error(wanted, "They have it only where other levels refer to it.")
	return _error(
		wanted, "They have it with: %s." % _listed(ordered.map(_entry_of), MOST_LISTED, "; ")
	)


static func settings_of(params: Dictionary) -> String:
	var settings := PackedStringArray()
	for key: Variant in params:
		settings.append("%s=%s" % [key, str(params[key]).left(80)])
	return ", ".join(settings) if settings else "the default parameters"


## As "0-19, 42, monday".
static func runs_of(seeds: Array) -> String:
	var runs: Array[Array] = []
	for each: String in seeds:
		var last: String = runs[-1][1] if runs else ""
		if last.is_valid_int() and last.length() < 18 and each == str(last.to_int() + 1):
			runs[-1][1] = each
		else:
			runs.append([each, each])
	var spelt := func(run: Array) -> String: return run[0] if run[0] == run[1] else "-".join(run)
	return _listed(runs.map(spelt), MOST_LISTED)


static func _entry_of(group: Dictionary) -> String:
	var needed := {}
	for key: String in group.needs:
		needed[key] = group.params.get(key)
	return "%s (seeds %s)" % [settings_of(needed), runs_of(group.parts.keys())]


static func _listed(entries: Array, most: int, separator := ", ") -> String:
	var more := " and %d more" % (entries.size() - most) if entries.size() > most else ""
	return separator.join(entries.slice(0, most)) + more


static func _error(wanted: String, has: String) -> LevelmillError:
	return LevelmillError.new(CODE, "The game's packs don't have %s. %s %s" % [wanted, has, CURE])
