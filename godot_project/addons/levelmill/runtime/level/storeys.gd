extends RefCounted
## Finds the other storeys of a level's building.

const STOREY := "storey"


## Whether it is a flight, ladder or lift to another storey, and not stairs to another `floor`.
static func joins_storeys(record: LevelmillRecord) -> bool:
	return record is LevelmillObject and record.kind.begins_with("stairs") and STOREY in record.data


static func is_storey(level: LevelmillLevel) -> bool:
	return level.data.has("exit_storey")


## By storey, its own too. Empty for a level that stands alone.
static func refs_of(level: LevelmillLevel) -> Dictionary[int, LevelmillLevelRef]:
	var refs: Dictionary[int, LevelmillLevelRef] = {}
	var index := level.objects.find_custom(joins_storeys)
	var to: Variant = level.objects[index].data.get("to") if index >= 0 else null
	for storey: int in level.data.get("storeys", []) if to else []:
		var params: Dictionary = to.params.merged({STOREY: storey}, true)
		refs[storey] = LevelmillLevelRef.new(
			{"recipe": to.recipe, "seed": to.seed, "params": params}
		)
	return refs
