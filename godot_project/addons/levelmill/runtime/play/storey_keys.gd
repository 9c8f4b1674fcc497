extends RefCounted
## What the player holds in each building that a memory knows. Its storeys' journeys share that, so
## a key is carried up and down the stairs, and is spent once.

const _Holdings := preload("holdings.gd")
const _Origin := preload("origin.gd")
const _Schema := preload("../files/schema.gd")
const _Storeys := preload("../level/storeys.gd")

const SHAPE := {"origin": _Origin.SHAPE, "held": [TYPE_STRING], "holders": {"*": [TYPE_STRING]}}

## By building: the origin of one of its storeys, and the holdings.
var _origins: Array[Dictionary] = []
var _holdings: Array[_Holdings] = []


static func are_well_formed(saved: Variant) -> bool:
	return _Schema.new().find_mismatch(saved, [SHAPE]) == null


## Whether two origins differ in nothing but the storey. One of them may have been baked.
static func are_of_one_building(one: Dictionary, storey: Dictionary) -> bool:
	var params: Dictionary = one.params.merged({"storey": storey.params.get("storey")}, true)
	var requests := [one.merged({"params": params}, true), storey.duplicate()]
	for request: Dictionary in requests:
		request.erase("baked_in")
	return _Origin.is_same_request(requests[0], requests[1])


## The first storey of a building to come brings what its journey holds.
func share_with(level: LevelmillLevel, origin: Dictionary) -> void:
	if not _Storeys.is_storey(level):
		return
	var index := _origins.find_custom(are_of_one_building.bind(origin))
	var holdings: _Holdings = level.journey.share_holdings(_holdings[index] if index >= 0 else null)
	if index < 0:
		_origins.append(origin)
		_holdings.append(holdings)


func forget(origin: Dictionary) -> void:
	var index := _origins.find_custom(are_of_one_building.bind(origin))
	if index >= 0:
		_origins.remove_at(index)
		_holdings.remove_at(index)


func save() -> Array:
	var saved := []
	for index in _origins.size():
		var held := _holdings[index]
		var origin := _origins[index].duplicate(true)
		saved.append({"origin": origin, "held": Array(held.list()), "holders": held.save_holders()})
	return saved


## Replaces all that it knows.
func restore(saved: Array) -> void:
	_origins.clear()
	_holdings.clear()
	for each: Dictionary in saved:
		_origins.append(each.origin.duplicate(true))
		_holdings.append(_Holdings.new())
		_holdings[-1].restore(each)
