extends "map_case.gd"
## Peers in one process, joined by a network that delivers only when told to.

var levels: Dictionary[int, LevelmillLevel] = {}
var syncs: Dictionary[int, LevelmillSync] = {}
## By sender and receiver, the changes on their way, as Godot's RPCs encode them.
var post: Dictionary[Vector2i, Array] = {}
var sent := 0


func open_party(recipe: String, level_seed: int, guests := 2, params := {}) -> void:
	levels = {1: await Levelmill.generate(recipe, level_seed, params)}
	syncs = {1: LevelmillSync.new(levels[1], true)}
	post = {}
	syncs[1].emitted.connect(_on_emitted.bind(1))
	for guest in guests:
		join(guest + 2)


func join(peer: int, player := "", level: LevelmillLevel = null) -> void:
	levels[peer] = level if level else fresh_copy()
	syncs[peer] = LevelmillSync.new(levels[peer], false)
	syncs[peer].emitted.connect(_on_emitted.bind(peer))
	syncs[1].add_peer(peer, player)
	settle()


func leave(peer: int) -> void:
	levels.erase(peer)
	syncs.erase(peer)
	syncs[1].remove_peer(peer)
	settle()


func fresh_copy() -> LevelmillLevel:
	var decoded := LevelmillCoop._Decoded.new()
	decoded.read_result(levels[1].packed, "")
	return LevelmillLevel.from_reply(decoded.wire, decoded.error)


func next_change(from: int, to: int) -> Dictionary:
	return bytes_to_var(post[Vector2i(from, to)].pop_front())


func deliver(from: int, to: int) -> void:
	if post.get(Vector2i(from, to)):
		same(str(syncs[to].apply(next_change(from, to), from)), "<null>", "applying")


func settle() -> void:
	for _round in 20:
		var before := sent
		for sync: LevelmillSync in syncs.values():
			sync.flush()
		for link: Vector2i in post.keys():
			while post[link]:
				deliver(link.x, link.y)
		if sent == before:
			return
	check(false, "the peers never fall silent")


func check_alike(what: String) -> void:
	for peer in levels:
		same(levels[peer].content_hash(), levels[1].content_hash(), "%s: peer %d" % [what, peer])
		check(levels[peer].passable == levels[1].passable, "%s: passable on %d" % [what, peer])


func new_object(level: LevelmillLevel, kind: String, cell: Vector2i) -> LevelmillObject:
	var fields := {"id": level.objects.size(), "kind": kind, "cell": [cell.x, cell.y]}
	fields.merge({"blocks": true, "mount": "floor"})
	level.objects.append(LevelmillObject.new(fields.merged(LevelmillSync._Fields.BLANK)))
	return level.objects[-1]


func free_cells(level: LevelmillLevel) -> Array[Vector2i]:
	return (
		level
		. get_room_cells(level.get_room_at(level.find_free_cell(level.rooms[1].center)))
		. filter(level.is_passable)
	)


func find_chest(level: LevelmillLevel) -> int:
	return level.objects.find_custom(
		func(each: LevelmillObject) -> bool: return each.items.size() >= 2
	)


func _on_emitted(change: Dictionary, to: int, from: int) -> void:
	sent += 1
	post.get_or_add(Vector2i(from, to), []).append(var_to_bytes(change))
