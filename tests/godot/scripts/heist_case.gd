extends "heist_hands.gd"
## Opens Heist, and sets the stage for a case.

## In its first town, the scripted players' way is clear of residents.
const SEED := "magpie"

## Off, the town has few people and the board few tasks, which is quicker.
var is_full_size := false
var sounds: Array[String] = []


func _ready() -> void:
	DemoSounds.get_node_in_tree().played.connect(sounds.append)
	get_tree().node_added.connect(_hold_until_arrival)


## To the list of profiles.
func open_heist() -> void:
	get_window().size = Vector2i(1280, 720)
	if game:
		await get_tree().process_frame
		game.free()
	game = load(DemoScenes.HEIST).instantiate()
	add_child(game)
	if not is_full_size:
		game.data.numbers.town.walkers = 3
		game.data.numbers.board.merge({"count": 4, "buildings": 1}, true)
	game.saving.next_seed = given.get("seed", SEED)
	await wait_for(game.menu.is_visible)
	await physics_frames(2)


func play(profile := 1) -> void:
	await open_heist()
	await choose("Profile %d" % profile)
	await settle()


## People set off when the thief arrives, so that no run depends on how long loading took.
func _hold_until_arrival(node: Node) -> void:
	if node is LevelmillRoamer and is_instance_valid(game):
		node.process_mode = PROCESS_MODE_DISABLED
		game.travel.arrived.connect(
			node.set_process_mode.bind(PROCESS_MODE_INHERIT), CONNECT_ONE_SHOT
		)


func find(kind: String) -> LevelmillRecord:
	for record: LevelmillRecord in game.map.level.objects + game.map.level.actors:
		if record.get("kind") == kind:
			return record
	return null


func visit(kind: String, on_foot := false) -> void:
	await approach(find(kind), on_foot)
	await read_on()
	await use()


func make_item(
	name: String, value := 10, weight := 1.0, volume := 1.0, category := "toy"
) -> LevelmillItem:
	var fields := {"name": name, "value": value, "weight": weight, "volume": volume}
	return LevelmillItem.new(fields.merged({"category": category, "data": {}}))


## Straight into the town or its first open building of a kind, with everyone blind and still.
func drop_in(kind := "town") -> void:
	if not game:
		await play()
	await game.travel.go_to_town()
	for building in game.travel.town.buildings:
		if building.kind == kind and not building.data.has("closed"):
			await game.travel.enter(building)
			break
	freeze_people()
	await physics_frames(4)


func freeze_people() -> void:
	for watcher in game.watch.watchers:
		watcher.person.roamer.area = []
		watcher.person.roamer.enabled = false
		watcher.person.sight.reach = 0.0


## Stands someone of a kind on a cell, looking at the thief.
func post(kind: String, cell: Vector2i, number := 0) -> HeistWatcher:
	var of_kind := game.watch.watchers.filter(
		func(each: HeistWatcher) -> bool: return each.person.actor.kind == kind
	)
	var watcher: HeistWatcher = of_kind[number]
	watcher.person.global_position = game.map.cell_to_world(cell)
	watcher.person.face(game.thief.global_position - watcher.person.global_position)
	watcher.person.sight.reach = 6.0
	return watcher


func find_locked_door() -> LevelmillDoor:
	for door in game.map.level.doors:
		if door.data.get("locked", false) and door.facing == Vector2i.DOWN:
			return door
	return null


## The first container that holds something, and is locked or not.
func find_container(is_locked: bool) -> LevelmillObject:
	for object in game.map.level.objects:
		if object.items and object.data.locked == is_locked and object.size.x > 1:
			return object
	return null
