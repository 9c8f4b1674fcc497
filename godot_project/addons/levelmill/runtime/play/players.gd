extends RefCounted
## Tells players from the bodies that belong to a level.

## Its nodes, and all beneath them, belong to the level.
const NPC_GROUP := &"levelmill_npc"
## Of the nodes that share a level over the network.
const COOP_GROUP := &"levelmill_coop"


## See [method LevelmillJourney.is_player].
static func is_player(body: Node) -> bool:
	if is_remote(body):
		return false
	var group := LevelmillJourney.PLAYER_GROUP
	if body.is_inside_tree() and body.get_tree().get_first_node_in_group(group):
		return body.is_in_group(group)
	return is_character(body) and not is_npc(body)


static func is_character(node: Node) -> bool:
	return node is CharacterBody2D or node is CharacterBody3D


## The players in a map's world. A game that walks on a grid has a player that is no physics body.
static func find_all(map: Node) -> Array:
	var players := map.get_tree().get_nodes_in_group(LevelmillJourney.PLAYER_GROUP)
	if players.is_empty() and map.sensor:
		players.assign(map.sensor.get_bodies())
	return players.filter(
		func(each: Node) -> bool: return is_player(each) and _world_of(each) == _world_of(map)
	)


static func _world_of(node: Node) -> Resource:
	if node is Node3D:
		return node.get_world_3d()
	return node.get_world_2d() if node is Node2D else null


## Whether a player on a cell is on an object's side and in its room. Its reach may pass through a
## corner of the wall; the player's hand may not.
static func can_reach(level: LevelmillLevel, object: LevelmillObject, cell: Vector2i) -> bool:
	var room := level.get_room_at(cell)
	if room and object.room not in [room.id, -1]:
		return false
	return not object.used_from or object.get_front().merge(object.rect).has_point(cell)


## Whether, in co-op, it is another peer's to act for. False for null.
static func is_remote(node: Node) -> bool:
	var is_shown := node != null and node.is_inside_tree()
	var coop := node.get_tree().get_first_node_in_group(COOP_GROUP) if is_shown else null
	return coop != null and node.get_multiplayer_authority() != coop.get("peer_id")


## Whether it may use nothing: a person, an enemy, a body that a map made, what lies beneath one of
## those, or another peer's body. False for null.
static func is_npc(node: Node) -> bool:
	return is_remote(node) or _belongs_to_level(node)


static func _belongs_to_level(node: Node) -> bool:
	if not node or node.is_in_group(LevelmillJourney.PLAYER_GROUP):
		return false
	if node is LevelmillPerson or node.is_in_group(LevelmillJourney.ENEMY_GROUP):
		return true
	return node.is_in_group(NPC_GROUP) or _belongs_to_level(node.get_parent())


## An enemy's scene may inherit the player's, and its group with it.
static func mark_actor(node: Node) -> void:
	node.add_to_group(NPC_GROUP)
	for each: Node in [node] + node.find_children("*", "", true, false):
		if each.is_in_group(LevelmillJourney.PLAYER_GROUP):
			each.remove_from_group(LevelmillJourney.PLAYER_GROUP)


## For objects and rooms. Only the characters are marked, since a player may ride on the rest.
static func mark_characters(node: Node) -> void:
	for each: Node in [node] + node.find_children("*", "", true, false):
		if is_character(each):
			each.add_to_group(NPC_GROUP)
