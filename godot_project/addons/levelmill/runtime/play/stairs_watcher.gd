extends Node
## Notices a player stepping on stairs, whatever they look like, and takes them to the other floor.
##
## One who arrives in the level on stairs must first step off.

const _Players := preload("players.gd")
const _Storeys := preload("../level/storeys.gd")

## How far onto stairs a body's edge must come, in cells.
const OVERLAP := 0.25
const FADE_LAYER := 100
## The sources that tell a scene where stairs lead.
const DESTINATIONS: Array[String] = ["arrival_position", "data.to", "data.arrival"]

## The stairs whose scenes take the player there themselves.
var left_to_scenes: Dictionary[LevelmillRecord, bool] = {}

var _map: Node
var _level: LevelmillLevel
var _stairs: Array[LevelmillObject]
## The players that were last seen off all stairs, by instance id.
var _stepped_off: Dictionary[int, bool] = {}


func _init(map: Node, level: LevelmillLevel) -> void:
	name = "StairsWatcher"
	_map = map
	_level = level
	_stairs = level.objects.filter(is_stairs).filter(map._changes_level_by)
	level.journey.stairs_asked.connect(_travel)


func _physics_process(_delta: float) -> void:
	# Not before the level is ready: the player may still stand where the last level left them.
	if not _is_shown():
		return
	var before := _stepped_off
	_stepped_off = {}
	for body: Variant in _Players.find_all(_map):
		var stairs := _find_stairs_under(body) if is_instance_valid(body) else null
		if not stairs and is_instance_valid(body):
			_stepped_off[body.get_instance_id()] = true
		elif stairs and before.has(body.get_instance_id()) and _is_shown():
			_take(stairs, body)


static func is_stairs(record: LevelmillRecord) -> bool:
	return record is LevelmillObject and record.kind.begins_with("stairs")


## Whether a scene notices players by itself, as a game's own level transition does.
static func is_a_trigger(scene: Node) -> bool:
	var nodes := [scene] + scene.find_children("*", "", true, false)
	return (
		nodes.any(func(each: Node) -> bool: return each is Area2D or each is Area3D)
		and nodes.any(func(each: Node) -> bool: return each.get_script() != null)
	)


func _is_shown() -> bool:
	return _map.is_level_ready and _map._is_showing(_level)


func _find_stairs_under(body: Node) -> LevelmillObject:
	var point: Vector2 = _map._locate(body, _level)
	var reach := maxf(_map._width_of(body) / 2 - OVERLAP, 0.0)
	for stairs in _stairs:
		if not stairs.removed and Rect2(stairs.rect).grow(reach).has_point(point):
			return stairs
	return null


func _take(stairs: LevelmillObject, body: Node) -> void:
	var fade := _find_fade()
	if fade and fade.is_travelling:
		return
	var is_exit := stairs.rect.has_point(_level.exit) and not _Storeys.joins_storeys(stairs)
	if is_exit and not left_to_scenes.has(stairs):
		_level.journey.exit_reached.emit(body)
	if _map.stairs_entered.has_connections():
		_map.stairs_entered.emit(body, stairs)
	elif left_to_scenes.has(stairs):
		return
	elif _level.journey.ask_host.is_valid():  # in co-op the host takes the whole party
		_level.journey.ask_host.call("stairs", stairs.id)
	else:
		_travel(stairs, body)


func _travel(stairs: LevelmillObject, body: Node = null) -> void:
	var to: Variant = stairs.data.get("to")
	var fade := _find_fade() if is_inside_tree() else null
	if to and _is_shown() and not (fade and fade.is_travelling):
		var arrival: Variant = stairs.data.get("arrival")
		var cell: Variant = null if arrival == null else Vector2i(arrival[0], arrival[1])
		var ref: LevelmillLevelRef = LevelmillLevelRef.new(to) if to is Dictionary else to
		var others := _Players.find_all(_map).filter(func(each: Node) -> bool: return each != body)
		(fade if fade else _add_fade()).take_stairs(_map, ref, [body] + others, cell)


func _find_fade() -> LevelmillFade:
	return get_tree().get_first_node_in_group(LevelmillFade.GROUP)


## It belongs to the map, since it must outlast this level.
func _add_fade() -> LevelmillFade:
	var layer := CanvasLayer.new()
	layer.name = "StairsFade"
	layer.layer = FADE_LAYER
	var fade := LevelmillFade.new()
	fade.name = "Fade"
	fade.hide()
	fade.set_anchors_preset(Control.PRESET_FULL_RECT)
	layer.add_child(fade)
	_map.add_child(layer, false, INTERNAL_MODE_BACK)
	return fade
