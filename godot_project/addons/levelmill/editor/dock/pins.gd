extends RefCounted
## The rolls and pinned rooms that hold for the design's seed, and the changes to them.

const _DockModel := preload("dock_model.gd")

## By step id. A step that is absent has the seed's own roll.
var rolls := {}
## The seed that the design's pins belong to, if that is not the present one.
var other_seed := ""

var _model: _DockModel
## In the order of pinning. A pin that ends stays listed, since later ones were made while it held.
var _rooms := []
var _floor: Variant = null
## The design's values for the recipe's other `keyed_by` parameters.
var _at := {}


func _init(model: _DockModel) -> void:
	_model = model
	var design := model.design
	var recipe := model.recipe if model.recipe else LevelmillRecipe.new()
	var pins: Dictionary = recipe.pins if design.pins == null else design.pins
	for parameter in recipe.parameters:
		if parameter.name == "floor" and parameter.kind == "int":
			_floor = design.params.get("floor", parameter.default)
		elif parameter.name in recipe.keyed_by:
			_at[parameter.name] = design.params.get(parameter.name, parameter.default)
	var is_here: bool = _at.merged(pins.get("at", {}), true) == _at
	if pins.get("seed") not in [null, design.seed]:
		other_seed = str(pins.seed) if pins.get("rolls") or pins.get("rooms") else ""
	elif is_here and (_floor == null or pins.get("floor") in [null, _floor]):
		rolls = pins.get("rolls", {}).duplicate()
		_rooms = pins.get("rooms", []).duplicate(true)


func get_rooms() -> PackedInt32Array:
	var held := PackedInt32Array()
	for pin: Dictionary in _rooms:
		held.erase(pin.room)
		if not pin.get("release", false):
			held.append(pin.room)
	return held


func is_empty() -> bool:
	return rolls.is_empty() and _rooms.is_empty()


func roll(step_ids: PackedStringArray) -> void:
	for id in step_ids:
		rolls[id] = rolls.get(id, 0) + 1
	_commit("Roll Again")


func roll_back(step_id: String) -> void:
	rolls[step_id] = rolls.get(step_id, 1) - 1
	if rolls[step_id] <= 0:
		rolls.erase(step_id)
	_commit("Roll Back")


func toggle_room(room: int) -> void:
	var is_pinned := room in get_rooms()
	if is_pinned:
		_rooms.append({"room": room, "release": true})
	else:
		_rooms.append({"room": room, "rolls": rolls.duplicate(), "stable": true})
	if get_rooms().is_empty():
		_rooms = []
	_commit("Unpin Room" if is_pinned else "Pin Room")


func clear() -> void:
	_model.change("Clear Pins", {"pins": {}})


func _commit(action: String) -> void:
	var pins := {"seed": _model.design.seed, "floor": _floor, "rolls": rolls, "rooms": _rooms}
	if _at:
		pins["at"] = _at
	_model.change(action, {"pins": pins})
