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
	return body is CharacterBody2D and not is_npc(body)


## The players in a map's world. A game that walks on a grid has a player that is no physics body.
static func find_all(map: LevelmillMap) -> Array:
	var players := map.get_tree().get_nodes_in_group(LevelmillJourney.PLAYER_GROUP)
	if players.is_empty() and map.sensor:
		players.assign(map.sensor.get_bodies())
	return players.filter(
		func(each: Node) -> bool:
			return is_player(each) and each is Node2D and each.get_world_2d() == map.get_world_2d()
	)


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
	for each: Node in [node] + node.find_children("*", "CharacterBody2D", true, false):
		if each is CharacterBody2D:
			each.add_to_group(NPC_GROUP)
