extends RefCounted
## Tells players from the bodies that belong to a level.

## Its nodes, and all beneath them, belong to the level.
const NPC_GROUP := &"levelmill_npc"


## See [method LevelmillJourney.is_player].
static func is_player(body: Node) -> bool:
	var group := LevelmillJourney.PLAYER_GROUP
	if body.is_inside_tree() and body.get_tree().get_first_node_in_group(group):
		return body.is_in_group(group)
	return body is CharacterBody2D and not is_npc(body)


## Whether it is a person, an enemy or a body that a map made, or lies beneath one. False for null.
static func is_npc(node: Node) -> bool:
	if not node or node.is_in_group(LevelmillJourney.PLAYER_GROUP):
		return false
	if node is LevelmillPerson or node.is_in_group(LevelmillJourney.ENEMY_GROUP):
		return true
	return node.is_in_group(NPC_GROUP) or is_npc(node.get_parent())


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
